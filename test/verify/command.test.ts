import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cliPath, projectRoot, requireJdk, toolOrSkip } from "../../server/tools/support/tools";

const SHELF = readFileSync(path.join(projectRoot, "test/verify/Shelf.java"), "utf8");
const folder = mkdtempSync(path.join(tmpdir(), "verify-"));
afterAll(() => rmSync(folder, { recursive: true }));

function sourceFolder(name: string, text: string, file = "Shelf.java") {
  mkdirSync(path.join(folder, name), { recursive: true });
  writeFileSync(path.join(folder, name, file), text);
  return path.join(folder, name);
}

const oopredict = (...args: string[]) => spawnSync(process.execPath, [cliPath, ...args], { encoding: "utf8" });

for (const feature of [17, 25]) {
  const jdk = toolOrSkip(`Verify on JDK ${feature}`, () => requireJdk(feature));

  describe.skipIf(!jdk)(`a run on JDK ${feature}`, () => {
    const recording = path.join(folder, `${feature}.recording`);
    const sources = sourceFolder("sources", SHELF);
    const verify = (input: string, ...args: string[]) =>
      oopredict("verify", input, "--recording", recording, "--model", "paper", "--depth", "0", "--no-cache", ...args);
    const report = (input: string, ...args: string[]) => JSON.parse(verify(input, "--format", "json", ...args).stdout);

    beforeAll(() => {
      const classes = path.join(folder, `classes-${feature}`);
      execFileSync(jdk.javac, ["-d", classes, path.join(sources, "Shelf.java")]);
      const run = oopredict("record", "--output", recording, "--", jdk.java, "-cp", classes, "Shelf");
      expect(run.status, run.stderr).toBe(0);
    });

    test("gives the figures worked out by hand", () => {
      const { summary, methods, classes, coverage, worst } = report(sources);
      const accuracies = Object.fromEntries(methods.map((each) => [each.name, each.withCalls.nextAccessAccuracy]));
      // count: head, next three times, and an exit where the loop was expected to go on.
      // first: head, the callee's item and the exit. describe: an even choice, then the exit.
      expect(accuracies).toEqual({ count: 4 / 5, first: 2 / 3, describe: 1.5 / 2, item: 1 });
      expect(summary.nextAccessAccuracy).toBeCloseTo((4 / 5 + 2 / 3 + 3 / 4 + 1) / 4, 6);
      expect(summary).toMatchObject({ methods: 4, matchRate: 3.5 / 4, terminationRate: 1 });
      expect(summary.own).toMatchObject({ methods: 2, nextAccessAccuracy: expect.closeTo(0.775, 6), matchRate: 1 });
      expect(worst.map(({ name }) => name)).toEqual(["first"]);
      expect(coverage).toEqual({ ran: 7, matched: 7, edited: 0, unresolved: 0 });

      // next is accessed 63 times, item 35, size 20 and label 5.
      const node = classes.find(({ name }) => name === "Shelf$Node");
      expect(node).toMatchObject({ accesses: 123, measuredHottest: "next", hottestField: 1 });
      // No method's chain has two of Node's fields in a row, though the run has.
      expect(summary).toMatchObject({ affinityClasses: 1, affinityCosine: 0, affinitySpearman: null });
    });

    // The rest doesn't depend on the JDK.
    if (feature !== 17) return;

    test("with --fields memory, statics and elements are steps too", () => {
      const text = readFileSync(path.join(projectRoot, "test/verify/Tally.java"), "utf8");
      const [tally, run] = [sourceFolder("tally", text, "Tally.java"), path.join(folder, "tally.recording")];
      execFileSync(jdk.javac, ["-d", tally, path.join(tally, "Tally.java")]);
      oopredict("record", "--output", run, "--", jdk.java, "-cp", tally, "Tally");
      const scores = (fields: string) => {
        const { methods } = report(tally, "--recording", run, "--fields", fields);
        return methods.map(({ name, withCalls }) => [name, withCalls.tracedAccesses, withCalls.nextAccessAccuracy]);
      };
      // add: seen, names, two elements, added, limit, added. total: three elements, and an exit against the odds.
      expect(scores("memory")).toEqual([
        ["add", 7 * 20, 1],
        ["total", 3 * 20, 3 / 4],
      ]);
      expect(scores("references")).toEqual([["add", 3 * 20, 1]]);
    });

    test("the paper's model follows no calls at any depth", () => {
      expect(report(sources, "--depth", "3")).toMatchObject({ depth: 0, summary: { matchRate: 3.5 / 4 } });
    });

    test("--min-calls takes in rarer methods", () => {
      expect(report(sources, "--min-calls", "3").methods.map(({ name }) => name)).toContain("<init>");
    });

    test("with the run as its profile, a branch is guessed to go its commoner way", () => {
      const { methods } = report(sources, "--profile", recording);
      // 15 calls have both steps right, and 5 only the exit.
      expect(methods.find(({ name }) => name === "describe").own.nextAccessAccuracy).toBe(35 / 40);
    });

    test("an edited method is left out, and moved ones are not", () => {
      const edited = sourceFolder("edited", `\n\n${SHELF.replace("return item;", "return label;")}`);
      expect(report(edited)).toMatchObject({ coverage: { edited: 1 }, summary: { methods: 3 } });
      expect(verify(edited).stdout).toContain("1 method whose accesses differ");
    });

    test.each([
      ["another field", "return label;"],
      ["no field", "return null;"],
    ])("a caller is not blamed when its callee now reads %s", (_, body) => {
      const edited = sourceFolder("callee", SHELF.replace("return item;", body));
      const args = ["verify", edited, "--recording", recording, "--no-cache"];
      const { methods, worst } = JSON.parse(oopredict(...args, "--format", "json").stdout);
      expect(methods.map(({ name }) => name).sort()).toEqual(["count", "describe"]);
      expect(worst.map(({ name }) => name)).not.toContain("first");
      expect(oopredict(...args).stdout).toMatch(
        /Edited since the run: Shelf\.Node\.item\(\)\.\n.*a callee was edited: Shelf\.first\(\), Shelf\.main/,
      );
    });

    test("the HTML doesn't praise a run of which nothing was scored", () => {
      const { stdout } = verify(sources, "--min-calls", "1000", "--format", "html");
      expect(stdout).toContain("No method was scored");
      expect(stdout).not.toContain("No method scores under");
    });

    test("the text names the worst method first, with its place and why", () => {
      expect(verify(sources).stdout).toMatch(
        /distrust\n +Shelf\.first\(\) +Shelf\.java:26\n +67% right in 20 calls\. Its chain did not allow for 50% of its accesses/,
      );
    });

    test("the HTML stands alone, and names in it stay text", () => {
      const { stdout } = verify(sourceFolder("named", SHELF, "a&amp;'b.java"), "--format", "html");
      expect(stdout.match(/<svg/g)).toHaveLength(5);
      expect(stdout).toContain("a&amp;amp;&#39;b.java:26");
      expect(stdout).not.toMatch(/<script|src=|href=|NaN|undefined/);
    });

    test("other sources get an error that names what ran", () => {
      const { status, stdout, stderr } = verify(sourceFolder("other", "class Other {}", "Other.java"));
      expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
      expect(stderr).toMatch(/no method in common.*Shelf/);
    });
  });
}

test("a recording of version 1 is scored on reference fields, whatever is asked for", () => {
  const [fixture, source] = ["fixtures/version-1.recording", "programs/Counted.java"].map((name) =>
    path.join(projectRoot, "test/recorder", name),
  );
  const args = ["--fields", "memory", "--format", "json", "--min-calls", "1", "--no-cache"];
  const { stdout, stderr } = oopredict("verify", source, "--recording", fixture, ...args);
  const { fields, coverage, methods } = JSON.parse(stdout);
  expect({ fields, edited: coverage.edited }).toEqual({ fields: "references", edited: 0 });
  // Each of three calls reads head, and writes next and head.
  expect(methods.find(({ name }) => name === "push").withCalls).toMatchObject({ tracedAccesses: 9, matchRate: 1 });
  expect(stderr).toContain("version 1");
});

test("a missing or foreign recording gets one line that names it", () => {
  const sources = sourceFolder("sources", SHELF);
  for (const file of [path.join(folder, "absent.recording"), path.join(sources, "Shelf.java")]) {
    const { status, stderr } = oopredict("verify", sources, "--recording", file);
    expect(status).toBe(1);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(file)]);
  }
});
