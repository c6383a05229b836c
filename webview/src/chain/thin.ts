/** Chooses the part of a chain that can be drawn readably, and laid out at once. */
import type { MethodReport } from "../../../server/src/protocol/report";

export const MAX_STATES = 120;
/** Edges beyond one way in and one way out of each state are added while the total is below this. */
export const EDGE_BUDGET = 60;
export const RARE = 0.01;

export interface Edge {
  from: number;
  to: number;
  p: number;
  /** How often one call is expected to take it. */
  flow: number;
  isLikeliest: boolean;
}

export interface ThinChain {
  states: number[];
  edges: Edge[];
  hiddenStates: number;
  hiddenEdges: number;
}

function edgesByFlow({ states, paths }: MethodReport): Edge[] {
  const path = paths.at(0)?.states ?? [];
  const steps = new Set(path.slice(1).map((to, index) => `${path[index]}>${to}`));
  return states
    .flatMap(({ next, visits }, from) =>
      next.map(({ to, p }) => ({ from, to, p, flow: visits * p, isLikeliest: steps.has(`${from}>${to}`) })),
    )
    .sort((a, b) => Number(b.isLikeliest) - Number(a.isLikeliest) || b.flow - a.flow);
}

export function thinChain(method: MethodReport): ThinChain {
  const edges = edgesByFlow(method);
  const shown = new Set([method.entry]);
  const kept = new Set<Edge>();

  // Growing from the entry along the busiest edge leaves no state without a way in.
  while (shown.size < MAX_STATES) {
    const wayIn = edges.find(({ from, to }) => shown.has(from) && !shown.has(to));
    if (!wayIn) break;
    kept.add(wayIn);
    shown.add(wayIn.to);
  }
  const candidates = edges.filter(({ from, to }) => shown.has(from) && shown.has(to));
  for (const state of shown) {
    const wayOut = candidates.find(({ from, to }) => from === state && to !== state);
    if (wayOut) kept.add(wayOut);
  }
  for (const edge of candidates) {
    if (edge.isLikeliest || kept.size < EDGE_BUDGET) kept.add(edge);
  }

  const neverExits = edges.every(({ to }) => to !== method.exit);
  return {
    states: [...shown].sort((a, b) => a - b),
    edges: edges.filter((edge) => kept.has(edge)),
    hiddenStates: method.states.length - shown.size - (neverExits ? 1 : 0),
    hiddenEdges: edges.length - kept.size,
  };
}
