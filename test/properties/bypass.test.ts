/** Judged by pushing probability through the original graph step by step, which shares nothing with the solver. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildChain } from "../../server/src/predict/chain/chain";
import { bypass, expectedVisits, type Transitions } from "../../server/src/predict/markov";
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
    const next = new Map([[index + 2, 4 / total]]);
    for (const { to, weight } of jumps) {
      const target = 1 + (to % (inner.length + 1));
      next.set(target, (next.get(target) ?? 0) + weight / total);
    }
    return next;
  });
  return {
    accesses: [[], ...inner.map(({ accesses }) => accesses), []],
    next: [new Map([[1, 1]]), ...edges, new Map()],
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
      for (const [to, q] of next[Number(at)]) after.set(`${to} ${read}`, (after.get(`${to} ${read}`) ?? 0) + p * q);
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
  const rows: Record<number, number>[] = [{ 1: 1 }, { 1: 0.5, 2: 0.4, 3: 0.1 }, { 3: 1 }, {}];
  const next = rows.map((row) => new Map(Object.entries(row).map(([to, p]) => [Number(to), p])));
  expect(Object.fromEntries(bypass(next, [1]).next[0])).toEqual({ 2: 0.8, 3: 0.2 });
});

test("bypassing empty nodes, in any order, keeps the probability of every access sequence", () => {
  const withOrder = graphs.chain((graph) => {
    const empty = [...graph.accesses.keys()].slice(1, -1).filter((index) => graph.accesses[index].length === 0);
    return fc.tuple(fc.constant(graph), fc.shuffledSubarray(empty));
  });
  const property = fc.property(withOrder, ([graph, order]) => {
    const { next } = bypass(graph.next, order);
    expect(next.flatMap((edges) => order.filter((gone) => edges.has(gone)))).toEqual([]);
    expectSameSequences({ ...graph, next }, graph);
  });
  fc.assert(property, runs(200));
});

test("so does building the chain, which merges too", () => {
  const property = fc.property(graphs, (graph) => {
    const { states } = buildChain(graph.accesses, graph.next, expectedVisits(graph.next));
    const next = states.map((state) => new Map(state.next.map(({ to, p }) => [to, p])));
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
