/** What is reported of layouts. Offsets are worked out by hand. */
import { expect, test } from "vitest";
import { analyzeSources } from "../../server/tools/support/analyze";

const classOf = (sources, name, settings = {}) =>
  analyzeSources(sources, settings).classes.find((each) => each.name === name);
const slots = ({ layout }) => layout.slots.map(({ kind, name = kind, offset, size }) => `${name} ${offset}+${size}`);

test("slots cover the object, and only gaps are wasted", () => {
  const report = classOf("class T { long l; byte b; Object r; }", "T");
  expect(slots(report)).toEqual(["header 0+12", "b 12+1", "gap 13+3", "l 16+8", "r 24+4", "gap 28+4"]);
  expect(report).toMatchObject({
    size: 32,
    layout: { wasted: 7 },
    fields: [{ offset: 16 }, { offset: 12 }, { offset: 24 }],
  });
});

test("a field that hides an inherited one has its own offset, and the inherited one its hotness", () => {
  const report = classOf("class B { int x; int get() { return x; } } class T extends B { int x; }", "T");
  expect(report.fields).toMatchObject([{ name: "x", offset: 16, hotness: 0 }]);
  expect(report.layout.slots[1]).toMatchObject({ class: "B", name: "x", offset: 12, hotness: 1 });
});

test.each([
  ["import jdk.internal.vm.annotation.Contended;", "@Contended", 272],
  ["import jdk.internal.vm.annotation.*;", "@Contended", 272],
  ["", "@jdk.internal.vm.annotation.Contended", 272],
  ["import other.Contended; import jdk.internal.vm.annotation.*;", "@Contended", 16],
  ["", "@Contended", 16],
])("with %j, %s gives %i bytes", (imports, annotation, size) => {
  const source = `${imports} class T { ${annotation} int x; }`;
  expect(classOf(source, "T", { restrictContended: false })).toMatchObject({ size, layout: { wasted: 0 } });
  expect(classOf(source, "T").size).toBe(16);
});

test.each([
  ["class T extends Gone { int x; }", "T", /^Gone is in neither/],
  ["class B extends a.Gone {} class T extends B { int x; }", "T", /^a.Gone is in neither/],
  ["class T extends B { int x; } class B extends T {}", "T", /inherits from itself/],
  ["class T { class I implements Gone { int x; } }", "T$I", /keeps its outer instance/],
  ["class T extends Gone { class I { int x; void run() { inherited(); } } }", "T$I", /keeps its outer instance/],
])("the layout is not guessed in %s", (source, name, reason) => {
  const { size, layout, layoutUnknown, fields } = classOf(source, name);
  expect([size, layout, fields[0].offset]).toEqual([undefined, undefined, undefined]);
  expect(layoutUnknown).toMatch(reason);
});

test("a missing interface or field type changes nothing", () => {
  expect(classOf("class T implements Gone { Lost x; }", "T").size).toBe(16);
  expect(classOf("class T { class I implements Gone { int x; } }", "T$I", { jvm: "17" }).size).toBe(24);
});

test("an interface has no layout, and needs no excuse", () => {
  const { layout, layoutUnknown } = classOf("interface T {}", "T");
  expect([layout, layoutUnknown]).toEqual([undefined, undefined]);
});

test.each([
  ["return n;", ["header 0+12", "this$0 12+4", "x 16+4", "gap 20+4"]],
  ["return 0;", ["header 0+12", "x 12+4"]],
])("a superclass in another file keeps its outer instance only if it needs it: %s", (body, expected) => {
  const sources = {
    "A.java": `class A { int n; class Base { int get() { ${body} } } }`,
    "B.java": "class B extends A { class Heir extends Base { int x; } }",
  };
  expect(slots(classOf(sources, "B$Heir"))).toEqual(expected);
});
