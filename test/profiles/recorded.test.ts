/** A real run of `Odds.java` as a profile. The expected counts follow from its loop over 0 to 99. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { MethodReport } from "../../server/src/protocol/report";
import type { Profile } from "../../server/src/profile/recording";
import { methodNamed } from "../chains/describe";
import { compile, jdks, record, scratchFolder } from "../recorder/support";
import { analyzeSources } from "../../server/tools/support/analyze";

const file = path.join(import.meta.dirname, "Odds.java");
const source = readFileSync(file, "utf8");

/** Expected accesses to each field in 100 calls. */
function perHundredCalls({ states }: MethodReport) {
  const counts: Record<string, number> = {};
  for (const { accesses, visits } of states)
    for (const { field } of accesses) counts[field] = (counts[field] ?? 0) + 100 * visits;
  return Object.fromEntries(Object.entries(counts).map(([field, count]) => [field, Math.round(count)]));
}

describe.each(jdks)("recorded on JDK $version", (jdk) => {
  const folder = scratchFolder();
  let profile: Profile;
  const analyze = (text = source) => analyzeSources({ "Odds.java": text }, { fields: "references" }, profile);

  beforeAll(() => {
    compile(jdk, folder, [file], 17);
    profile = { kind: "recording", ...record(folder, [jdk.java, "-cp", folder, "Odds"]).recording };
  });

  test.each(
    Object.entries({
      plain: { a: 90, b: 10 },
      negated: { a: 70, b: 30 },
      valueFirst: { a: 60, b: 40 },
      loop: { a: 300 },
      doLoop: { a: 400 },
      cases: { a: 50, b: 25, c: 25 },
      strings: { a: 20, b: 80, c: 0 },
      enums: { a: 30, b: 70 },
      resources: { a: 1, b: 75 },
      lambda$inLambda$0: { a: 70 },
      hinted: { a: 25 },
    }),
  )("%s has the odds of the run", (name, expected) => {
    const method = methodNamed(analyze(), name);
    expect(method.measured).toMatchObject({ status: "measured", count: 100 });
    expect(perHundredCalls(method)).toEqual(expected);
  });

  test("lambdas that nest on one line, and the accessors of a class that was never loaded, are no edits", () => {
    const [other, scratch] = [path.join(import.meta.dirname, "Compiled.java"), path.join(folder, "compiled")];
    compile(jdk, scratch, [other], 8);
    const run = { kind: "recording", ...record(scratch, [jdk.java, "-cp", scratch, "Compiled"]).recording };
    const report = analyzeSources({ "Compiled.java": readFileSync(other, "utf8") }, {}, run);
    const measured = ["lambda$new$0", "lambda$new$1", "throughAccessor"].map(
      (name) => methodNamed(report, name).measured,
    );
    expect(measured.map(({ status, count }) => `${status} ${count}`)).toEqual([
      "measured 1",
      "measured 2",
      "measured 1",
    ]);
  });

  test("a virtual call goes to the receivers of the run", () => {
    expect(perHundredCalls(methodNamed(analyze(), "receivers"))).toEqual({ common: 80, scarce: 20 });
  });

  test("the static prediction stands beside the measured one", () => {
    const { measured, states, entry } = methodNamed(analyze(), "plain");
    const unprofiled = methodNamed(analyzeSources({ "Odds.java": source }, { fields: "references" }), "plain");
    expect(measured?.predicted?.paths).toEqual(unprofiled.paths);
    expect(states[entry].next.map(({ predicted }) => predicted)).toEqual(
      unprofiled.states[entry].next.map(({ p }) => p),
    );
  });

  test("predictability is near the share of steps that the run's odds guess right", () => {
    // Of two steps, the write is guessed 9 times in 10 and the exit always. Another run is guessed a little worse.
    const { predictability } = methodNamed(analyze(), "plain");
    expect(predictability).toBeLessThanOrEqual(0.95);
    expect(predictability).toBeGreaterThan(0.85);
  });

  test("hotness is the run's count", () => {
    const { classes } = analyze();
    const hotness = (name: string) =>
      classes.flatMap(({ fields }) => fields).find((field) => field.name === name)!.hotness;
    expect(hotness("b") / hotness("c")).toBeCloseTo((10 + 30 + 40 + 25 + 80 + 70 + 75) / 25, 0);
  });

  test("a method that did not run is unseen", () => {
    expect(methodNamed(analyze(), "neverRuns").measured?.status).toBe("unseen");
  });

  test("a branch that did not run goes by the same test elsewhere", () => {
    const [on, off] = ["neverTests1", "neverTests2"].map((name) => methodNamed(analyze(), name).conditions[0]);
    // One branch that ran 100 times weighs 100/102, against 0.7 for static odds that are the same for both.
    expect(on.p - off.p).toBeCloseTo(100 / 102 / (100 / 102 + 0.7), 9);
    expect(on.reason).toBe("going by the same test elsewhere in the recording");
  });

  test("moved lines and new comments are no edit", () => {
    const moved = source
      .replace("public class", "\n\n\npublic class")
      .replace("if (i < 90) a = null; else", "\n// Why.\nif (i < 90)\n a = null;\n else");
    expect(analyze(moved).methods.filter(({ measured }) => measured?.status === "edited")).toEqual([]);
  });

  test.each([
    ["an operator", "if (i > 90) a = null; else b = null;"],
    ["the opposite test", "if (i >= 90) a = null; else b = null;"],
    ["a constant", "if (i < 9) a = null; else b = null;"],
    ["swapped sides", "if (i < 90) b = null; else a = null;"],
    ["one more access", "if (i < 90) a = c; else b = null;"],
    ["one access less", "if (i < 90) a = null;"],
    ["one more test", "if (i < 90 && i != 3) a = null; else b = null;"],
    ["no test", "a = null; b = null;"],
  ])("%s is an edit, and the method falls back to the static odds", (_, body) => {
    const text = source.replace("if (i < 90) a = null; else b = null;", body);
    const analyzed = analyze(text);
    expect(analyzed.methods.filter(({ measured }) => measured?.status === "edited").map(({ name }) => name)).toEqual([
      "plain",
    ]);
    expect(methodNamed(analyzed, "plain").paths).toEqual(
      methodNamed(analyzeSources({ "Odds.java": text }, { fields: "references" }), "plain").paths,
    );
  });
});

test("samples weight methods, and leave odds alone", () => {
  const text = "class T { Object x, y; Object first() { return x; } Object second() { return y; } void idle() {} }";
  const methods = [
    { class: "T", name: "first", count: 30 },
    { class: "T", name: "second", count: 10 },
  ];
  const analyzed = analyzeSources(text, {}, { kind: "samples", methods });
  const [x, y] = analyzed.classes[0].fields;
  expect(x.hotness / y.hotness).toBeCloseTo(3, 9);
  expect(x.predictedHotness).toBe(y.predictedHotness);
  expect(["first", "idle"].map((name) => methodNamed(analyzed, name).measured)).toEqual([
    { status: "sampled", count: 30 },
    { status: "unseen", count: 0 },
  ]);
});
