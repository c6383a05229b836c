/** Judged by pushing probability through the original graph step by step, which shares nothing with the solver. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildChain } from "../../server/src/predict/chain/chain";
import { bypass, expectedVisits, type Transitions } from "../../server/src/odds/markov";
import { runs } from "./java-methods";

interface Graph {
  accesses: string[][];
  next: Transitions;
}

const node = fc.record({
  accesses: fc.constantFrom<string[]>([], [], ["a"], ["b"], ["a", "b"]),
  jumps: fc.array(fc.record({ to: fc.nat(), weight: fc.integer({ min: 1, max: 3 }) }), { maxLength: 2 }),
});

/** Each node leads to the next, so all are reached and the run ends. Jumps go anywhere but to the entry. */
const graphs: fc.Arbitrary<Graph> = fc.array(node, { minLength: 1, maxLength: 7 }).map((inner) => {
  const edges = inner.map(({ jumps }, index) => {
    const total = jumps.reduce((all, { weight }) => all + weight, 4);
    return {
      next: [index + 2, ...jumps.map(({ to }) => 1 + (to % (inner.length + 1)))],
      p: [4, ...jumps.map(({ weight }) => weight)].map((weight) => weight / total),
    };
  });
  return {
    accesses: [[], ...inner.map(({ accesses }) => accesses), []],
    next: [{ next: [1], p: [1] }, ...edges, { next: [], p: [] }],
  };
});

const NEGLIGIBLE = 1e-13;
const LONGEST = 5;

/** Calls `visit` for each step of each run. It returns what the run has read by then, or nothing to drop the run. */
function walk({ next }: Graph, visit: (node: number, read: string, p: number) => string | undefined): void {
  let front = new Map([["0 ", 1]]);
  while (front.size > 0) {
    const after = new Map<string, number>();
    for (const [key, p] of front) {
      const [at, before] = key.split(" ");
      const read = visit(Number(at), before, p);
      if (read === undefined || p < NEGLIGIBLE) continue;
      const edges = next[Number(at)];
      edges.next.forEach((to, edge) =>
        after.set(`${to} ${read}`, (after.get(`${to} ${read}`) ?? 0) + p * edges.p[edge]),
      );
    }
    front = after;
  }
}

/** The probability of each whole sequence of up to `LONGEST` accesses. */
function sequences(graph: Graph): Record<string, number> {
  const found: Record<string, number> = {};
  walk(graph, (at, before, p) => {
    const read = before + graph.accesses[at].join("");
    if (at === graph.next.length - 1) found[read] = (found[read] ?? 0) + p;
    return read.length <= LONGEST ? read : undefined;
  });
  return found;
}

function expectSameSequences(actual: Graph, original: Graph): void {
  const close = Object.entries(sequences(original)).map(([read, p]) => [read, expect.closeTo(p, 8)]);
  expect(sequences(actual)).toEqual(Object.fromEntries(close));
}

test("a self-loop of 0.5 with exits of 0.4 and 0.1 gives 0.8 and 0.2", () => {
  const graph = [
    { next: [1], p: [1] },
    { next: [1, 2, 3], p: [0.5, 0.4, 0.1] },
    { next: [3], p: [1] },
    { next: [], p: [] },
  ];
  expect(bypass(graph, [true, false, true, true])[0]).toMatchObject({ next: [2, 3], p: [0.8, 0.2] });
});

test("bypassing any of the empty nodes keeps the probability of every access sequence", () => {
  const withBypassed = graphs.chain((graph) => {
    const empty = [...graph.accesses.keys()].slice(1, -1).filter((index) => graph.accesses[index].length === 0);
    return fc.tuple(fc.constant(graph), fc.subarray(empty));
  });
  const property = fc.property(withBypassed, ([graph, bypassed]) => {
    const next = bypass(
      graph.next,
      graph.next.map((_, node) => !bypassed.includes(node)),
    );
    expect(next.flatMap((edges) => bypassed.filter((gone) => edges.next.includes(gone)))).toEqual([]);
    expectSameSequences({ ...graph, next }, graph);
  });
  fc.assert(property, runs(200));
});

test("so does building the chain, which merges too", () => {
  const property = fc.property(graphs, (graph) => {
    const { states } = buildChain(graph.accesses, graph.next, expectedVisits(graph.next));
    const next = states.map((state) => ({ next: state.next.map(({ to }) => to), p: state.next.map(({ p }) => p) }));
    expectSameSequences({ accesses: states.map(({ accesses }) => accesses), next }, graph);
  });
  fc.assert(property, runs(200));
});

test("expected visits are what all runs add up to", () => {
  const property = fc.property(graphs, (graph) => {
    const visits = graph.next.map(() => 0);
    walk(graph, (at, _, p) => ((visits[at] += p), ""));
    expect(expectedVisits(graph.next)).toEqual(visits.map((count) => expect.closeTo(count, 6)));
  });
  fc.assert(property, runs(100));
});
