import { describe, expect, test } from "vitest";
import { changed, findingsIn, underlined } from "./support";

const longs = (stem: string): string => `long ${Array.from({ length: 7 }, (_, index) => stem + index)};`;
const bytes = (stem: string): string => `byte ${Array.from({ length: 64 }, (_, index) => stem + index)};`;

const TOWER = `class Left { ${longs("p")} }
class Value extends Left { volatile int value; }
class Counter extends Value { ${longs("q")} }
class Special extends Counter {}`;
const FLAT = `class Queue { volatile int head; ${longs("p")} volatile int tail; }`;
const SLIPPED = `class Head { volatile long head; }
class Queue extends Head { ${longs("p")} final Object empty = new Object(); Object poll() { return head > 0 ? empty : null; } }`;
const CONTENDED = `import jdk.internal.vm.annotation.Contended;
class Queue { @Contended volatile long head; volatile long tail; }`;

test("an int slips into the hole in front of long padding, and is reported once", () => {
  const [finding, ...others] = findingsIn(TOWER);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: "broken-padding", class: "Value", line: 2, column: 41 });
  // The object before ends two words from the int's own, and a line has eight.
  expect(finding.message).toMatch(/value is at offset 12 and its padding at 16 to 72.* in 75% of objects/);
});

test("it depends on the JVM", () => {
  expect(underlined(TOWER, { jvm: "17" })).toEqual(["broken-padding value"]);
  expect(underlined(TOWER, { jvm: "25-compact" })).toEqual([]);
  expect(underlined(FLAT)).toEqual([]);
  expect(findingsIn(FLAT, { jvm: "25-compact" })[0].message).toMatch(/head is at offset 64 .* with Queue.tail in 100%/);
});

test.each([
  [
    "references go behind padding in their own class",
    `class Q { int size; volatile Object head; ${longs("pad")} volatile Object tail; }`,
  ],
  ["other code reads a final field that has slipped", changed(SLIPPED, "head > 0 ? empty : null", "empty")],
  ["the padding is too short", "class Q { volatile long head; long p1, p2, p3; volatile long tail; }"],
  [
    "a method sums the padding",
    changed(TOWER, "class Left {", "class Left { long sum() { return p0 + p1 + p2 + p3 + p4 + p5 + p6; }"),
  ],
])("finds it when %s", (_, source) => {
  expect(findingsIn(source).map(({ rule }) => rule)).toEqual(["broken-padding"]);
});

test("@Contended is ignored outside the JDK, unless the JVM is told otherwise", () => {
  expect(underlined(CONTENDED)).toEqual(["broken-padding head"]);
  expect(underlined(changed(CONTENDED, "@Contended ", "", "class Queue", "@Contended class Queue"))).toEqual([
    "broken-padding Queue",
  ]);
  expect(underlined(CONTENDED, { restrictContended: false })).toEqual([]);
  expect(underlined(`package java.util; ${CONTENDED}`)).toEqual([]);
});

describe("padding with any names", () => {
  const NAMES = ["north", "south", "east", "west", "up", "down", "out"];
  const FIELDS = `long ${NAMES};`;
  const UNNAMED = changed(TOWER, longs("p"), FIELDS, longs("q"), longs("right"));
  const withMember = (member: string) => changed(UNNAMED, FIELDS, `${FIELDS} ${member}`);
  const USED = ["volatile int value;", "int value; void add() { value++; }"];

  test.each([
    ["nothing uses it", UNNAMED],
    ["it is numbered, with letters for digits", changed(UNNAMED, FIELDS, "long lp1, lp2, lp3, lpA, lpB, lpC, lpD;")],
    ["a method sums it", withMember(`long sum() { return ${NAMES.join(" + ")}; }`)],
    ["it is protected", changed(UNNAMED, "class Left { long", "public class Left { protected long")],
    ["it has a class of its own, above a plain field", changed(UNNAMED, ...USED)],
    [
      "it stands in the class of a field that a lock guards",
      `class C { int size; Object value; ${FIELDS} Object tail; synchronized void add() { size++; } }`,
    ],
  ])("is known when %s", (_, source) => {
    expect(underlined(source)).toEqual([expect.stringMatching(/^broken-padding (value|tail)$/)]);
  });

  test.each([
    ["it works", changed(UNNAMED, "int value", "long value")],
    ["a constructor sets it", withMember(`Left() {} Left(long x) { ${NAMES.join(" = ")} = x; }`)],
    ["it counts", withMember(`void count() { ${NAMES.map((name) => `${name}++;`).join("")} }`)],
    ["each has a getter", withMember(NAMES.map((name) => `long ${name}() { return ${name}; }`).join(""))],
    ["a few fields have fallen out of use", changed(UNNAMED, FIELDS, "long north, south, east;")],
    ["they are of several types", changed(UNNAMED, FIELDS, "long north, south; double east, west; long up, down;")],
    ["reflection may fill them, and no threads are near", `class Row { int id; ${FIELDS} int flags; Object name; }`],
    [
      "handles write them",
      withMember(
        NAMES.map(
          (name) =>
            `static final java.lang.invoke.VarHandle ${name}Handle = java.lang.invoke.MethodHandles.lookup().findVarHandle(Left.class, "${name}", long.class);`,
        ).join(""),
      ),
    ],
  ])("is silent when %s", (_, source) => expect(underlined(source)).toEqual([]));
});

describe("stays silent when", () => {
  test.each([
    ["the padding is bytes", changed(TOWER, longs("p"), bytes("p"), longs("q"), bytes("q"))],
    [
      "a subclass's own field fills the hole",
      changed(TOWER, "int value", "long value", "extends Counter {}", "extends Counter { Object extra; }"),
    ],
    [
      "the padding is numbered in hexadecimal",
      `class C { int flag; int ${[..."0123456789ABCDEF"].map((digit) => `pad${digit}`)}; }`,
    ],
    [
      "further padding has other letters",
      `class C { final Object a = ""; ${longs("p")} long value; ${longs("r")} final Object b = ""; }`,
    ],
    ["a final field slips in beside the one that its reader uses", SLIPPED],
    ["the field is a long", changed(TOWER, "int value", "long value")],
    ["an int fills the hole", changed(TOWER, "class Left {", "class Left { int pad;")],
    ["longs stand between longs in one class", `class C { ${longs("p")} volatile long value; ${longs("q")} }`],
    ["both neighbours are final", `class C { final Object a = ""; ${longs("p")} final Object b = ""; }`],
    [
      "the numbered fields are data",
      `class Curve { int degree; double p0, p1, p2, p3; int steps; Curve(double x) { p0 = p1 = p2 = p3 = x; } }`,
    ],
    ["it only wastes bytes", "class C { byte a; long b; byte c; Object d; }"],
    ["the annotation is another one", `@interface Contended {} ${CONTENDED.split("\n")[1]}`],
  ])("%s", (_, source) => {
    expect(underlined(source)).toEqual([]);
  });
});
