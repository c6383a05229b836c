/** Declarations that go round in a circle cost nothing else. */
import { expect, test } from "vitest";
import { analyzeAllFields, methodNamed, wordsOf } from "../chains/describe";

test.each([
  ["classes", "class A extends B { int x; } class B extends A {}", "A a", "a.x = a.absent; a.absent();", "x="],
  ["one class", "class A extends A { int x; }", "A a", "a.x = 0; for (var each : a) ;", "x="],
  ["interfaces", "interface A extends B {} interface B extends A {}", "A a", "a = () -> {}; a.run();", ""],
  ["a class and its member", "class A extends A.B { int x; static class B extends A.C {} }", "A a", "a.x = 0;", "x="],
  ["growing arguments", "class A<X> extends A<A<X>> { X x; }", "A<T> a", "a.x.ok = 0;", "x ok="],
  ["imports", "import static p.A.B; import static p.A.*; class A extends B { int x; }", "A a", "a.x = 0;", "x="],
  [
    "constants",
    "class A { static final int X = B.Y; } class B { static final int Y = A.X; }",
    "",
    "if (A.X > 0) ok++;",
    "ok ok=",
  ],
  ["type bounds", "class A<X extends Y, Y extends X> { X x; }", "A<?, ?> a", "a.x.toString(); T t = a.x;", "x x"],
  ["a valid bound", "class A<X extends A<X>> { X x; }", "A<?> a", "a.x.x.x = null;", "x x x="],
  ["constructors", "class A { A() { this(1); } A(int x) { this(); } }", "", "new A();", ""],
  ["a local", "", "", "var v = v.next; final int k = k;", ""],
])("%s", (_, declarations, parameter, code, expected) => {
  const analyzed = analyzeAllFields(
    `package p; ${declarations} class T { int ok; void m(${parameter}) { ${code} ok = 1; } }`,
  );
  expect(analyzed.problems).toEqual([]);
  expect(wordsOf(methodNamed(analyzed, "m"))).toBe(`${expected} ok=`.trim());
});
