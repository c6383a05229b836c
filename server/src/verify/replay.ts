/** Replays recorded calls on a chain, tracking a probability for each position that a call may be at. */
import { addTo } from "../odds/markov";
import type { Access, MethodReport } from "../protocol/report";
import { type RecordedField, STEP_FIELD, STEP_PUT, type Trace } from "../profile/recording";
import { accessKey, isRecorded, recordedKey } from "./steps";

export type ReplayedChain = Pick<MethodReport, "states" | "entry" | "exit">;

export interface Tally {
  accesses: number;
  /** The accesses that the chain could take. */
  taken: number;
  /** The calls whose end is known. Each has an exit step. */
  ended: number;
  /** Those of them that ended where the chain can exit. */
  terminated: number;
  /** The steps that were the likeliest. One of k equally likely steps counts 1/k. */
  guessed: number;
}

/** Gives an access the number that it has in traces. */
export type StepNumbering = (access: Access) => number;

const EXIT = -1;
/** Probabilities this close are equal but for rounding. */
const TIE = 1e-9;
/** A position that is possible must not round to impossible in a long trace. */
const MIN_WEIGHT = 1e-150;
/** Empty states may form a cycle, even one with no way out. */
const MAX_ROUNDS = 200;
/** After so many rounds, what is left going round a library's loop need not be followed to the end. */
const FULL_ROUNDS = 40;
const NEGLIGIBLE = 1e-12;

export function stepNumbering(fields: RecordedField[]): StepNumbering {
  const numbers = new Map<string, number>();
  fields.forEach((field, index) => {
    numbers.set(recordedKey("get", field), index * STEP_FIELD);
    numbers.set(recordedKey("put", field), index * STEP_FIELD + STEP_PUT);
  });
  let unseen = fields.length * STEP_FIELD;
  return (access) => {
    const key = accessKey(access);
    if (!numbers.has(key)) numbers.set(key, unseen++);
    return numbers.get(key)!;
  };
}

/** Probabilities by position. A position is one access in one state, or the exit. */
type Spread = Map<number, number>;

/** What may come next after some steps, by step. */
type Belief = Map<number, Option>;

interface Option {
  positions: Spread;
  /** What guessing scores if this step comes. */
  credit: number;
  after?: Belief;
}

interface Positions {
  steps: number[];
  start: Spread;
  after(position: number): Spread;
}

function positionsOf({ states, entry, exit }: ReplayedChain, numberOf: StepNumbering): Positions {
  const steps: number[] = [];
  const owners: number[] = [];
  const recorded = states.map(({ accesses }) => accesses.filter(isRecorded));
  const firsts = recorded.map((accesses, state) => {
    const first = steps.length;
    for (const step of state === exit ? [EXIT] : accesses.map(numberOf)) {
      steps.push(step);
      owners.push(state);
    }
    return first;
  });
  const leaving = (from: number): Spread => {
    const spread: Spread = new Map();
    let empty = new Map([[from, 1]]);
    for (let round = 0; round < MAX_ROUNDS && empty.size > 0; round++) {
      const onward = new Map<number, number>();
      for (const [state, weight] of empty) {
        for (const { to, p } of states[state].next) {
          if (to === exit || recorded[to].length > 0) addTo(spread, firsts[to], weight * p);
          else if (round < FULL_ROUNDS || weight * p > NEGLIGIBLE) addTo(onward, to, weight * p);
        }
      }
      empty = onward;
    }
    return spread;
  };
  const known: Spread[] = [];
  return {
    steps,
    start: leaving(entry),
    after: (position) =>
      (known[position] ??=
        owners[position + 1] === owners[position] ? new Map([[position + 1, 1]]) : leaving(owners[position])),
  };
}

function total(spread: Spread): number {
  let sum = 0;
  for (const p of spread.values()) sum += p;
  return sum;
}

function beliefIn(spread: Spread, steps: number[]): Belief {
  const belief: Belief = new Map();
  for (const [position, p] of spread) {
    if (!belief.has(steps[position])) belief.set(steps[position], { positions: new Map(), credit: 0 });
    belief.get(steps[position])!.positions.set(position, p);
  }
  const options = [...belief.values()];
  const chances = options.map(({ positions }) => total(positions));
  const best = Math.max(...chances);
  const likeliest = options.filter((_, index) => chances[index] >= best * (1 - TIE));
  for (const option of likeliest) option.credit = 1 / likeliest.length;
  return belief;
}

export function replay(chain: ReplayedChain, calls: Pick<Trace, "steps" | "end">[], numberOf: StepNumbering): Tally {
  const positions = positionsOf(chain, numberOf);
  // Calls meet the same few beliefs again and again, so after the first time a step is one look-up.
  const beliefs = new Map<string, Belief>();
  const advance = (taken: Spread): Belief => {
    const sum = total(taken);
    const weights = [...taken].map(([position, p]) => [position, Math.max(p / sum, MIN_WEIGHT)]);
    const key = weights.map(([position, weight]) => `${position} ${weight.toPrecision(12)}`).join();
    if (!beliefs.has(key)) {
      const spread: Spread = new Map();
      for (const [position, weight] of weights) {
        for (const [next, p] of positions.after(position)) addTo(spread, next, weight * p);
      }
      beliefs.set(key, beliefIn(spread, positions.steps));
    }
    return beliefs.get(key)!;
  };

  const start = beliefIn(positions.start, positions.steps);
  const tally: Tally = { accesses: 0, taken: 0, ended: 0, terminated: 0, guessed: 0 };
  for (const { steps, end } of calls) {
    let belief = start;
    tally.accesses += steps.length;
    for (const step of steps) {
      const option = belief.get(step);
      if (!option) continue;
      tally.taken++;
      tally.guessed += option.credit;
      belief = option.after ??= advance(option.positions);
    }
    if (end === "cut") continue;
    tally.ended++;
    const exit = belief.get(EXIT);
    if (!exit) continue;
    tally.terminated++;
    tally.guessed += exit.credit;
  }
  return tally;
}
