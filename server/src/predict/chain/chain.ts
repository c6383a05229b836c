/** The paper's chain: one state per block with accesses, empty blocks bypassed, and forced neighbours merged. */
import { LimitExceeded, LIMITS } from "../../protocol/limits";
import type { Transition } from "../../protocol/report";
import { bypass, type Bypassed, type Transitions } from "../markov";

export interface ChainState<Item> {
  accesses: Item[];
  next: Transition[];
  visits: number;
}

export interface Chain<Item> {
  /** The entry is the first and the exit the last. */
  states: ChainState<Item>[];
  /** The state of each block that has one. */
  stateOf: Map<number, number>;
  bypassed: Bypassed[];
}

/** `accesses` holds what each block contributes. */
export function buildChain<Item>(accesses: Item[][], transitions: Transitions, visits: number[]): Chain<Item> {
  const exit = accesses.length - 1;
  const kept: number[] = [];
  const empty: number[] = [];
  accesses.forEach((own, block) => (own.length > 0 || block === 0 || block === exit ? kept : empty).push(block));
  const { next, steps } = bypass(transitions, empty);

  const predecessorCounts = accesses.map(() => 0);
  for (const block of kept) for (const to of next[block].keys()) predecessorCounts[to]++;
  const follower = (block: number): number | undefined => {
    const [to] = next[block].keys();
    return block > 0 && next[block].size === 1 && to !== exit && to > block && predecessorCounts[to] === 1
      ? to
      : undefined;
  };
  const stateOf = new Map<number, number>();
  const runs: number[][] = [];
  for (const first of kept) {
    if (stateOf.has(first)) continue;
    const run: number[] = [];
    for (let block: number | undefined = first; block !== undefined; block = follower(block)) {
      stateOf.set(block, runs.length);
      run.push(block);
    }
    runs.push(run);
  }
  if (runs.length > LIMITS.states) throw new LimitExceeded("states", "states in its chain");

  const states = runs.map((run) => {
    const edges = next[run[run.length - 1]];
    return {
      accesses: run.length === 1 ? accesses[run[0]] : run.flatMap((block) => accesses[block]),
      next: [...edges]
        .map(([to, p]) => ({ to: stateOf.get(to)!, p: edges.size === 1 ? 1 : p }))
        .sort((a, b) => a.to - b.to),
      visits: run[0] === exit ? 1 : visits[run[0]],
    };
  });
  return { states, stateOf, bypassed: steps };
}
