import { expect, test } from "vitest";
import { changed, SESSIONS } from "../advice/support";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { project } from "./run";

const jdk = toolOrSkip("The test of a lead that is settled", () => requireJdk(17));

test("without object counts, advice on many objects is a lead: apart, and in neither SARIF nor the exit code", () => {
  const { run } = project({
    "Sessions.java": SESSIONS,
    "samples.collapsed": "Sessions.total 90\nSessions$Session.count 90\n",
  });
  const analyze = (...options) => run("analyze", ".", "--fail-on-findings", ...options);
  const { status, stdout } = analyze();
  expect(status).toBe(0);
  expect(stdout).toMatch(/No findings\.\n\n1 lead.*\nSessions.java:6:30: lead \(inline-object\)[^]*record --heap/);
  expect(analyze("--all").stdout).toMatch(/1 lead\.[^]*oopredict record --heap -- COMMAND[^]*Sessions.java:6:30: lead/);
  expect(JSON.parse(analyze("--format", "sarif").stdout).runs[0].results).toEqual([]);
  for (const options of [[], ["--profile", "samples.collapsed"]]) {
    expect(JSON.parse(analyze("--format", "json", ...options).stdout)).toMatchObject({
      findings: [],
      leads: [{ rule: "inline-object", line: 6, settledBy: "oopredict record --heap -- COMMAND" }],
    });
  }
});

test.skipIf(!jdk)("the command that a lead names makes it a finding, and an edit since is named", () => {
  const main =
    "public static void main(String[] a) { Sessions s = new Sessions(); for (int i = 0; i < 5000; i++) s.connect(); s.total(); }";
  const source = changed(SESSIONS, "  long total()", `  ${main}\n  long total()`);
  const { run, write } = project({ "Sessions.java": source });
  expect(run("record", "--", jdk.java, "Sessions.java").status).toBe(0);
  const analyze = () =>
    run("analyze", ".", "--profile", "oopredict.recording", "--format", "json", "--fail-on-findings");
  const { status, stdout, stderr } = analyze();
  expect([status, JSON.parse(stdout)]).toMatchObject([2, { findings: [{ rule: "inline-object" }], leads: [] }]);
  // All but hit() ran.
  expect(stderr).toBe("oopredict: These sources match 6 of the profile's 6 recorded methods.\n");

  write("Sessions.java", changed(source, "return sum;", "return open.isEmpty() ? -1 : sum;"));
  expect(analyze().stderr).toContain(
    "match 5 of the profile's 6 recorded methods. Edited since the run, and so predicted instead: Sessions.total().",
  );
});
