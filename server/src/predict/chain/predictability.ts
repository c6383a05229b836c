/** How well a chain expects to guess each next step, and which branches spoil the guess. */
import type { Access, Blame } from "../../protocol/report";
import type { Piece } from "../calls/splice";
import type { Edges } from "../../odds/markov";
import type { Chain } from "./chain";

const MAX_BLAMED = 3;
const MIN_BLAME = 0.01;

/** A real run can tell two accesses apart only by this. */
export function stepKey(access: Access | undefined): string {
  return access ? `${access.op} ${access.class}.${access.field}` : "exit";
}

export interface Guessing {
  /** The expected number of steps in a call: each access, and the exit. */
  steps: number;
  /** The share of steps that the chain guesses right if runs follow it exactly. */
  accuracy: number;
  /** A branch costs what the guess would gain from knowing its outcome. The costs add up to 1 - `accuracy`. */
  costs: Blame[];
}

export function guessing(pieces: Piece[], visits: number[], { states, stateOf, onward }: Chain<Access>): Guessing {
  const steps = states.reduce((sum, state) => sum + state.accesses.length * state.visits, 1);
  if (states.every(({ next }) => next.length < 2)) return { steps, accuracy: 1, costs: [] };

  // The states that start with the same step all count as the first of them.
  const firstWithStep = new Map<string, number>();
  const stepOf = states.map(({ accesses }, state) => {
    const key = stepKey(accesses[0]);
    return firstWithStep.get(key) ?? (firstWithStep.set(key, state), state);
  });
  const chances = states.map(() => 0);
  const likeliest = ({ next, p }: Edges): number => {
    if (next.length < 2) return 1;
    let best = 0;
    for (let at = 0; at < next.length; at++) best = Math.max(best, (chances[stepOf[stateOf[next[at]]]] += p[at]));
    for (const to of next) chances[stepOf[stateOf[to]]] = 0;
    return Math.min(1, best);
  };
  const bestAfter: number[] = [];
  onward.forEach((row, at) => bestAfter.push(row === onward[at - 1] ? bestAfter[at - 1] : likeliest(row)));

  let misses = 0;
  const costs = new Map<Piece["branch"], Blame>();
  pieces.forEach(({ branch, next, p }, piece) => {
    if (stateOf[piece] >= 0) misses += visits[piece] * (1 - bestAfter[piece]);
    if (!branch || next.length < 2) return;
    const informed = next.reduce((sum, to, at) => sum + p[at] * (stateOf[to] >= 0 ? 1 : bestAfter[to]), 0);
    const { line, column, length, kind, text } = branch;
    if (!costs.has(branch)) costs.set(branch, { line, column, length, kind, text, cost: 0 });
    costs.get(branch)!.cost += (visits[piece] * (informed - bestAfter[piece])) / steps;
  });
  return { steps, accuracy: 1 - misses / steps, costs: [...costs.values()] };
}

/** Adds up the costs of each place, and keeps the worst. */
export function worstOf(costs: Blame[]): Blame[] {
  const byPlace = new Map<string, Blame>();
  for (const each of costs) {
    const place = `${each.line}:${each.column}`;
    const before = byPlace.get(place);
    byPlace.set(place, before ? { ...(before.cost > each.cost ? before : each), cost: before.cost + each.cost } : each);
  }
  return [...byPlace.values()]
    .filter(({ cost }) => cost >= MIN_BLAME)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MAX_BLAMED);
}
