import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Comparison } from "../../server/src/protocol/comparison";
import type { Finding } from "../../server/src/protocol/findings";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { project } from "../cli/run";

const jdk = toolOrSkip("The savings on a JVM", () => requireJdk(17));

/** By case: its rule, and whether it has a quick fix. All other cases are innocent. */
const EXPECTED = {
  Lazy: "empty-collection, fixed",
  NoSlots: "empty-collection, fixed",
  Nulls: "empty-collection",
  Spare: "small-collection, fixed",
  SmallTable: "small-collection, fixed",
  Pairs: "small-collection",
  Edges: "small-collection",
  Nodes: "linked-list, fixed",
  Queued: "linked-list, fixed",
  Counter: "inline-object, fixed",
  Box: "inline-object, fixed",
  Inner: "inline-object, fixed",
  Optional: "inline-object",
  Rare: "split-cold",
  Ids: "boxed-collection",
  Postings: "boxed-collection",
  Points: "flatten-array",
};

test.skipIf(!jdk)("each finding saves what it says, as the JVM counts it, and results stay the same", () => {
  const { root, run } = project({
    "Waste.java": readFileSync(path.join(import.meta.dirname, "Waste.java")),
    "Both.java": "record Both(Object first, Object second) {}",
  });
  const measure = (dump: string) => {
    execFileSync(jdk!.javac, ["-Xlint:all", "-Werror", "-d", "classes", "Waste.java", "Both.java"], { cwd: root });
    const options = ["-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-cp", "classes", "Waste", dump];
    const rows = execFileSync(jdk!.java, options, { cwd: root, encoding: "utf8" }).trim().split(/\r?\n/);
    return Object.fromEntries(
      rows.map((row) => row.split(" ")).map(([name, bytes, result]) => [name, { bytes: Number(bytes), result }]),
    );
  };
  const before = measure("before.hprof");
  const sources = ["Waste.java", "--profile", "before.hprof"];
  const findings: Finding[] = JSON.parse(run("analyze", ...sources, "--format", "json").stdout).findings;
  const caseOf = (finding: Finding) => finding.class.split("$")[1];
  expect(findings.map((each) => `${caseOf(each)}: ${each.rule}${each.fix ? ", fixed" : ""}`).sort()).toEqual(
    Object.entries(EXPECTED)
      .map(([name, rule]) => `${name}: ${rule}`)
      .sort(),
  );
  for (const { fix, sketch, obstacle, field, rule } of findings) {
    expect(fix ?? (sketch && obstacle)).toBeTruthy();
    expect(field === undefined).toBe(rule === "split-cold");
  }

  expect(run("fix", ...sources, "--write").status).toBe(0);
  const after = measure("after.hprof");
  const left: Finding[] = JSON.parse(run("analyze", ...sources, "--format", "json").stdout).findings;
  // The old heap must not bring back what is done. Nodes are still worth replacing by an array.
  expect(left.map(caseOf).sort()).toEqual([...findings.filter(({ fix }) => !fix).map(caseOf), "SmallTable"].sort());
  const errors = findings.map((finding) => {
    const [old, now] = [
      before[caseOf(finding)],
      finding.fix ? after[caseOf(finding)] : before[`${caseOf(finding)}After`],
    ];
    expect(now.result).toBe(old.result);
    return [caseOf(finding), Math.abs(finding.savedBytes! / (old.bytes - now.bytes) - 1)] as const;
  });
  expect(errors.filter(([, error]) => !(error < 0.15))).toEqual([]);

  const comparison: Comparison = JSON.parse(run("compare", "before.hprof", "after.hprof", "--format", "json").stdout);
  const total = (all: typeof before) => Object.values(all).reduce((sum, { bytes }) => sum + bytes, 0);
  const { before: was, after: is } = comparison.liveBytes!;
  expect((was - is) / (total(before) - total(after))).toBeCloseTo(1, 1);
  // 40,000 objects of 24 bytes, and 19,600 empty maps of 48.
  expect(comparison.fields.find(({ class: owner }) => owner === "Waste$Counter")!.bytes).toEqual({
    before: 960_000,
    after: 0,
  });
  const { bytes } = comparison.fields.find(({ class: owner }) => owner === "Waste$Lazy")!;
  expect(bytes.before - bytes.after).toBe(940_800);
  expect(comparison.classes.find(({ name }) => name === "Waste$Inner")).toEqual({
    name: "Waste$Inner",
    objects: { before: 80_000, after: 80_000 },
    bytes: { before: 1_920_000, after: 1_280_000 },
  });
});
