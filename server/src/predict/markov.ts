/** Absorbing Markov chains, solved exactly by taking out one node after another. The first node is the start, the last the end. */
import { LimitExceeded, LIMITS } from "../protocol/limits";

/** For each node, the probability of each successor. */
export type Transitions = Map<number, number>[];

/** A long row of unlikely steps must not round to an impossible one. */
const LEAST_PROBABILITY = 1e-300;

export interface Bypassed {
  node: number;
  /** Its edges in and out at the time. `outgoing` has its self-loop shared out. */
  incoming: [from: number, p: number][];
  outgoing: Map<number, number>;
  /** One minus its self-loop. */
  leave: number;
}

/** Takes nodes out, in the order given, and keeps the probability of every sequence of the others. */
export function bypass(original: Transitions, nodes: Iterable<number>): { next: Transitions; steps: Bypassed[] } {
  const next = original.map((edges) => new Map(edges));
  const previous = next.map(() => new Set<number>());
  let edgeCount = 0;
  next.forEach((edges, from) => {
    for (const to of edges.keys()) previous[to].add(from);
    edgeCount += edges.size;
  });

  const steps: Bypassed[] = [];
  for (const node of nodes) {
    const outgoing = next[node];
    edgeCount -= outgoing.size;
    let leave = 1;
    if (outgoing.delete(node)) {
      previous[node].delete(node);
      // Adding up the ways out is exact where 1 - self would cancel.
      leave = 0;
      for (const p of outgoing.values()) leave += p;
      for (const [to, p] of outgoing) outgoing.set(to, p / leave);
    }
    const incoming: Bypassed["incoming"] = [];
    for (const to of outgoing.keys()) previous[to].delete(node);
    for (const from of previous[node]) {
      const edges = next[from];
      const p = edges.get(node)!;
      incoming.push([from, p]);
      edgeCount -= edges.size;
      edges.delete(node);
      for (const [to, onward] of outgoing) {
        edges.set(to, Math.min(1, Math.max(LEAST_PROBABILITY, (edges.get(to) ?? 0) + p * onward)));
        previous[to].add(from);
      }
      edgeCount += edges.size;
      if (edgeCount > LIMITS.edges) throw new LimitExceeded("edges", "edges in its chain");
    }
    next[node] = new Map();
    steps.push({ node, incoming, outgoing, leave });
  }
  return { next, steps };
}

/** The nodes that an edge leads back to. In reverse postorder, those are the loop headers. */
export function loopHeaders(next: Transitions): Set<number> {
  const headers = new Set<number>();
  next.forEach((edges, from) => {
    for (const to of edges.keys()) if (to <= from) headers.add(to);
  });
  return headers;
}

/** Deep nests of loops could otherwise overflow. */
const MOST_VISITS = 1e100;

/** How often each node is expected to be visited in one run. */
export function expectedVisits(next: Transitions): number[] {
  const visits = next.map(() => 0);
  visits[0] = 1;
  const headers = loopHeaders(next);
  if (headers.size === 0) {
    next.forEach((edges, from) => edges.forEach((p, to) => (visits[to] += visits[from] * p)));
    return visits;
  }
  // With the headers left for last, inner ones first, no node ever has many edges in.
  const order = [...next.keys()].filter((node) => node > 0 && node < next.length - 1 && !headers.has(node));
  const { steps } = bypass(next, [...order, ...[...headers].sort((a, b) => b - a)]);
  for (const { node, incoming, leave } of steps.reverse()) {
    const arrivals = incoming.reduce((sum, [from, p]) => sum + visits[from] * p, 0);
    visits[node] = Math.min(MOST_VISITS, arrivals / leave);
  }
  visits[next.length - 1] = 1;
  return visits;
}

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}
