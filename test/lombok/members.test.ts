import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { completeUnit, declareUnit } from "../../server/src/symbols/from-source";
import type { CompilationUnit } from "../../server/src/syntax/ast";
import { parseFile } from "../../server/src/syntax/parse";
import { javaFilesIn } from "../../server/tools/support/sources";
import { projectRoot } from "../../server/tools/support/tools";

const parse = (text: string, withBodies = true): CompilationUnit => parseFile(text, { stem: "T", withBodies }).unit;
const fixtures = javaFilesIn(path.join(projectRoot, "test/lombok/fixture")).map((file) => ({
  name: path.basename(file),
  text: readFileSync(file, "utf8"),
}));

test.each(fixtures)("$name has the same declarations with and without bodies", ({ text }) => {
  expect(declareUnit(completeUnit(parse(text, false)))).toEqual(declareUnit(completeUnit(parse(text))));
});

test.each(fixtures)("the parsed tree of $name is left as it was, for the next parse to reuse", ({ text }) => {
  const unit = parse(text);
  completeUnit(unit);
  expect(unit).toEqual(parse(text));
});

test.each([
  ["import lombok.Getter; @Getter", true],
  ["import lombok.*; @Getter", true],
  ["@lombok.Getter", true],
  ["@Getter", false],
  ["import lombok.*; import other.Getter; @Getter", false],
  ["import lombok.*; @other.Getter", false],
])("`%s` generates a getter: %s", (header, expected) => {
  const [{ methods }] = declareUnit(completeUnit(parse(`${header} class T { int size; }`))).classes;
  expect(methods.some(({ name }) => name === "getSize")).toBe(expected);
});

test("ten times the fields give about ten times the code", () => {
  const sizeWith = (count: number): number => {
    const fields = Array.from({ length: count }, (_, index) => `T f${index};`).join("");
    const text = `import lombok.*; @Data @With @Builder(toBuilder = true) class T { ${fields} }`;
    return JSON.stringify(completeUnit(parse(text))).length;
  };
  expect(sizeWith(2000) / sizeWith(200)).toBeLessThan(12);
});
