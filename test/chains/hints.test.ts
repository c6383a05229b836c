/** How hints are spelled and refused. What they do to a chain is in `fixtures/chains/Hints.java`. */
import { expect, test } from "vitest";
import { analyzeAllFields, methodNamed } from "./describe";

/** The code starts on line 2. `visits` is how often it touches `a`. */
function check(code: string) {
  const analyzed = analyzeAllFields(`class T { int a; void m(boolean p) {\n${code}\n} }`);
  const { visits } = methodNamed(analyzed, "m").states.find(({ accesses }) => accesses.length > 0)!;
  return { visits, problems: analyzed.problems };
}

test.each([
  ["// oopredict: likely", 0.95],
  ["//OOPredictor : Unlikely.", 0.05],
  ["/* oopredict: 12.5 % */", 0.125],
  ["/**\n * oopredict: 0.25\n */", 0.25],
  ["// oopredict: likely (the cache is warm)", 0.95],
  ["// oopredict: 0.9, as measured\n\n// Another remark.", 0.9],
  ["// See what oopredict says here.", 0.5],
  ['String s = "// oopredict: likely";', 0.5],
])("%j above an if gives %d", (comment, p) => {
  expect(check(`${comment}\nif (p) a = 0;`)).toEqual({ visits: expect.closeTo(p, 9), problems: [] });
});

test.each([
  ["// oopredict: lickly", /Unknown hint 'lickly'.*likely/],
  ["// oopredict:", /Unknown hint/],
  ["// oopredict: -0.5", /Unknown hint/],
  ["// oopredict: 0,9", /Unknown hint/],
  ["// oopredict: 90", /between 0 and 1/],
  ["// oopredict: 101%", /between 0 and 1/],
  ["// oopredict: trips many", /Unknown hint/],
  ["// oopredict: trips 1000001", /at most 1000000/],
  ["// oopredict: trips 3", /Only a loop/],
  ["// oopredict: likely\np = !p;", /must be on, or just above/],
  ["// oopredict: likely\njava.util.List<?> list;", /must be on, or just above/],
])("%j is refused, and changes nothing", (comment, message) => {
  const place = { line: 2, column: 3, length: comment.split("\n")[0].length };
  expect(check(`  ${comment}\nif (p) a = 0;`)).toMatchObject({
    visits: 0.5,
    problems: [{ kind: "hint", ...place, message: expect.stringMatching(message) }],
  });
});

test("of two hints for one branch, the first counts", () => {
  expect(check("// oopredict: 0.25\nif (p) a = 0; // oopredict: 0.75")).toMatchObject({
    visits: 0.25,
    problems: [{ line: 3, message: "This 'if' has a hint already." }],
  });
});

test("a hint after a block does not reach back to its branch", () => {
  expect(check("if (p) {\n a = 0;\n} // oopredict: likely")).toMatchObject({ visits: 0.5, problems: [{ line: 4 }] });
});

test("case hints that add up to more than 1 leave the other cases possible", () => {
  const { visits } = check(`switch (p ? 0 : 1) {
    case 0: break; // oopredict: 0.9
    case 1: return; // oopredict: 0.9
    default: a = 0; }`);
  expect(visits).toBeGreaterThan(0);
  expect(visits).toBeLessThan(0.01);
});
