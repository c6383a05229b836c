/** Objects and cache lines, by hand. Two words that are d apart lie in different lines in d of 8 placements. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOfAny } from "../../server/src/locality/footprint/chance";
import { expectedVisits } from "../../server/src/odds/markov";
import { analyzeSources } from "../../server/tools/support/analyze";

// `w0` is at offset 16, and each further one 8 bytes on. `next` is at 12.
const NODE = `class Node { Node next; long w0, w1, w2, w3, w4, w5, w6, w7, w8, w9; long first() { return w0; } }`;

function footprint(body, settings = {}) {
  const all = /\ball\b/.test(body) ? "Node[]" : "Object";
  const source = `${NODE} class T { Node head; void run(Node a, Node b, ${all} all, boolean c, boolean d) {\n${body}\n} }`;
  const { methods, problems } = analyzeSources(source, settings);
  expect(problems).toEqual([]);
  return methods.find(({ name }) => name === "run").footprint;
}

test.each([
  ["nothing", "", 0, 0],
  ["one field twice", "a.w0++; a.w0++;", 1, 1],
  ["near fields", "a.w0++; a.w2++;", 1, 1 + 2 / 8],
  ["far fields", "a.w0++; a.w9++;", 1, 2],
  ["far fields and one between", "a.w0++; a.w4++; a.w9++;", 1, 1 + 9 / 8],
  ["two parameters", "a.w0++; b.w0++;", 2, 2],
  ["a path that is loaded twice", "head.w0++; head.w1++;", 2, 2 + 1 / 8],
  ["a longer path", "head.next.w0++;", 3, 3],
  ["a new object", "Node n = new Node(); n.w0 = 1; n.w1 = 2;", 1, 1 + 1 / 8],
  ["a callee that reads only a primitive", "a.first(); a.w1++; b.first();", 2, 2 + 1 / 8],
  ["a branch", "// oopredict: 0.25\nif (c) { a.w0++; a.w1++; }", 0.25, 0.25 * (1 + 1 / 8)],
  ["both sides of a branch", "// oopredict: 0.25\nif (c) a.w0++; else a.first();", 1, 1],
  ["two branches", "// oopredict: 0.5\nif (c) a.w0++;\n// oopredict: 0.5\nif (d) a.w0++;", 0.75, 0.75],
  ["one of two objects", "Node n = a;\n// oopredict: 0.5\nif (c) n = b;\nn.w0++;", 1, 1],
  // The loop is left with a chance of 1 in 10 at each test.
  ["one object in a loop", "// oopredict: trips 9\nwhile (a.hashCode() > 0) a.w0++;", 0.9, 0.9],
  ["an array's elements", "// oopredict: trips 9\nfor (Node n : all) { n.w0++; n.w1++; }", 9.9, 0.9 + 9 * (1 + 1 / 8)],
  ["a walk", "// oopredict: trips 9\nfor (Node n = head; n != null; n = n.next) n.w0++;", 10, 1 + 9 * (1 + 1 / 8)],
])("%s", (_, body, objects, cacheLines) => {
  expect(footprint(body)).toMatchObject({
    objects: expect.closeTo(objects, 2),
    cacheLines: expect.closeTo(cacheLines, 1.8),
  });
});

test.each([
  ["a library with no model", "new java.util.WeakHashMap<Node, Node>().get(a);", true],
  ["a static one", "String.valueOf(a);", true],
  ["one in a callee that accesses nothing", "new Object() { void log() { System.gc(); } }.log();", true],
  ["a call that is not resolved", "gone(a);", true],
  ["one element", "all[0] = b;", undefined],
  ["many elements", "for (int i = 0; i < 9; i++) all[i] = b;", true],
  ["arithmetic in the JDK", "Math.max(Integer.bitCount(1), 2);", undefined],
  ["an exception", "if (c) throw new IllegalStateException();", undefined],
  ["a call into the sources", "b.first(); new Node();", undefined],
])("is it a lower bound with %s?", (_, call, atLeast) => {
  expect(footprint(`a.w0++; ${call}`).atLeast).toBe(atLeast);
});

test("it is a lower bound where calls are not followed", () => {
  expect(footprint("a.w0++; b.first();", { depth: 0 })).toEqual({ objects: 1, cacheLines: 1, atLeast: true });
  expect(footprint("a.w0++;", { depth: 0 })).toEqual({ objects: 1, cacheLines: 1 });
});

test("it covers all fields, whichever the chain shows", () => {
  const body = "head.first(); a.w0++;";
  expect(footprint(body, { fields: "all" })).toEqual(footprint(body));
});

test("a call that is left out or an unknown layout makes it a lower bound", () => {
  expect(footprint("a.w0++; if (c) run(b, a, all, d, c);").atLeast).toBe(true);
  const { methods } = analyzeSources("class T extends Gone { long x, y; long sum() { return x + y; } }");
  expect(methods.find(({ name }) => name === "sum").footprint).toEqual({ objects: 1, cacheLines: 1, atLeast: true });
});

test("the chance of a touch in nested loops is that of the solved chain", () => {
  const chance = fc.double({ min: 0.05, max: 0.95, noNaN: true });
  const property = fc.property(
    chance,
    chance,
    chance,
    fc.subarray([1, 2, 3, 4, 5]),
    (outer, inner, branch, touching) => {
      const edges = [
        { 1: 1 },
        { 2: outer, 6: 1 - outer },
        { 3: inner, 5: 1 - inner },
        { 2: branch, 4: 1 - branch },
        { 2: 0.5, 6: 0.5 },
        { 1: 1 },
        {},
      ];
      const nodes = edges.map((each) => ({ next: Object.keys(each).map(Number), p: Object.values(each) }));
      // A run ends at its first touch, so the visits to the touching nodes add up to the chance.
      const stopped = nodes.map((node, at) => (touching.includes(at) ? { next: [6], p: [1] } : node));
      const visits = expectedVisits(stopped);
      const expected = touching.reduce((sum, at) => sum + visits[at], 0);
      expect(chanceOfAny(nodes, new Map(touching.map((at) => [at, 1])))).toBeCloseTo(expected, 6);
    },
  );
  fc.assert(property, { seed: 1 });
});
