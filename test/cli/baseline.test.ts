import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { matchBaseline } from "../../server/src/cli/baseline";
import { changed, findingsIn, SCANNER } from "../advice/support";
import { project } from "./run";

const SECOND =
  "long again(int count) { long sum = 0; for (int i = 0; i < count && !cancelled; i++) sum ^= values[i]; return sum; }";

test.each([
  ["json", (text: string) => text],
  ["sarif", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("with a %s baseline, only a new finding fails the run", (format, saved) => {
  const { run, write, at } = project({ "src/Scanner.java": SCANNER });
  write("old", saved(run("analyze", "src", "--format", format).stdout));
  rmSync(at("src/Scanner.java"));
  const moved = `package moved;\n\n${changed(SCANNER, "Scanner", "Reader")}`;
  write("src/moved/Reader.java", moved);
  expect(run("analyze", "src", "--baseline", "old")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No new findings.\n1 finding is in the baseline."),
  });

  write("src/moved/Reader.java", changed(moved, "  long sum(", `  ${SECOND}\n  long sum(`));
  const { status, stdout } = run("analyze", "src", "--baseline", "old", "--format", "json");
  expect(status).toBe(2);
  expect(
    JSON.parse(stdout)
      .findings.map((each) => `${each.line} ${each.baseline}`)
      .sort(),
  ).toEqual(["12 unchanged", "9 new"]);
});

test("a copy in another class is new while the first is still there, even if that was mended", () => {
  const [copy] = findingsIn({ "Copy.java": changed(SCANNER, "Scanner", "Copy") });
  const old = {
    rule: "repeated-load",
    file: "/x/Scanner.java",
    class: "Scanner",
    field: "values",
    messages: [copy.message],
  };
  expect(matchBaseline([copy], [old], ["Scanner.java", "Copy.java"])[0].baseline).toBe("new");
  expect(matchBaseline([copy], [old], ["Copy.java"])[0].baseline).toBe("unchanged");
});

test("a report that has no fields still matches a finding whose words have changed", () => {
  const [finding] = findingsIn({ "Scanner.java": SCANNER });
  const old = (message: string) => [{ rule: "repeated-load", file: "src/Scanner.java", messages: [message] }];
  expect(matchBaseline([finding], old("It loads values again."), ["Scanner.java"])[0].baseline).toBe("unchanged");
  expect(matchBaseline([finding], old("It loads keys again."), ["Scanner.java"])[0].baseline).toBe("new");
});

test.each([
  ['{"findings": [', "it is not JSON, or is cut short"],
  ["[]", "it is not what analyze prints"],
  ["null", "it is not what analyze prints"],
])("%s is refused as a baseline", (text, reason) => {
  const { run } = project({ "Scanner.java": SCANNER, old: text });
  expect(run("analyze", ".", "--baseline", "old")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(reason),
  });
});
