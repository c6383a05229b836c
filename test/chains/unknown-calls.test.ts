/** "No access" is a claim. It is made only of code that was read. */
import { expect, test } from "vitest";
import { project } from "../cli/run";
import { analyzeSources } from "../../server/tools/support/analyze";

const pathsOf = (members: string, name = "run"): string[] =>
  analyzeSources(`abstract class T { Object held; ${members} }`)
    .methods.find((method) => method.name === name)
    .paths.map(({ text }) => text);

test.each([
  ["a method that is not there", "Object run() { return hook().load(); }"],
  ["a class that is not there", "void run(Gone gone) { gone.start(); }"],
  ["a constructor that is not there", "void run() { new Gone(); }"],
  ["one of those in a callee", "void run() { a(); } void a() { b(); } void b() { gone(); a(); }"],
  ["an unresolved access in a callee", "void run(Gone g) { a(g); } Object a(Gone g) { return g.field; }"],
  ["a callee with a syntax error", "void run() { a(); }\nvoid a() { held = ; }\n"],
  ["a native method", "void run() { a(); } native void a();"],
])("%s is no known access", (_, members) => {
  expect(pathsOf(members)).toEqual(["(no known access)"]);
});

test("so is the branch that makes such a call", () => {
  expect(pathsOf("void run(boolean b) { if (b) gone(); else held = null; }").sort()).toEqual([
    "(no known access)",
    "this.held=",
  ]);
});

test("callees that were all read, and access nothing, are no access", () => {
  expect(pathsOf("void run() { a(); } void a() { b(); } void b() { a(); Math.abs(1); }")).toEqual(["(no access)"]);
});

test("an access is found below any number of calls that access nothing", () => {
  const hops = (count) => Array.from({ length: count }, (_, n) => `void m${n}() { m${n + 1}(); }`).join(" ");
  expect(pathsOf(`${hops(7)} void m7() { held = null; }`, "m0")).toEqual(["this.held="]);
  expect(pathsOf(`${hops(20)} void m20() { held = null; }`, "m0")).toEqual(["m9()"]);
});

test("the terminal shows a method whose only call is too large, and names the calls that were not resolved", () => {
  const { run } = project({
    "T.java": `class T { Object held;
      void large() { ${"held = null; ".repeat(200)} }
      void delegates() { large(); }
      Object lift() { return hook().load(); } }`,
  });
  const { stdout } = run("analyze", ".", "--all");
  expect(stdout).toMatch(/T.delegates\(\).*\n100% {2}large\(\)/);
  expect(stdout).toContain("100%  (no known access)\n      // unresolved calls: hook(…) (line 4), load(…) (line 4)");
});
