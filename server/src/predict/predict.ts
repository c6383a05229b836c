/** The entry to `predict/`: from a control-flow graph to all that is reported of a method's chain. */
import type { Block, FlowAccess, FlowGraph } from "../flow/graph";
import type { MethodReport } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { buildChain, type ChainState } from "./chain";
import { chaseDepth } from "./chase";
import { expectedVisits, type Transitions } from "./markov";
import { branchOdds } from "./odds";
import { likeliestPaths } from "./paths";
import { blame, expectedSteps, predictability } from "./predictability";

/** A method is hard to predict if it misses this often, in a call that is long enough for that to matter. */
const HARD_BELOW = 0.6;
const HARD_FROM_STEPS = 3;

/** A graph with its odds, solved. */
export interface SolvedGraph {
  blocks: Block[];
  transitions: Transitions;
  visits: number[];
}

export type Prediction = Pick<
  MethodReport,
  "states" | "entry" | "exit" | "paths" | "chaseDepth" | "predictability" | "hard" | "blame"
>;

const NO_ACCESS: Block[] = [
  { accesses: [], edges: [{ to: 1, kind: "normal" }] },
  { accesses: [], edges: [] },
];

export function solve(graph: FlowGraph, model: Settings["model"]): SolvedGraph {
  const blocks = graph.blocks.some(({ accesses }) => accesses.length > 0) ? graph.blocks : NO_ACCESS;
  const transitions = branchOdds(blocks, model);
  return { blocks, transitions, visits: expectedVisits(transitions) };
}

/** The chain over all fields, from which class results are taken. */
export function allFieldStates({ blocks, transitions, visits }: SolvedGraph): ChainState<FlowAccess>[] {
  return buildChain(
    blocks.map(({ accesses }) => accesses),
    transitions,
    visits,
  ).states;
}

export function predict({ blocks, transitions, visits }: SolvedGraph, fields: Settings["fields"]): Prediction {
  const isShown = ({ isReference }: FlowAccess): boolean => isReference || fields === "all";
  const accesses = blocks.map((block) => block.accesses.filter(isShown).map(({ access }) => access));
  const chain = buildChain(accesses, transitions, visits);
  const accuracy = predictability(chain);
  return {
    states: chain.states,
    entry: 0,
    exit: chain.states.length - 1,
    paths: likeliestPaths(accesses, transitions, visits, chain.stateOf),
    chaseDepth: chaseDepth(blocks, visits, isShown),
    predictability: accuracy,
    hard: accuracy < HARD_BELOW && expectedSteps(chain) >= HARD_FROM_STEPS,
    blame: accuracy < 1 ? blame(blocks, accesses, transitions, visits, chain) : [],
  };
}
