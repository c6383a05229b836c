/** The figures of a whole program. Each is a mean over methods or classes, so a hot method counts no more than a cold. */
import { group } from "d3-array";
import { sum } from "simple-statistics";
import type { ClassScore } from "./score-classes";
import type { ChainScore, MethodScore, Rates } from "./score-methods";
import { chanceOfLower, defined, type Figure, meanOf, ratio, shareOf, spearman, withoutNoise } from "./statistics";

/** A method whose next-access accuracy is under this deserves a warning. */
export const POOR_ACCURACY = 0.7;
const CALIBRATION_BINS = 10;

export interface MeanRates extends Rates {
  methods: number;
}

export interface CalibrationBin {
  /** It holds the methods whose predictability is from `from` up to `to`. */
  from: number;
  to: number;
  methods: number;
  predictability: number;
  nextAccessAccuracy: number;
}

/** Spearman's coefficients, which the paper calls cot, ctn, con, cts and cos. */
export interface Correlations {
  matchTermination: Figure;
  terminationAccesses: Figure;
  matchAccesses: Figure;
  terminationSize: Figure;
  matchSize: Figure;
}

/** Figures are with calls, except under `own`. */
export interface Summary extends MeanRates {
  own: MeanRates;
  /** Over only the methods with an access in a trace, which are the same whatever the model. */
  accessing: MeanRates;
  warningAuc: Figure;
  warnedShare: Figure;
  /** The share of the warned methods that really score poorly. */
  warningPrecision: Figure;
  /** The gap between predictability and accuracy in each bin, averaged over methods. */
  calibrationError: Figure;
  calibration: CalibrationBin[];
  affinityCosine: Figure;
  affinitySpearman: Figure;
  affinityClasses: number;
  hottestField: Figure;
  hottestFieldClasses: number;
  correlations: Correlations;
}

export function isPoor({ nextAccessAccuracy }: Rates): boolean {
  return nextAccessAccuracy !== null && withoutNoise(nextAccessAccuracy) < POOR_ACCURACY;
}

function meanRates(scores: ChainScore[]): MeanRates {
  return {
    methods: scores.length,
    matchRate: meanOf(scores.map(({ matchRate }) => matchRate)),
    terminationRate: meanOf(scores.map(({ terminationRate }) => terminationRate)),
    nextAccessAccuracy: meanOf(scores.map(({ nextAccessAccuracy }) => nextAccessAccuracy)),
  };
}

function calibrationOf(scores: ChainScore[]): CalibrationBin[] {
  const binOf = ({ predictability }: ChainScore): number =>
    Math.min(CALIBRATION_BINS - 1, Math.floor(withoutNoise(predictability * CALIBRATION_BINS)));
  return [...group(scores, binOf)]
    .sort(([a], [b]) => a - b)
    .map(([bin, members]) => ({
      from: bin / CALIBRATION_BINS,
      to: (bin + 1) / CALIBRATION_BINS,
      methods: members.length,
      predictability: meanOf(members.map(({ predictability }) => predictability))!,
      nextAccessAccuracy: meanRates(members).nextAccessAccuracy!,
    }));
}

/** An empty chain matches nothing whatever the run does, which would make small chains look worst. */
function correlationsOf(methods: MethodScore[]): Correlations {
  const rows = methods.flatMap(({ withCalls, codeSize }) =>
    withCalls?.chainAccesses ? { ...withCalls, codeSize } : [],
  );
  const between = (a: keyof Rates, b: keyof Rates | "chainAccesses" | "codeSize"): Figure =>
    spearman(rows.map((row) => [row[a], row[b]]));
  return {
    matchTermination: between("matchRate", "terminationRate"),
    terminationAccesses: between("terminationRate", "chainAccesses"),
    matchAccesses: between("matchRate", "chainAccesses"),
    terminationSize: between("terminationRate", "codeSize"),
    matchSize: between("matchRate", "codeSize"),
  };
}

export function summarize(methods: MethodScore[], classes: ClassScore[]): Summary {
  const scores = methods.flatMap(({ withCalls }) => withCalls ?? []);
  const judged = scores.filter(({ nextAccessAccuracy }) => nextAccessAccuracy !== null);
  const predictabilities = (poor: boolean): number[] =>
    judged.filter((score) => isPoor(score) === poor).map(({ predictability }) => predictability);
  const warned = judged.filter(({ hard }) => hard);
  const calibration = calibrationOf(judged);
  const gaps = calibration.map((bin) => bin.methods * Math.abs(bin.predictability - bin.nextAccessAccuracy));
  const cosines = defined(classes.map(({ affinityCosine }) => affinityCosine));
  const hottest = defined(classes.map(({ hottestField }) => hottestField));
  return {
    ...meanRates(scores),
    own: meanRates(methods.flatMap(({ own }) => own ?? [])),
    accessing: meanRates(scores.filter(({ tracedAccesses }) => tracedAccesses > 0)),
    warningAuc: chanceOfLower(predictabilities(true), predictabilities(false)),
    warnedShare: ratio(warned.length, judged.length),
    warningPrecision: shareOf(warned, isPoor),
    calibrationError: ratio(sum(gaps), judged.length),
    calibration,
    affinityCosine: meanOf(cosines),
    affinitySpearman: meanOf(classes.map(({ affinitySpearman }) => affinitySpearman)),
    affinityClasses: cosines.length,
    hottestField: meanOf(hottest),
    hottestFieldClasses: hottest.length,
    correlations: correlationsOf(methods),
  };
}
