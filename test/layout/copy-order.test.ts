/** Hot fields and copy trees, by hand. With the paper's model every method runs once. */
import { expect, test } from "vitest";
import { analyzeSources } from "../../server/tools/support/analyze";

const classOf = (source, name = "T") =>
  analyzeSources(source, { model: "paper" }).classes.find((each) => each.name === name);
const paths = (nodes) =>
  nodes.flatMap((node) => [
    `${node.field}:${node.class}`,
    ...paths(node.children).map((path) => `${node.field}.${path}`),
  ]);

test("a field scores once in a method, and only references count", () => {
  const report = classOf(`class T { Object a, b, c; int n;
    void one() { a = a; a = a; a = a; n++; }
    void two() { b = c; n++; }
    void three() { b = c; n++; }
    void four() { c = null; n++; } }`);
  expect(report.hotFields).toEqual(["c", "b"]);
});

test("a field that is touched in under 2% of a method's busiest block's runs is not hot", () => {
  const withTrips = (trips) =>
    classOf(`class T { Object before, inside;
    void run(int n) { before = null;\n// oopredict: trips ${trips}\nwhile (n-- > 0) inside = null; } }`);
  expect(withTrips(40).hotFields).toEqual(["inside", "before"]);
  expect(withTrips(60).hotFields).toEqual(["inside"]);
});

test("a busy method outweighs a few idle ones", () => {
  const report = classOf(`class T { Object busy, idle;
    void run(int n) {\n// oopredict: trips 20\nwhile (n-- > 0) busy = null; }
    ${[1, 2, 3, 4, 5].map((each) => `void set${each}() { idle = null; }`).join(" ")} }`);
  expect(report.hotFields).toEqual(["busy", "idle"]);
});

test("the tree is three deep, and a chase past it leaves", () => {
  const { copyOrder } = classOf("class T { T next; Object far() { return next.next.next.next; } }");
  expect(paths(copyOrder.tree)).toEqual(["next:T", "next.next:T", "next.next.next:T"]);
  // Of 4 reads, 3 go on: 1, 3/4 and 9/16 are inside, and 27/64 leave.
  expect(copyOrder.chasesInside).toBeCloseTo((64 + 48 + 36) / (64 + 48 + 36 + 27));
});

test("a chase through a third field leaves", () => {
  const { copyOrder } = classOf(`class T { String a, b, c;
    Object one() { return a + b + c; }
    Object two() { return a + b; } }`);
  expect(copyOrder.tree).toMatchObject([
    { field: "a", share: 0.4 },
    { field: "b", share: 0.4 },
  ]);
  expect(copyOrder.chasesInside).toBeCloseTo(0.8);
});

test("chases go on through getters and calls, into the class that a field holds", () => {
  const { copyOrder } = classOf(`interface Shape { Object corner(); }
    class Box implements Shape { String corner; public Object corner() { return corner; } }
    class T { private Shape shape = new Box(); Shape shape() { return shape; } Object run() { return shape().corner(); } }`);
  expect(paths(copyOrder.tree)).toEqual(["shape:Box", "shape.corner:java.lang.String"]);
  expect(copyOrder.tree[0]).toMatchObject({ share: 0.5, children: [{ share: 0.5 }] });
});

test("a class with no reference in use has no tree", () => {
  expect(classOf("class T { int n; Object unused; void run() { n++; } }")).toMatchObject({
    hotFields: [],
    copyOrder: undefined,
  });
});
