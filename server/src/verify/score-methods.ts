/** Each method's chains against its recorded calls. */
import { sum } from "simple-statistics";
import type { MethodReport } from "../protocol/report";
import { callsEditedIn, type EditedMethod } from "./edited-callees";
import { matchMethods } from "../profile/match";
import type { RecordedMethod, Recording } from "../profile/recording";
import { whyPoor } from "./reasons";
import { replay, stepNumbering, type Tally } from "./replay";
import { changedAccessesIn } from "./same-accesses";
import { type Figure, ratio } from "./statistics";
import { isPoor } from "./summary";
import { isRecorded, type ScoredFields, tracesOf } from "./steps";

export interface Rates {
  matchRate: Figure;
  terminationRate: Figure;
  nextAccessAccuracy: Figure;
}

export interface ChainScore extends Rates {
  predictability: number;
  hard: boolean;
  /** The accesses in the chain. */
  chainAccesses: number;
  /** The accesses in the sampled calls. */
  tracedAccesses: number;
  /** Those accesses, and the exits. */
  tracedSteps: number;
}

export type MethodPlace = Pick<MethodReport, "class" | "name" | "parameters" | "label" | "file" | "line">;

export interface MethodScore extends MethodPlace {
  calls: number;
  sampledCalls: number;
  /** Bytes of bytecode. */
  codeSize: number;
  /** Null unless its own chain has a choice in it. */
  own: ChainScore | null;
  /** Null unless there is an access in its chain or in a trace, and no callee has been edited. */
  withCalls: ChainScore | null;
  /** If it scores poorly with calls: a sentence or two for people. */
  reason?: string;
}

/** What became of the recording's methods. */
export interface Coverage {
  /** The methods that ran, the compiler's own aside. */
  ran: number;
  /** Those of them that are in the sources. */
  matched: number;
  /** Matched, but left out because the source has other accesses than the code that ran. */
  edited: number;
  /** Matched, but left out because the analysis could not resolve some of its accesses. */
  unresolved: number;
}

function chainScore({ states, predictability, hard }: MethodReport, tally: Tally): ChainScore {
  const tracedSteps = tally.accesses + tally.ended;
  return {
    matchRate: ratio(tally.taken, tally.accesses),
    terminationRate: ratio(tally.terminated, tally.ended),
    nextAccessAccuracy: ratio(tally.guessed, tracedSteps),
    predictability,
    hard,
    chainAccesses: sum(states.map(({ accesses }) => accesses.filter(isRecorded).length)),
    tracedAccesses: tally.accesses,
    tracedSteps,
  };
}

function placeOf({ class: className, name, parameters, label, file, line }: MethodReport): MethodPlace {
  return { class: className, name, parameters, label, file, line };
}

export interface MethodScores {
  methods: MethodScore[];
  coverage: Coverage;
  /** Those that `coverage.edited` counts. */
  edited: MethodPlace[];
  /** Unchanged, but with no score with calls, since that would hold a callee's old code against its new. */
  callersOfEdited: MethodPlace[];
}

/**
 * `own` is an analysis at depth 0, and `withCalls` one of the same sources at any depth: at 0, the same array. Both
 * follow the `scored` accesses.
 */
export function scoreMethods(
  recording: Recording,
  own: MethodReport[],
  withCalls: MethodReport[],
  scored: ScoredFields,
): MethodScores {
  const numberOf = stepNumbering(recording.fields);
  const changedAccesses = changedAccessesIn(recording, scored);
  const keyOf = ({ class: owner, name }: MethodReport): string => `${owner} ${name}`;
  const followed = new Map(withCalls.map((method) => [keyOf(method), method.calls]));
  const callsOf = (method: MethodReport): string[] =>
    (followed.get(keyOf(method)) ?? []).flatMap(({ parent, text }) => (parent === undefined ? text.split("(")[0] : []));
  const byRecorded = (methods: MethodReport[]): Map<RecordedMethod, MethodReport> =>
    new Map([...matchMethods(recording.methods, methods, callsOf)].map(([method, recorded]) => [recorded, method]));
  const ran = recording.methods.filter(({ calls, generated }) => calls > 0 && !generated).length;
  const coverage: Coverage = { ran, matched: 0, edited: 0, unresolved: 0 };
  const unchanged: [RecordedMethod, MethodReport][] = [];
  const edited: EditedMethod[] = [];
  for (const [recorded, method] of byRecorded(own)) {
    if (recorded.calls === 0) continue;
    coverage.matched++;
    const { added, removed } = changedAccesses(method, recorded);
    if (added.length + removed.length === 0) unchanged.push([recorded, method]);
    else if (method.unresolved > 0) coverage.unresolved++;
    else edited.push({ method, recorded, removed });
  }
  coverage.edited = edited.length;

  const deepChains = byRecorded(withCalls);
  // A chain that follows no calls is the same whatever became of them.
  const callsEdited = callsEditedIn(recording, withCalls === own ? [] : edited, scored);
  const methods: MethodScore[] = [];
  const callersOfEdited: MethodPlace[] = [];
  for (const [recorded, method] of unchanged) {
    const { calls, codeSize } = recorded;
    const traces = tracesOf(recorded, scored);
    if (traces.length === 0) continue;
    const ownTraces = traces.map((trace) => ({ steps: trace.own, end: trace.ownEnd }));
    const hasChoice = method.states.some(({ next }) => next.length > 1);
    const ownScore = hasChoice ? chainScore(method, replay(method, ownTraces, numberOf)) : null;
    const deepChain = deepChains.get(recorded) ?? method;
    let deepScore: ChainScore | null = null;
    if (callsEdited(deepChain, recorded)) callersOfEdited.push(placeOf(method));
    else deepScore = chainScore(deepChain, replay(deepChain, traces, numberOf));
    if (deepScore?.chainAccesses === 0 && deepScore.tracedAccesses === 0) deepScore = null;
    if (!ownScore && !deepScore) continue;
    const sampledCalls = traces.length;
    const reason = deepScore && isPoor(deepScore) ? whyPoor([deepChain, deepScore], [method, ownScore]) : undefined;
    methods.push({ ...placeOf(method), calls, sampledCalls, codeSize, own: ownScore, withCalls: deepScore, reason });
  }
  return { methods, coverage, edited: edited.map(({ method }) => placeOf(method)), callersOfEdited };
}
