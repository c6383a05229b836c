/** Two words that are d apart lie in different lines in d of 8 placements, or in d of 16 where a line has 128 bytes. */
import { expect, test } from "vitest";
import { byteRows } from "../../webview/src/memory/byte-rows";
import { findingsIn } from "../advice/support";
import { project } from "../cli/run";

const WIDE = `class Wide { long ${Array.from({ length: 20 }, (_, n) => `w${n}`)}; long sum() { return w0 + w9; } }`;

test.each([
  [[], 2, [0, 64, 128]],
  [["--cache-line", "128"], 1 + 9 / 16, [0, 128]],
])("with %j, a call's lines and the byte map", (options, cacheLines, starts) => {
  const { methods, classes } = project({ "Wide.java": WIDE }).report(".", "--method", "Wide#sum", ...options);
  expect(methods[0].footprint.cacheLines).toBeCloseTo(cacheLines);
  const rows = byteRows(classes[0], classes[0].layout);
  expect(rows.filter(({ startsLine }) => startsLine).map(({ offset }) => offset)).toEqual(starts);
});

test("padding that fills a line of 64 bytes is too short for one of 128", () => {
  const padding = Array.from({ length: 64 }, (_, n) => `pad${n}`);
  // `head` is at 12, the padding at 16 to 80, and `tail` at 80: 9 words apart.
  const source = `class A { volatile int head; } class B extends A { byte ${padding}; } class C extends B { volatile int tail; }`;
  expect(findingsIn(source)).toEqual([]);
  expect(findingsIn(source, { cacheLine: 128 })).toMatchObject([
    { rule: "broken-padding", message: expect.stringMatching(/in 44% of objects. Pad with 128 fields/) },
  ]);
});
