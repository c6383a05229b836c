/**
 * Absorbing Markov chains, solved exactly by Gaussian elimination. The first node is the start and the last the end.
 * Any order of the others gives the same result. In reverse postorder the work is about linear.
 */
import { LimitExceeded, LIMITS } from "../protocol/limits";

/** A node's successors, and the probability of each. */
export interface Edges {
  next: number[];
  p: number[];
}

export type Transitions = readonly Edges[];

/** A long row of unlikely steps must not round to an impossible one. */
const MIN_PROBABILITY = 1e-300;
/** Deep nests of loops could otherwise overflow. */
const MAX_VISITS = 1e100;
/** The bypassed nodes' rows may hold this many times the edges that a chain may have. */
const WORKING_ROOM = 10;

interface Row extends Edges {
  /** The last node in it that is still to be taken out, or -1. */
  pending: number;
}

/** Adds up rows. Between uses all its weights are 0. */
class RowSum {
  private readonly weights: number[];
  private nodes: number[] = [];
  private entries = 0;

  constructor(private readonly isKept: readonly boolean[]) {
    this.weights = new Array<number>(isKept.length).fill(0);
  }

  add(node: number, p: number): void {
    if (this.weights[node] === 0) this.nodes.push(node);
    this.weights[node] += Math.max(MIN_PROBABILITY, p);
  }

  addRow({ next, p }: Edges, factor: number): void {
    for (let at = 0; at < next.length; at++) this.add(next[at], factor * p[at]);
  }

  /** Returns its weight. */
  remove(node: number): number {
    const weight = this.weights[node];
    this.weights[node] = 0;
    this.nodes.splice(this.nodes.indexOf(node), 1);
    return weight;
  }

  pending(): number {
    let last = -1;
    for (const node of this.nodes) if (node > last && !this.isKept[node]) last = node;
    return last;
  }

  total(): number {
    return this.nodes.reduce((sum, node) => sum + this.weights[node], 0);
  }

  take(divisor: number, pending: number): Row {
    const { nodes: next, weights } = this;
    if ((this.entries += next.length) > WORKING_ROOM * LIMITS.edges) throw tooManyEdges();
    const p: number[] = [];
    for (const node of next) {
      p.push(Math.min(1, weights[node] / divisor));
      weights[node] = 0;
    }
    this.nodes = [];
    return { next, p, pending };
  }
}

function tooManyEdges(): LimitExceeded {
  return new LimitExceeded("edges", "edges in its chain");
}

interface Eliminated {
  /** Where each node leads once the later ones are taken out. */
  rows: Row[];
  /** One minus each node's self-loop by then. */
  leave: number[];
  /** Ways to a node by a later one, which only a loop with several entries has. Last `from` first. */
  detours: { from: number; to: number; p: number }[];
}

/** Takes out the nodes that are not kept, from the last to the first. */
function eliminate(graph: Transitions, isKept: readonly boolean[], sum: RowSum): Eliminated {
  const rows = new Array<Row>(graph.length);
  const leave = new Array<number>(graph.length).fill(1);
  const detours: Eliminated["detours"] = [];
  for (let node = graph.length - 1; node >= 0; node--) {
    const { next, p } = graph[node];
    // Most nodes only pass on, and share their successors' row.
    let shared = next.length > 0 ? rows[next[0]] : undefined;
    for (const to of next) if (to <= node || isKept[to] || rows[to] !== shared) shared = undefined;
    if (shared && shared.pending < node) {
      rows[node] = shared;
      continue;
    }
    for (let at = 0; at < next.length; at++) {
      if (next[at] > node && !isKept[next[at]]) sum.addRow(rows[next[at]], p[at]);
      else sum.add(next[at], p[at]);
    }
    let pending = sum.pending();
    for (; pending >= node; pending = sum.pending()) {
      const weight = sum.remove(pending);
      // Adding up the ways out is exact where 1 - self would cancel.
      if (pending === node) leave[node] = sum.total();
      else {
        detours.push({ from: node, to: pending, p: weight });
        sum.addRow(rows[pending], weight);
      }
    }
    rows[node] = sum.take(leave[node], pending);
  }
  return { rows, leave, detours };
}

/**
 * For every node, kept or not, the chances of the kept node that a run reaches next. So the kept nodes' rows are a
 * graph in which every sequence of them is as likely as before. Nodes may share a row.
 */
export function bypass(graph: Transitions, isKept: readonly boolean[]): Transitions {
  const sum = new RowSum(isKept);
  const { rows } = eliminate(graph, isKept, sum);
  let edges = 0;
  for (let node = 0; node < rows.length; node++) {
    const row = rows[node];
    if (row.pending >= 0) {
      row.next.forEach((to, at) => (isKept[to] ? sum.add(to, row.p[at]) : sum.addRow(rows[to], row.p[at])));
      Object.assign(row, sum.take(1, -1));
    }
    if (isKept[node] && (edges += row.next.length) > LIMITS.edges) throw tooManyEdges();
  }
  return rows;
}

/** Whether an edge leads back to each node. In reverse postorder, those are the loop headers. */
export function loopHeaders(graph: Transitions): boolean[] {
  const isHeader = new Array<boolean>(graph.length).fill(false);
  for (let from = 0; from < graph.length; from++) for (const to of graph[from].next) isHeader[to] ||= to <= from;
  return isHeader;
}

/** How often each node is expected to be visited in one run. */
export function expectedVisits(graph: Transitions): number[] {
  const visits = new Array<number>(graph.length).fill(0);
  const isEnd = graph.map((_, node) => node === graph.length - 1);
  const loops = loopHeaders(graph).includes(true) ? eliminate(graph, isEnd, new RowSum(isEnd)) : undefined;
  visits[0] = 1;
  for (let from = 0; from < graph.length; from++) {
    const { next, p } = graph[from];
    if (loops) visits[from] = Math.min(MAX_VISITS, visits[from] / loops.leave[from]);
    for (let at = 0; at < next.length; at++) if (next[at] > from) visits[next[at]] += visits[from] * p[at];
    while (loops?.detours.at(-1)?.from === from) {
      const detour = loops.detours.pop()!;
      visits[detour.to] += visits[from] * detour.p;
    }
  }
  if (loops) visits[graph.length - 1] = 1;
  return visits;
}

/** Two edges to one node become one. */
export function addEdge({ next, p }: Edges, to: number, chance: number): void {
  const at = next.indexOf(to);
  if (at >= 0) p[at] += chance;
  else p[next.push(to) - 1] = chance;
}

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}
