/** Chooses the part of a chain that can be drawn readably, and laid out at once. */
import { group } from "d3-array";
import type { Transition } from "../../../server/src/protocol/report";
import { amountAt } from "../graph/drawing";
import type { FoldedChain, Gap } from "./fold";
import { likeliestSteps } from "./likeliest";

/** At the least detail: the likeliest path and a few states more, within these bounds. */
const OPENING_STATES = { least: 12, beyondPath: 4, most: 120 };
const OPENING_GAPS = { perBox: 2, inAll: 6 };
/** Past these, dagre takes many seconds. */
const MAX_STATES = 600;
const MAX_EXTRA_EDGES = 150;
/** Bypassing gives many more than this, and they bury the rest. */
const EDGES_PER_STATE = 1.5;
const MIN_EDGE_BUDGET = 20;
export const RARE = 0.01;

export interface Edge extends Transition {
  from: number;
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

function edgesByFlow(chain: FoldedChain): Edge[] {
  const steps = likeliestSteps(chain.states, chain.likeliest);
  return chain.states
    .flatMap(({ next, visits }, from) =>
      next.map((edge) => ({ ...edge, from, flow: visits * edge.p, isLikeliest: steps.has(`${from}>${edge.to}`) })),
    )
    .sort((a, b) => Number(b.isLikeliest) - Number(a.isLikeliest) || b.flow - a.flow);
}

export function thinChain(chain: FoldedChain, detail: number): ThinChain {
  const { least, beyondPath, most } = OPENING_STATES;
  const opening = Math.min(most, Math.max(least, chain.likeliest.length + beyondPath));
  const stateBudget = amountAt(detail, opening, Math.min(MAX_STATES, chain.states.length));
  const edges = edgesByFlow(chain);
  const shown = new Set([chain.entry]);
  const kept = new Set<Edge>();

  // Growing from the entry along the busiest edge leaves no state without a way in.
  while (shown.size < stateBudget) {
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
  const plain = Math.max(MIN_EDGE_BUDGET, Math.ceil(EDGES_PER_STATE * shown.size));
  const budget = amountAt(detail, plain, Math.min(candidates.length, plain + MAX_EXTRA_EDGES));
  for (const edge of candidates) {
    if (edge.isLikeliest || kept.size < budget) kept.add(edge);
  }

  const neverExits = edges.every(({ to }) => to !== chain.exit);
  return {
    states: [...shown].sort((a, b) => a - b),
    edges: edges.filter((edge) => kept.has(edge)),
    hiddenStates: chain.states.length - shown.size - (neverExits ? 1 : 0),
    hiddenEdges: edges.length - kept.size,
  };
}

/** With their indexes. Those of one box stand side by side, so many would push all else out of view. */
export function gapsToDraw({ gaps }: FoldedChain, states: number[], detail: number): [number, Gap][] {
  const candidates = [...gaps.entries()].filter(([, { after }]) => states.includes(after));
  const byBox = [...group(candidates, ([, { after }]) => after).values()];
  const perBox = amountAt(detail, OPENING_GAPS.perBox, gaps.length);
  return byBox
    .flatMap((own) => own.slice(0, perBox))
    .sort(([a], [b]) => a - b)
    .slice(0, amountAt(detail, OPENING_GAPS.inAll, gaps.length));
}
