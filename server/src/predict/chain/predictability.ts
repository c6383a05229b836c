/** How well a chain expects to guess each next step, and which branches spoil the guess. */
import type { Access, Blame } from "../../protocol/report";
import type { Piece } from "../calls/splice";
import { addTo, type Transitions } from "../markov";
import type { Chain } from "./chain";

const MOST_BLAMED = 3;
const LEAST_BLAME = 0.01;

/** A real run can tell two accesses apart only by this. */
export function stepKey(access: Access | undefined): string {
  return access ? `${access.op} ${access.class}.${access.field}` : "exit";
}

/** The expected number of steps in a call: each access, and the exit. */
export function expectedSteps({ states }: Chain<Access>): number {
  return states.reduce((sum, { accesses, visits }) => sum + accesses.length * visits, 1);
}

function likeliest(steps: Map<string, number>): number {
  let best = 0;
  for (const p of steps.values()) best = Math.max(best, p);
  return best;
}

/** The share of steps that the chain guesses right if runs follow it exactly. */
export function ownAccuracy(chain: Chain<Access>): number {
  const keys = chain.states.map(({ accesses }) => stepKey(accesses[0]));
  let misses = 0;
  for (const { next, visits } of chain.states) {
    if (next.length < 2) continue;
    const steps = new Map<string, number>();
    for (const { to, p } of next) addTo(steps, keys[to], p);
    misses += visits * Math.max(0, 1 - likeliest(steps));
  }
  return 1 - misses / expectedSteps(chain);
}

/** A branch costs what the guess would gain from knowing its outcome. The costs add up to 1 - `ownAccuracy`. */
export function branchCosts(
  pieces: Piece[],
  accesses: Access[][],
  transitions: Transitions,
  visits: number[],
  chain: Chain<Access>,
): Blame[] {
  // The first step that is taken from the start of each block.
  const firstSteps = new Map<number, Map<string, number>>();
  for (const block of chain.stateOf.keys()) firstSteps.set(block, new Map([[stepKey(accesses[block][0]), 1]]));
  const mix = (edges: Map<number, number>): Map<string, number> => {
    if (edges.size === 1) return firstSteps.get(edges.keys().next().value!)!;
    const steps = new Map<string, number>();
    for (const [to, p] of edges) for (const [key, share] of firstSteps.get(to)!) addTo(steps, key, p * share);
    return steps;
  };
  for (const { node, outgoing } of chain.bypassed.toReversed()) firstSteps.set(node, mix(outgoing));

  const total = expectedSteps(chain);
  return pieces.flatMap(({ branch }, block) => {
    if (!branch || transitions[block].size < 2) return [];
    let informed = 0;
    for (const [to, p] of transitions[block]) informed += p * likeliest(firstSteps.get(to)!);
    const cost = (visits[block] * (informed - likeliest(mix(transitions[block])))) / total;
    const { line, column, length, kind, text } = branch;
    return { line, column, length, kind, text, cost };
  });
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
    .filter(({ cost }) => cost >= LEAST_BLAME)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_BLAMED);
}
