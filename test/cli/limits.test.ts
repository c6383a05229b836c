/** Past a limit, one member or file gets a problem. Just below it, all works. Only workers have the stack for that. */
import path from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../server/src/protocol/limits";
import { project } from "./run";

const method = (code: string): string =>
  `class T { Object a; T next; int n; T f(Object o) { return this; } void small() {}\nvoid big(boolean p) { ${code} } }`;

const NESTED: Record<string, (count: number) => string> = {
  "else if": (count) => `${"if (p) n++; else ".repeat(count)};`,
  blocks: (count) => "{".repeat(count) + "}".repeat(count),
  parentheses: (count) => `n = ${"(".repeat(count)}n${")".repeat(count)};`,
  operators: (count) => `n = n${" + n".repeat(count)};`,
  "short circuits": (count) => `p = p${" && p".repeat(count)};`,
  prefixes: (count) => `p = ${"!".repeat(count)}p;`,
  ternaries: (count) => `n = ${"p ? 1 : ".repeat(count)}0;`,
  selects: (count) => `a = next${".next".repeat(count)};`,
  "calls in a row": (count) => `f(a)${".f(a)".repeat(count)};`,
  arguments: (count) => `${"f(".repeat(count)}a${")".repeat(count)};`,
  casts: (count) => `a = ${"(Object) ".repeat(count)}a;`,
};

type Shapes = Record<string, (count: number) => string>;

/** Each shape makes a file that has about `count` of what is limited. */
const SHAPES: Record<keyof typeof LIMITS, Shapes> = {
  fileSize: { comment: (count) => method(`/*${" ".repeat(count)}*/`) },
  classNesting: {
    members: (count) =>
      `class T { void small() {}\n${Array.from({ length: count }, (_, index) => `static class C${index} {`).join("")}
      void big() {} ${"}".repeat(count)} }`,
  },
  nesting: Object.fromEntries(Object.entries(NESTED).map(([name, code]) => [name, (count) => method(code(count))])),
  memberTokens: { statements: (count) => method("p = true;".repeat(count / 4)) },
  // An `if` takes three blocks.
  blocks: { branches: (count) => method(`a = null; ${"if (p);".repeat(count / 3)}`) },
  states: {
    cases: (count) =>
      method(`switch (n) { ${Array.from({ length: count }, (_, index) => `case ${index} -> a = null;`).join("")} }`),
  },
  edges: { optionals: (count) => method("if (p) a = null;".repeat(Math.sqrt(2 * count))) },
};

test.each(Object.keys(SHAPES) as (keyof typeof LIMITS)[])("%s", (limit) => {
  const names = Object.keys(SHAPES[limit]).sort();
  const files = names.flatMap((name) => [
    [`below/${name}/T.java`, SHAPES[limit][name](Math.round(LIMITS[limit] * 0.97))],
    [`above/${name}/T.java`, SHAPES[limit][name](Math.round(LIMITS[limit] * 1.03))],
  ]);
  const { root, report } = project(Object.fromEntries(files));
  const { methods, problems } = report(".", "--no-cache");
  const place = ({ file }: { file: string }): string => path.relative(root, path.dirname(file)).replace(path.sep, " ");
  const having = (name: string): string[] => methods.filter((each) => each.name === name).map(place);
  const [above, below] = ["above", "below"].map((side) => names.map((name) => `${side} ${name}`));

  expect(problems.map(place)).toEqual(above);
  for (const problem of problems) {
    const message = expect.stringContaining(`more than ${LIMITS[limit].toLocaleString("en-US")} `);
    expect(problem).toMatchObject({ kind: "limit", line: limit === "fileSize" ? 1 : 2, message });
  }
  expect(having("big")).toEqual(below);
  expect(having("small")).toEqual(limit === "fileSize" ? below : [...above, ...below]);
});
