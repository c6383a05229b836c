import { expect, test } from "vitest";
import { MACHINES } from "../../server/src/protocol/simulation";
import { Copier } from "../../server/src/simulate/copy-orders";
import { measuredHotSlots, OrderReplayer, predictedHotSlots } from "../../server/src/simulate/orders";
import { Replayer } from "../../server/src/simulate/replayer";
import { recordedShapes } from "../../server/src/simulate/shapes";
import { graphOf, type, windowOf } from "./support";

/** A full tree of 24-byte nodes, in which node n has the children 2n and 2n + 1. */
function tree(count: number) {
  const child = (node: number) => (node <= count ? node : 0);
  return graphOf(
    [type("Node", "left right")],
    Array.from({ length: count }, (_, at) => [0, child(2 * at + 2), child(2 * at + 3)]),
  );
}
const copierOf = (graph, roots = [1]) => new Copier(graph, recordedShapes(graph), roots);
const text = (order: Uint32Array) => order.join(" ");

test("breadth-first goes level by level, and depth-first down the first field", () => {
  expect(text(copierOf(tree(15)).breadthFirst())).toBe("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
  expect(text(copierOf(tree(15)).depthFirst())).toBe("1 2 4 8 9 5 10 11 3 6 12 13 7 14 15");
});

test("hierarchical scans the block that it copies into before older ones", () => {
  // Blocks of three nodes: 1 2 3 | 4 8 9 | 5 10 11 | 6 12 13 | 7 14 15.
  expect(text(copierOf(tree(15)).hierarchical(72))).toBe("1 2 3 4 8 9 5 10 11 6 12 13 7 14 15");
});

test("hot fields' targets are copied at once, three levels deep, and all else breadth-first", () => {
  // From the root: 3, 7 and 15. Scanning 1 then finds 2, which brings 5, 11 and 23. Scanning 3 finds 6.
  expect(text(copierOf(tree(31)).breadthFirst([[1]]))).toMatch(/^1 3 7 15 2 5 11 23 6 13 27 14 29 30 31 4 9 19 /);
});

test("each order copies a shared object once, goes through arrays and cycles, and leaves out garbage", () => {
  const graph = graphOf(
    [type("Node", "next"), type("Node[]")],
    [
      [1, 5, 3, 2, 3, 2],
      [0, 4],
      [0, 4],
      [0, 1],
      [0, 1],
    ],
  );
  const copier = copierOf(graph);
  expect(
    [copier.breadthFirst, copier.depthFirst, copier.hierarchical].map((order) => text(order.call(copier))),
  ).toEqual(["1 2 3 4", "1 2 4 3", "1 2 3 4"]);
});

test("fields are scanned in the order of their offsets, also where a dump lists them backwards", () => {
  const types = [type("Node", "right left"), type("java.lang.String", "hash:int value")];
  expect(
    text(
      copierOf(
        graphOf(types, [
          [0, 3, 2],
          [0, 0, 0],
          [0, 0, 0],
        ]),
      ).depthFirst(),
    ),
  ).toBe("1 2 3");
});

test("a window is replayed where each order puts its objects", () => {
  // It reads the path 1, 3, 7 … 1023, whose nodes lie a page apart.
  const path = Array.from({ length: 10 }, (_, depth) => [2 ** (depth + 1) - 1, "right"]);
  const replayer = new Replayer(
    windowOf(tree(1023), (node) => 4096 * node, path),
    MACHINES.default,
  );
  expect(measuredHotSlots(replayer)).toEqual([[1]]);
  expect(predictedHotSlots(replayer.graph.types, new Map([["Node", ["right", "left"]]]))).toEqual([[1, 0]]);
  const ordered = new OrderReplayer(replayer);
  expect(ordered.total("recorded", new Map()).misses).toBe(10);
  // Node n has its field in line (24n - 8) / 64: 0, 1, 2, 5, 11, 23 and so on.
  expect(ordered.total("breadth-first", new Map())).toMatchObject({ misses: 7, streamed: 3 });
  expect(ordered.total("hot-field-predicted", new Map([["Node", ["right"]]]))).toEqual(
    ordered.total("hot-field", new Map()),
  );
});
