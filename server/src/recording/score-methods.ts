/** Each method's chains against its recorded calls. */
import { sum } from "simple-statistics";
import type { MethodReport } from "../protocol/report";
import { matchMethods } from "./match";
import type { RecordedMethod, Recording } from "./recording";
import { replay, stepNumbering, type Tally } from "./replay";
import { sameAccessesIn } from "./same-accesses";
import { type Figure, ratio } from "./statistics";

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

export interface MethodScore extends Pick<MethodReport, "class" | "name" | "parameters" | "label" | "file" | "line"> {
  calls: number;
  sampledCalls: number;
  /** Bytes of bytecode. */
  codeSize: number;
  /** Null unless its own chain has a choice in it. */
  own: ChainScore | null;
  /** Null unless there is an access in its chain or in a trace. */
  withCalls: ChainScore | null;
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
    chainAccesses: sum(states.map(({ accesses }) => accesses.length)),
    tracedAccesses: tally.accesses,
    tracedSteps,
  };
}

/** `own` is an analysis at depth 0, and `withCalls` one of the same sources at any depth. Both follow references. */
export function scoreMethods(
  recording: Recording,
  own: MethodReport[],
  withCalls: MethodReport[],
): { methods: MethodScore[]; coverage: Coverage } {
  const numberOf = stepNumbering(recording.fields);
  const hasSameAccesses = sameAccessesIn(recording);
  const byRecorded = (methods: MethodReport[]): Map<RecordedMethod, MethodReport> =>
    new Map([...matchMethods(recording.methods, methods)].map(([method, recorded]) => [recorded, method]));
  const deepChains = byRecorded(withCalls);
  const ran = recording.methods.filter(({ calls, generated }) => calls > 0 && !generated).length;
  const coverage: Coverage = { ran, matched: 0, edited: 0, unresolved: 0 };
  const methods: MethodScore[] = [];
  for (const [recorded, method] of byRecorded(own)) {
    const { calls, codeSize, traces } = recorded;
    if (calls === 0) continue;
    coverage.matched++;
    if (!hasSameAccesses(method, recorded)) {
      coverage[method.unresolved > 0 ? "unresolved" : "edited"]++;
      continue;
    }
    if (traces.length === 0) continue;
    const ownTraces = traces.map((trace) => ({ steps: trace.own, end: trace.ownEnd }));
    const hasChoice = method.states.some(({ next }) => next.length > 1);
    const ownScore = hasChoice ? chainScore(method, replay(method, ownTraces, numberOf)) : null;
    const deepChain = deepChains.get(recorded) ?? method;
    const deepScore = chainScore(deepChain, replay(deepChain, traces, numberOf));
    const hasAccess = deepScore.chainAccesses + deepScore.tracedAccesses > 0;
    if (!ownScore && !hasAccess) continue;
    const { name, parameters, label, file, line } = method;
    methods.push({
      ...{ class: method.class, name, parameters, label, file, line, calls, sampledCalls: traces.length, codeSize },
      own: ownScore,
      withCalls: hasAccess ? deepScore : null,
    });
  }
  return { methods, coverage };
}
