/** Statistics that are null, never NaN, where the data doesn't define them. */
import { mean, sampleRankCorrelation, sum } from "simple-statistics";

export type Figure = number | null;

export function ratio(part: number, whole: number): Figure {
  return whole > 0 ? part / whole : null;
}

export function defined(figures: Figure[]): number[] {
  return figures.filter((figure) => figure !== null);
}

/** Over the figures that are defined. */
export function meanOf(figures: Figure[]): Figure {
  const values = defined(figures);
  return values.length > 0 ? mean(values) : null;
}

export function shareOf<Item>(items: Item[], holds: (item: Item) => boolean): Figure {
  return ratio(items.filter(holds).length, items.length);
}

/** Equal but for rounding must rank as equal, or noise would decide a rank statistic. */
export function withoutNoise(value: number): number {
  return Number(value.toPrecision(10));
}

/** Over the pairs that are defined on both sides. */
export function spearman(pairs: [Figure, Figure][]): Figure {
  const whole = pairs.filter((pair): pair is [number, number] => !pair.includes(null));
  const [xs, ys] = [0, 1].map((side) => whole.map((pair) => withoutNoise(pair[side])));
  if (new Set(xs).size < 2 || new Set(ys).size < 2) return null;
  return Math.max(-1, Math.min(1, sampleRankCorrelation(xs, ys)));
}

/** Predicting nothing where something was measured scores 0. */
export function cosine(pairs: [predicted: number, measured: number][]): Figure {
  const [predicted, measured] = [0, 1].map((side) => Math.sqrt(sum(pairs.map((pair) => pair[side] ** 2))));
  if (measured === 0) return null;
  return predicted === 0 ? 0 : Math.min(1, sum(pairs.map(([a, b]) => a * b)) / (predicted * measured));
}

/** The chance that one of `lows` is below one of `highs`. A tie counts half. */
export function chanceOfLower(lows: number[], highs: number[]): Figure {
  const others = highs.map(withoutNoise);
  let lower = 0;
  for (const low of lows.map(withoutNoise)) {
    for (const high of others) lower += low < high ? 1 : low === high ? 0.5 : 0;
  }
  return ratio(lower, lows.length * highs.length);
}
