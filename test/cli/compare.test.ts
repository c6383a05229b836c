import { expect, test } from "vitest";
import type { Recording } from "../../server/src/profile/recording";
import { compareRuns } from "../../server/src/verify/compare";
import { project } from "./run";

function histogram(...rows: [name: string, objects: number, bytes: number][]): string {
  const total = (column: 1 | 2): number => rows.reduce((sum, row) => sum + row[column], 0);
  const lines = rows.map(([name, objects, bytes], at) => `   ${at + 1}:  ${objects}  ${bytes}  ${name}`);
  return [
    " num     #instances         #bytes  class name (module)",
    "-----",
    ...lines,
    `Total ${total(1)} ${total(2)}`,
  ].join("\n");
}

const FILES = {
  before: histogram(
    ["java.lang.Long", 100_000, 2_400_000],
    ["shop.Item", 100, 1_600],
    ["shop.Shop$$Lambda$1/0x0001", 1, 16],
  ),
  after: histogram(["[J", 1, 800_016], ["shop.Item", 100, 1_600], ["shop.Shop$$Lambda$7/0x00a2", 1, 16]),
};

test("two histograms give the classes that changed, largest change first", () => {
  const { run } = project(FILES);
  expect(JSON.parse(run("compare", "before", "after", "--format", "json").stdout)).toMatchObject({
    liveBytes: { before: 2_401_616, after: 801_632 },
    classes: [
      { name: "java.lang.Long", objects: { before: 100_000, after: 0 }, bytes: { before: 2_400_000, after: 0 } },
      { name: "long[]", objects: { before: 0, after: 1 }, bytes: { before: 0, after: 800_016 } },
    ],
  });
  expect(run("compare", "before", "after").stdout).toMatch(/^Live heap: 2.4 MB → 802 KB, 1.6 MB less \(67%\)\n/);
});

test("samples and missing files are refused by name", () => {
  const { run } = project({ ...FILES, stacks: "T.main;T.run 5\n" });
  expect(run("compare", "before", "stacks")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("stacks has only samples"),
  });
  expect(run("compare", "before", "gone")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such file or folder: gone"),
  });
});

test("statics and elements count only where both recordings have them", () => {
  const field = { class: "T", type: "int", writes: 1, writtenByThreads: false };
  const rest = { methods: [], affinity: [], skipped: [], partial: false };
  const old: Recording = { ...rest, fields: [{ ...field, name: "a", reads: 9 }] };
  const now: Recording = {
    ...rest,
    hasMemory: true,
    fields: [
      { ...field, name: "a", reads: 4 },
      { ...field, name: "S", reads: 99, kind: "static" },
    ],
  };
  expect(compareRuns({ recording: old }, { recording: now })).toMatchObject({
    accesses: { before: 10, after: 5 },
    fieldAccesses: [{ class: "T", field: "a", accesses: { before: 10, after: 5 } }],
  });
  expect(compareRuns({ recording: now }, { recording: now })!.accesses).toEqual({ before: 105, after: 105 });
});
