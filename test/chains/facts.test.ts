/** Chains show no path that cannot happen. */
import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { analyzeSources, indexAll } from "../../server/tools/support/analyze";
import { methodNamed, wordsOf } from "./describe";

const analyze = (members) => methodNamed(analyzeSources(`class T { Object a, b; T next; ${members} }`), "m");
const pathsOf = (members) =>
  analyze(members)
    .paths.map(({ text }) => text)
    .sort();

describe("a callee's test has the outcome of its caller's", () => {
  const callee = (test) => `void inner(Object p) { Object held = ${test}; if (held != null) a = null; else b = null; }`;
  test.each([
    ["a final field", "final Object f = make();", "f", "f"],
    ["a field that nothing has changed", "Object f;", "f", "f"],
    ["a parameter", "", "p", "p"],
  ])("%s", (_, field, outer, inner) => {
    const words = wordsOf(
      analyze(`${field} native Object make(); ${callee(inner)} void m(Object p) { if (${outer} != null) inner(p); }`),
    );
    expect(words).toContain("a=");
    expect(words).not.toContain("b=");
  });

  test("a local that walks", () => {
    expect(
      wordsOf(analyze(`${callee("p")} void m() { for (T t = next; t != null; t = t.next) inner(t); }`)),
    ).not.toContain("b=");
  });

  test.each([
    ["written", "Object f;", "f = p;"],
    ["written by a call", "Object f; void set(Object p) { f = p; }", "set(p);"],
    ["volatile", "volatile Object f;", ""],
  ])("but not where the field is %s", (_, field, between) => {
    expect(
      wordsOf(analyze(`${field} ${callee("f")} void m(Object p) { if (f != null) { ${between} inner(p); } }`)),
    ).toContain("b=");
  });

  test("nor where a loop assigns the local later", () => {
    const source = `${callee("p")} void m(Object p, int n) { if (p != null) while (n-- > 0) { inner(p); p = next; } }`;
    expect(wordsOf(analyze(source))).toContain("b=");
  });
});

test("a value that equals one constant differs from another", () => {
  expect(
    pathsOf("void inner(int k) { if (k == 2) b = null; } void m(int k) { if (k == 1) { a = null; inner(k); } }"),
  ).toEqual(["(no access)", "this.a="]);
});

test("a callee's `return null` decides its caller's test", () => {
  const find = "T find(int k) { if (k > 0) { b = null; return null; } return next; }";
  expect(pathsOf(`${find} void m(int k) { T t = find(k); if (t != null) t.a = null; }`)).not.toContain(
    "this.b= → T.a=",
  );
});

test.each([
  ["v instanceof Van ? v.cargo() : null", "parked cargo"],
  ["v instanceof Van ? null : v.cargo()", "parked basket"],
  ["open((Van) v)", "parked cargo"],
])("%s", (result, words) => {
  const source = `interface Vehicle { Object cargo(); }
    static class Bike implements Vehicle { Object basket; public Object cargo() { return basket; } }
    static class Van implements Vehicle { Object cargo; public Object cargo() { return cargo; } }
    Vehicle parked; Object open(Vehicle v) { return v.cargo(); } Object m() { Vehicle v = parked; return ${result}; }`;
  expect(wordsOf(analyze(source))).toBe(words);
});

describe("constant bounds", () => {
  const stepsOf = (header, body = "") =>
    analyze(`static final int N = 1_000; void m() { T t = this; for (${header}) { t = t.next; ${body} } }`).chaseDepth;
  test.each([
    ["int i = 0; i < 1_000; i++", 1000],
    ["int i = N; i > 0; i--", 1000],
    ["int i = 1; i <= 10; i += 3", 4],
    ["long i = 8; i != 0; i -= 2", 4],
  ])("%s", (header, steps) => expect(stepsOf(header)).toBe(steps));

  test("a body that moves the counter makes them say nothing", () => {
    expect(stepsOf("int i = 0; i < N; i++", "i *= 2;")).toBeLessThan(100);
  });
});

test("a loop over the input doesn't deepen the walk inside it", () => {
  const { chaseDepth } = analyze(`T t; void m(int n, T start) {
    for (T at = start; n-- > 0; ) // oopredict: trips 500
      while (at.a != null) at = at.next; // oopredict: trips 3
  }`);
  expect(chaseDepth).toBeLessThanOrEqual(5);
});

test("a callee that is too large keeps its likely core", () => {
  const method = analyze(`void large(int k) { a = null;
    if (k > 0) { ${"b = next; ".repeat(200)} } // oopredict: 2%
  } void m(int k) { large(k); }`);
  expect(wordsOf(method)).toBe("a=");
  expect(method.calls).toMatchObject([{ core: true }]);
});

test("paths that differ little are grouped for a hover", () => {
  const options = [..."cdef"].map((name) => `if (k.${name} > 0) k.${name} = 0; // oopredict: 50%\n`).join("");
  const text = `class T { int c, d, e, f;\nvoid m(T k) {\n${options}} }`;
  const module = { root: "", sources: ["T.java"], supportingSources: [], dependencies: [], classpath: [] };
  const { queries } = indexAll({ modules: [module], settings: DEFAULT_SETTINGS }, undefined, [["T.java", text]]);
  expect(queries.foldedPaths("T.java", { line: 2, column: 6 }).paths).toMatchObject([
    { p: 1, text: "T.c → [T.c=] → T.d → [T.d=] → T.e → [T.e=] → T.f → [T.f=]" },
  ]);
});

test("a loop that fills a large table doesn't make its class outweigh all others", () => {
  const text = `class Table { int sum; void fill() { for (int i = 0; i < 1_000_000; i++) sum = i; } }
    class Counter { int n; void count() { ${"n = 1; ".repeat(64)} } }`;
  const module = { root: "", sources: ["T.java"], supportingSources: [], dependencies: [], classpath: [] };
  const { queries } = indexAll({ modules: [module], settings: DEFAULT_SETTINGS }, undefined, [["T.java", text]]);
  expect(queries.ranking().classes.map(({ figures }) => figures)).toEqual(["50% of accesses", "50% of accesses"]);
});
