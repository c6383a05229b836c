/** The paper's chain: one state per block with accesses, empty blocks bypassed, and forced neighbours merged. */
import { LimitExceeded, LIMITS } from "../../protocol/limits";
import type { Transition } from "../../protocol/report";
import { bypass, type Transitions } from "../../odds/markov";

export interface ChainState<Item> {
  accesses: Item[];
  next: Transition[];
  visits: number;
}

export interface Chain<Item> {
  /** The entry is the first and the exit the last. */
  states: ChainState<Item>[];
  /** The state of each block, or -1. */
  stateOf: number[];
  /** For each block, the chances of the block with a state that comes next. */
  onward: Transitions;
}

/** `accesses` holds what each block contributes. */
export function buildChain<Item>(accesses: Item[][], transitions: Transitions, visits: number[]): Chain<Item> {
  const exit = accesses.length - 1;
  const isKept = accesses.map((own, block) => own.length > 0 || block === 0 || block === exit);
  const onward = bypass(transitions, isKept);

  const predecessorCounts = accesses.map(() => 0);
  for (let block = 0; block < exit; block++)
    if (isKept[block]) for (const to of onward[block].next) predecessorCounts[to]++;
  const follower = (block: number): number => {
    const { next } = onward[block];
    const isForced = block > 0 && next.length === 1 && next[0] !== exit && next[0] > block;
    return isForced && predecessorCounts[next[0]] === 1 ? next[0] : -1;
  };
  const stateOf = accesses.map(() => -1);
  const states: ChainState<Item>[] = [];
  const lastBlocks: number[] = [];
  for (let first = 0; first <= exit; first++) {
    if (!isKept[first] || stateOf[first] >= 0) continue;
    const own: Item[] = [];
    for (let block = first; block >= 0; block = follower(block)) {
      stateOf[block] = states.length;
      lastBlocks[states.length] = block;
      for (const access of accesses[block]) own.push(access);
    }
    states.push({ accesses: own, next: [], visits: first === exit ? 1 : visits[first] });
  }
  if (states.length > LIMITS.states) throw new LimitExceeded("states", "states in its chain");

  states.forEach((state, index) => {
    const { next, p } = onward[lastBlocks[index]];
    state.next = next.map((to, at) => ({ to: stateOf[to], p: next.length === 1 ? 1 : p[at] }));
    if (next.some((to, at) => at > 0 && to < next[at - 1])) state.next.sort((a, b) => a.to - b.to);
  });
  return { states, stateOf, onward };
}
