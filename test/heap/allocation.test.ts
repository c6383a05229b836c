import { expect, test } from "vitest";
import { analyzeSources } from "../../server/tools/support/analyze";

// On JDK 25 the class itself takes 16 bytes, a HashMap 48, a HashSet 16 and an ArrayList 24. An array's header takes 16.
test.each([
  ["Map<String, T> a = new HashMap<>();", 16 + 48],
  ["Set<String> a; T() { a = new HashSet<>(); }", 16 + 16 + 48],
  ["List<T> a = new ArrayList<>(10);", 16 + 24 + 56],
  ["static final int N = 4; long[] a = new long[2 * N];", 16 + 80],
  ["Object[] a = {this, this, this};", 16 + 32],
  ["byte[] a; T(int n) { this.a = new byte[n]; }", 16 + 16],
  ["byte[] a; T() { a = new byte[64]; } T(int n) { a = new byte[8]; } T(long n) { this(); }", 16 + 24],
  ["static class U { int[] b = new int[4]; } U a = new U();", 16 + 16 + 32],
  ["Object a; T(boolean b) { if (b) a = new Object(); }", undefined],
  ["Object a; T(boolean b) { if (b) return; a = new int[1]; }", undefined],
  ["int[] a; T() { a = new int[1]; } T(int[] a) { this.a = a; }", undefined],
  ["int[] a; T(int[] a) { a = new int[1]; }", undefined],
  ["static int[] a = new int[9];", undefined],
])("%s always takes %s bytes", (members, bytes) => {
  const { classes } = analyzeSources(`import java.util.*; class T { ${members} }`);
  expect(classes.find(({ name }) => name === "T")!.allocation).toEqual(bytes && { bytes, fields: ["a"] });
});

test("a subclass counts what its superclass's constructor creates", () => {
  const { classes } = analyzeSources({
    "A.java": "class A { Object a = new StringBuffer[2].clone(), b = new java.util.HashMap<>(); }",
    "B.java": "class B extends A { long c; }",
  });
  expect(classes.find(({ name }) => name === "B")!.allocation).toEqual({ bytes: 32 + 48, fields: ["b"] });
});
