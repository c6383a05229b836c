import fc from "fast-check";
import { expect, test } from "vitest";
import { idsAtCursor } from "../../webview/src/chain/marks";
import { chainShape as shapeOf, drawChain as draw, MAX_ROWS } from "../../webview/src/chain/elements";
import { foldChain } from "../../webview/src/chain/fold";
import { thinChain } from "../../webview/src/chain/thin";
import { MAX_DETAIL } from "../../webview/src/graph/drawing";
import { measure, methodOf, overlaps } from "./reports";

const folded = (method) => foldChain(method, new Set());
const drawChain = (method) => draw(folded(method), measure);
const chainShape = (method) => shapeOf(folded(method));

const walk = () =>
  methodOf(
    [
      ["", { 1: 1 }],
      ["head", { 2: 0.8, 3: 0.196, 4: 0.004 }],
      ["next", { 2: 0.9, 3: 0.1 }],
      ["size size=", { 4: 1 }],
      ["", {}],
    ],
    [0, 1, 2, 3, 4],
  );

const having = ({ elements }, name) => elements.filter(({ classes }) => classes.includes(name));
const labels = (elements) => elements.map(({ data }) => data.label);
const edgeIds = (elements) => elements.filter(({ data }) => data.source).map(({ data }) => data.id);

test("reads and writes are rows of different kinds", () => {
  const drawing = drawChain(walk());
  expect(labels(having(drawing, "read"))).toEqual(["this.head", "this.next", "this.size"]);
  expect(labels(having(drawing, "write"))).toEqual(["this.size="]);
  expect(labels(having(drawing, "terminal"))).toEqual(["entry", "exit"]);
  expect(drawing.omitted).toBeUndefined();
});

test("the likeliest path stands out, and a rare edge is faint and has no label", () => {
  const drawing = drawChain(walk());
  expect(edgeIds(having(drawing, "likeliest")).sort()).toEqual(["e0-1", "e1-2", "e2-2", "e2-3", "e3-4"]);
  expect(edgeIds(having(drawing, "rare"))).toEqual(["e1-4"]);
  expect(labels(having(drawing, "odds")).sort()).toEqual(["10%", "100%", "100%", "20%", "80%", "90%"]);
});

test("the likeliest path takes in both sides of a fork in its loop, but no way around the loop", () => {
  const method = methodOf(
    [
      ["", { 1: 0.6, 4: 0.4 }],
      ["key", { 2: 0.5, 3: 0.5 }],
      ["left", { 1: 0.9, 4: 0.1 }],
      ["right", { 1: 0.9, 4: 0.1 }],
      ["", {}],
    ],
    [0, 1, 2, 3, 4],
  );
  const likeliest = edgeIds(having(drawChain(method), "likeliest"));
  expect(likeliest.sort()).toEqual(["e0-1", "e1-2", "e1-3", "e2-1", "e2-4", "e3-1"]);
});

test("the likeliest path takes no rare step from one alternative of a loop to the next", () => {
  const method = methodOf(
    [
      ["", { 1: 1 }],
      ["table", { 2: 0.7, 3: 0.1, 4: 0.2 }],
      ["bin", { 1: 0.35, 3: 0.05, 4: 0.6 }],
      ["moved", { 1: 0.97, 5: 0.03 }],
      ["count", { 5: 1 }],
      ["", {}],
    ],
    [0, 1, 2, 3, 5],
  );
  const likeliest = edgeIds(having(drawChain(method), "likeliest"));
  expect(likeliest.sort()).toEqual(["e0-1", "e1-2", "e2-1", "e2-4", "e4-5"]);
});

test("the likeliest path goes through a likelier box than the hover's chain does", () => {
  const method = methodOf(
    [
      ["", { 1: 0.6, 2: 0.4 }],
      ["read", { 3: 1 }],
      ["stack", { 3: 1 }],
      ["", {}],
    ],
    [0, 2, 3],
  );
  expect(edgeIds(having(drawChain(method), "likeliest")).sort()).toEqual(["e0-1", "e1-3"]);
});

test("a long state is cut, and says by how much", () => {
  const method = methodOf([
    ["", { 1: 1 }],
    ["a ".repeat(MAX_ROWS + 8), { 2: 1 }],
    ["", {}],
  ]);
  const rows = labels(having(drawChain(method), "access"));
  expect(rows).toHaveLength(MAX_ROWS);
  expect(rows.at(-1)).toBe("… 9 more");
});

test("an endless loop has no exit, and hides nothing", () => {
  const drawing = drawChain(
    methodOf([
      ["", { 1: 1 }],
      ["next", { 1: 1 }],
      ["", {}],
    ]),
  );
  expect(labels(having(drawing, "terminal"))).toEqual(["entry"]);
  expect(drawing.omitted).toBeUndefined();
});

test("the shape ignores where the code is, but not its odds", () => {
  const moved = walk();
  moved.states[1].accesses[0].line += 5;
  expect(chainShape(moved)).toBe(chainShape(walk()));
  moved.states[2].next[0].p = 0.5;
  expect(chainShape(moved)).not.toBe(chainShape(walk()));
});

test("the cursor marks the nearest access on its line", () => {
  expect(idsAtCursor(folded(walk()), "A.java", { line: 3, column: 22 })).toEqual(["s3", "s3r1"]);
  expect(idsAtCursor(folded(walk()), "A.java", { line: 3, column: 1 })).toEqual(["s3", "s3r0"]);
  expect(idsAtCursor(folded(walk()), "A.java", { line: 9, column: 10 })).toEqual([]);
});

test("a huge dense chain is thinned around its likeliest path, and counts what is hidden", () => {
  const size = 300;
  const onward = (from) =>
    Object.fromEntries(Array.from({ length: size - from }, (_, i) => [from + i + 1, 1 / (size - from)]));
  const method = methodOf(
    Array.from({ length: size + 1 }, (_, state) => ["a", onward(state)]),
    [0, 7, size],
  );
  const { states, edges, hiddenEdges } = thinChain(folded(method), 0);
  expect(states).toHaveLength(12);
  // At most one way in and one way out for each.
  expect(edges.length).toBeLessThanOrEqual(2 * 12);
  expect(edges.filter(({ isLikeliest }) => isLikeliest)).toHaveLength(2);
  expect(edges.length + hiddenEdges).toBe((size * (size + 1)) / 2);
  expect(drawChain(method).omitted).toBe(
    `289 states and ${(45_150 - edges.length).toLocaleString("en-US")} edges hidden`,
  );
  expect(thinChain(folded(method), MAX_DETAIL).hiddenStates).toBe(0);
});

test("no two boxes or labels overlap", () => {
  const state = fc.tuple(fc.constantFrom("a", "aLongFieldName b=", "a b c d e"), fc.array(fc.nat(), { maxLength: 3 }));
  const chains = fc.array(state, { minLength: 1, maxLength: 25 }).map((states) => {
    const inner = states.map(([fields, jumps], index) => {
      const targets = [...new Set([index + 2, ...jumps.map((jump) => 1 + (jump % (states.length + 1)))])];
      return [fields, Object.fromEntries(targets.map((to) => [to, 1 / targets.length]))];
    });
    return methodOf([["", { 1: 1 }], ...inner, ["", {}]]);
  });
  const isApart = (method) => {
    const drawing = drawChain(method);
    const boxes = ["state", "terminal", "odds"].flatMap((name) => having(drawing, name));
    expect(overlaps(boxes.map(({ data, position }) => ({ ...data, ...position })))).toEqual([]);
  };
  fc.assert(fc.property(chains, isApart), { seed: 1, numRuns: 60 });
});
