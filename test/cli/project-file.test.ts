import { expect, test } from "vitest";
import { project } from "./run";

const SOURCE = { "src/A.java": "class A { int n; Object a; void f() { n++; a = null; } }" };

function fieldsIn({ run }, ...options) {
  const { status, stdout, stderr } = run("analyze", "src", "--format", "json", "--method", "A#f", ...options);
  return status === 0
    ? JSON.parse(stdout)
        .methods[0].states[1].accesses.map(({ field }) => field)
        .join()
    : stderr;
}

test("the project file above an input sets what no option does", () => {
  const folder = project({
    ...SOURCE,
    "oopredictor.json": '\ufeff{\r\n  // Counters too.\r\n  "fields": "all",\r\n  "jvm": 17,\r\n}\r\n',
  });
  expect(fieldsIn(folder)).toBe("n,n,a");
  expect(fieldsIn(folder, "--fields", "references")).toBe("a");
});

test.each([
  ['{\n"fields": "all"\n"depth": 2 }', "oopredictor.json:3: This is not valid JSON: comma expected."],
  ['{ "feilds": "all" }', 'There is no setting "feilds"'],
  ['{ "warnBelow": 50 }', '"warnBelow" must be a number from 0 to 1.'],
  ['{ "disabledRules": ["inline"] }', '"disabledRules" must be a list of some of inline-object'],
  [
    '{\n  "jvm": 17,\n\n  "depth": 99\n}',
    'oopredictor.json:4: 99 is not valid: "depth" must be a whole number from 0 to 32.',
  ],
  ['{\r\n  // "feilds"\r\n  "feilds": "all" }', "oopredictor.json:3: There is no setting"],
  ['{ "classpath": ["a.jar", 7] }', '7 is not valid: "classpath" must be a list of paths.'],
  ["[]", "It must hold one JSON object."],
  [Buffer.from('\ufeff{ "depth": 2 }', "utf16le"), "This file is not UTF-8."],
])("%j is refused with its cause", (text, cause) => {
  expect(fieldsIn(project({ ...SOURCE, "oopredictor.json": text }))).toContain(cause);
});
