/** Scores an analysis against a recording. `verify --format json` prints the result, so its names are public. */
import type { ClassReport, MethodReport } from "../protocol/report";
import type { Recording } from "../profile/recording";
import { type ClassScore, scoreClasses } from "./score-classes";
import { type MethodScore, type MethodScores, scoreMethods } from "./score-methods";
import { isPoor, summarize, type Summary } from "./summary";
import type { ScoredFields } from "./steps";

export const DEFAULT_MIN_CALLS = 10;
const MAX_WORST = 20;

export interface Predictions {
  /** What the chains follow. */
  fields: ScoredFields;
  /** Analysed at depth 0. */
  own: MethodReport[];
  /** The same methods, at the depth that is judged. */
  withCalls: MethodReport[];
  classes: ClassReport[];
}

export interface Verification extends MethodScores {
  fields: ScoredFields;
  summary: Summary;
  /** The methods that ran less often than this are left out. */
  minCalls: number;
  /** The poorly predicted methods that cost the most wrong guesses in the run, worst first. */
  worst: MethodScore[];
  /** How many are poorly predicted. `worst` may have only some of them. */
  poorMethods: number;
  classes: ClassScore[];
}

function wrongGuesses({ calls, sampledCalls, withCalls }: MethodScore): number {
  return (calls / sampledCalls) * withCalls!.tracedSteps * (1 - withCalls!.nextAccessAccuracy!);
}

/** Without `minCalls`, a run too short to reach the default has all its methods scored. */
export function scorePredictions(recording: Recording, predictions: Predictions, minCalls?: number): Verification {
  const { fields, own, withCalls } = predictions;
  const { methods: all, ...leftOut } = scoreMethods(recording, own, withCalls, fields);
  const least = minCalls ?? (all.some(({ calls }) => calls >= DEFAULT_MIN_CALLS) ? DEFAULT_MIN_CALLS : 1);
  const methods = all.filter(({ calls }) => calls >= least);
  const classes = scoreClasses(recording, predictions.classes);
  const poor = methods.filter(({ withCalls }) => withCalls && isPoor(withCalls));
  const worst = poor.sort((a, b) => wrongGuesses(b) - wrongGuesses(a)).slice(0, MAX_WORST);
  const summary = summarize(methods, classes);
  return { fields, summary, minCalls: least, ...leftOut, worst, poorMethods: poor.length, methods, classes };
}
