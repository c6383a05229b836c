/** Forms from Java 8 to 25, judged by the accesses that are found in them. */
import { expect, test } from "vitest";
import { analyzeAllFields, wordsOf } from "../chains/describe";

/** The accesses of each method that has any, but for those that `inMethod` adds. */
function check(source: string, expected: string): void {
  const { methods, problems } = analyzeAllFields(source);
  expect(problems).toEqual([]);
  expect(methods.flatMap(({ unknowns }) => unknowns)).toEqual([]);
  const own = methods.filter((method) => method.class !== "P" && method.label !== "new T(long)");
  expect(own.map(wordsOf).filter(Boolean).sort().join("; ")).toBe(expected);
}

const inMethod = (
  code: string,
): string => `import java.lang.annotation.*; import java.util.*; import java.util.function.*;
  @Target(ElementType.TYPE_USE) @interface A { int[] value() default {}; }
  record P(Object x, Object y) {}
  class T { int a, b, c; T next; Integer boxed; int[] array; Object o; final AutoCloseable r = null; static int s; final int k = 7;
    T(long given) {} class In {} void m() throws Exception {\n${code}\n} }`;

test.each([
  ["next.a += b;", "next a b a="],
  ["a = b = c;", "c b= a="],
  ["array[a] = array.length;", "array a array"],
  ["boxed++; ++boxed;", "boxed boxed boxed= boxed boxed="],
  ["a = k + next.k + next.s;", "next next a="],
  ["Runnable f = next::notify;", "next"],
  ["try (r; this.r; var _ = next.r;) {}", "r r next r"],
  ["(a)++; (this).b = (c);", "a a= c b="],
  ["T.this.a = T.this.next.b;", "next b a="],
  ["o = next.new In() {};", "next o="],
  ["int x[] = { a, }, y = b, z[][] = { { c }, {} };", "a b c"],
  ["o = new int[a][b][]; o = new int[] { c }[0];", "a b o= c o="],
  ["for (int i = a, j[] = array; ; b++, i--) break;", "a array"],
  ["for (final @A int each : array) ;", "array"],
  ["java.util.@A List<@A({ 1, 2 }) ? extends @A T> @A [] x = null; a = x[0].get(0).b;", "b a="],
  ["Map<T, List<List<T>>>x = null; x.get(0).get(0).get(0).a >>>= 1;", "a a="],
  ["BinaryOperator<T> f = (final var x, var _) -> x.next;", "next"],
  ["Function<T[], T> f = (T... all) -> all[0].next;", "next"],
  ['o = """\n  } " \\""" /* \\\n  """ + a;', "a o="],
  ["a = '\"' + '{' + \"//\".length() /* } */ + b; // {", "b a="],
  ["int record = a, var = b, yield = c, sealed, permits, when, module; record = yield; yield = 1; yield++;", "a b c"],
  ["a = switch (b) { case 1, 2 -> c; default -> { yield (a) + 1; } };", "b c a a="],
  ["a = switch (b) { case 1: yield -c; case 2: yield ++a; default: throw null; };", "b c a a= a="],
  ["o = switch (a) { default -> (Supplier<T>) () -> next; };", "a o=; next"],
  ["Supplier<T> f = switch (a) { case 0 -> () -> next; default -> null; };", "a; next"],
  ["switch (o) { case P(T when, _) when when.a > 0 -> b++; case String _, Integer _ -> {} default -> {} }", "o a b b="],
  ["switch (o) { case List<?> l when l.stream().anyMatch(e -> a > 0) -> {} default -> {} }", "a; o"],
  ["switch (o) { case int[] x when a < b ? true : c > 0: break; default: }", "o a b c"],
  ["switch (a) { case 0: default: case 1: }", "a"],
  ["if (o instanceof P(P(T x, var _), _)) x.a = 0;", "o a="],
  ["record L(T t) { L { t.a = 0; } }", "a= t=; t"],
  ["enum E { X; int e = 1; } interface I { default int f(T t) { return t.b; } }", "b; e="],
  ['@SuppressWarnings("all") final class L { static int f(T t) { return t.a; } } b = 0;', "a; b="],
  ["try { a = 0; } catch (final @A Error | RuntimeException _) { b = 0; }", "a= b="],
  ["x: y: for (;;) { a = 0; if (b > 0) break x; continue y; }", "a= b"],
])("%s", (code, expected) => {
  check(inMethod(code), expected);
});

test.each([
  ["int a; void main() { a++; }", "a a="],
  ["import module java.base; class T { int a; int m(List<T> all) { return all.get(0).a; } }", "a"],
  ["package p;; class T { int a = 1;; };", "a="],
  ["@Deprecated package p; class T { int a = 1; }", "a="],
  ["import java.util.List; @Deprecated open module a.b { requires transitive c; exports d to e; }", ""],
  ["class T { int a; T(int x) { a = x; super(); } }", "a="],
  ["class T { int a[], b = 1, c[][] = {}; int m()[] { return a; } }", "a; b= c="],
  ["class T { int a; int m(T this) { return a; } class I { I(T T.this) {} } }", "a"],
  ["class T { boolean a = 1 < 2, b = 3 > 4; Object c = new java.util.HashMap<T, T>(), d = c; }", "a= b= c= c d="],
  ["class T { int x, y; boolean a = x < y, b = x > y; }", "x y a= x y b="],
  ["class T {\n  int a;\n  Object o =\n  new Object(),\n  p =\n  a;\n}", "o= a p="],
  ["class T {\nObject a;\nboolean b = a instanceof\nfinal String s;\n}", "a b="],
  ["sealed interface S permits T {} non-sealed class T implements S { int a = 1; }", "a="],
  ["strictfp sealed class S { int a = 1; final class U extends S {} }", "a="],
  ["record R<X>(X x, int... rest) implements Cloneable { static int s; }", "rest; x; x= rest="],
  ["enum E { @Deprecated A(1) { int f() { return v; } }, B,; int v; E(int... x) {} int f() { return 0; } }", "v"],
  ["enum E { , ; int v = 1; } enum F {} enum G { ; }", "v="],
  [
    '@interface N { String[] v() default { "}", ";" }; Class<?> c() default int[].class; } class T { int a = 1; }',
    "a=",
  ],
  ["interface I { private static <X extends T & I> int f(X x) { return x.a; } } class T { int a; }", "a"],
  ["class T { int a; public <X> @Deprecated X m() throws Error, Exception { a = 0; return null; } }", "a="],
  ["class T { int record; T record(T module) { module.record = 0; return this; } }", "record="],
  ["class T { int a; void yield() { Thread.yield(); this.yield(); a = 0; } }", "a="],
  ["class T { int $a_€, größe; void m() { $a_€ = gr\\u00f6ße; } }", "größe $a_€="],
])("%s", check);
