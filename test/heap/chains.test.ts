import { expect, test } from "vitest";
import { SESSIONS } from "../advice/support";
import { project } from "../cli/run";
import { writeDump } from "./hprof";

const SOURCE = `interface Shape { Object get(); }
class Round implements Shape { Object radius; public Object get() { return radius; } }
class Square implements Shape { Object side; public Object get() { return side; } }
class Node {
  Node next; Shape shape; Object note;
  int length() { int count = 0; for (Node each = this; each != null; each = each.next) count++; return count; }
  Node find(int id) { for (Node each = this; each != null; each = each.next) if (each.hashCode() == id) return each; return null; }
  Object noted() { return note != null ? next : null; }
  Object hinted() {
    // oopredict: likely
    if (note != null) return next;
    return null;
  }
  Object measure() { return shape.get(); }
}`;

/** Two lists of 200. A tenth of the nodes have a note, and a quarter are square. */
const DUMP = writeDump({
  classes: [{ name: "Node", references: ["next", "shape", "note"] }, { name: "Round" }, { name: "Square" }],
  objects: [
    ...Array.from({ length: 400 }, (_, at) => ({
      class: "Node",
      references: [at % 200 === 199 ? null : at + 1, at % 4 === 0 ? 401 : 400, at % 10 === 0 ? 400 : null],
    })),
    ...["Round", "Square"].map((name) => ({ class: name, references: [] })),
  ],
});

test("a heap gives chains the lengths of walks, the odds of null and the classes of receivers", () => {
  const { stdout } = project({ "Node.java": SOURCE, "a.hprof": DUMP }).run(
    "analyze",
    ".",
    "--format",
    "json",
    "--profile",
    "a.hprof",
  );
  const { methods } = JSON.parse(stdout);
  const methodOf = (name) => methods.find((each) => each.name === name);
  const loads = (name, field) =>
    methodOf(name).states.reduce(
      (sum, { accesses, visits }) => sum + visits * accesses.filter((each) => each.field === field).length,
      0,
    );
  expect(loads("length", "next")).toBeCloseTo(200, 0);
  expect(loads("find", "next")).toBeCloseTo(100, 0);
  // Against 100 objects, the static odds count as two.
  expect(loads("noted", "next")).toBeGreaterThan(10 / 102);
  expect(loads("noted", "next")).toBeLessThan(12 / 102);
  expect(methodOf("noted").conditions).toMatchObject([{ reason: "going by the heap" }]);
  expect(loads("hinted", "next")).toBeGreaterThan(0.5);
  expect([loads("measure", "radius"), loads("measure", "side")]).toEqual([expect.closeTo(0.75), expect.closeTo(0.25)]);
});

test.each([
  [5000, ["inline-object"]],
  [20, []],
])("a heap with %i objects settles a lead", (count, rules) => {
  const histogram = ` num  #instances  #bytes  class name\n 1: ${count} ${16 * count} Sessions$Session\nTotal ${count} ${16 * count}\n`;
  const { stdout } = project({ "Sessions.java": SESSIONS, a: histogram }).run(
    "analyze",
    ".",
    "--format",
    "json",
    "--profile",
    "a",
  );
  expect(JSON.parse(stdout)).toMatchObject({ findings: rules.map((rule) => ({ rule })), leads: [] });
});
