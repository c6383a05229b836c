/** Turns samples into boosted trees. */
import type { FeatureSink } from "../../src/odds/features";
import type { BranchModel } from "../../src/odds/learned";
import { fit, trainingSets } from "./python";

/** A feature that fewer programs have is their own vocabulary, and would teach nothing about Java. */
const MIN_PROGRAMS = 5;

export interface Sample {
  program: string;
  features: Map<string, number>;
  label: number;
  weight: number;
}

export function featuresOf(describe: (add: FeatureSink) => void): Sample["features"] {
  const features = new Map<string, number>();
  describe((group, word, value = 1) => features.set(`${group}\t${word}`, value));
  return features;
}

/** What ran this often counts half as much as what ran for ever. */
const HALF_TRUSTED_RUNS = 10;

export const trustIn = (runs: number): number => runs / (runs + HALF_TRUSTED_RUNS);

/** One model without each of `programs`, then one from all the samples. */
export function learnTrees(programs: string[], samples: Sample[]): BranchModel[] {
  const programsWith = new Map<string, Set<string>>();
  const totals = new Map<string, number>();
  for (const { program, features, weight } of samples) {
    totals.set(program, (totals.get(program) ?? 0) + weight);
    for (const name of features.keys())
      programsWith.set(name, (programsWith.get(name) ?? new Set<string>()).add(program));
  }
  const names = [...programsWith.keys()].filter((name) => programsWith.get(name)!.size >= MIN_PROGRAMS).sort();
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const [rowStarts, columns, values] = [[0], [] as number[], [] as number[]];
  for (const { features } of samples) {
    for (const [name, value] of features) {
      if (!columnOf.has(name)) continue;
      columns.push(columnOf.get(name)!);
      values.push(value);
    }
    rowStarts.push(columns.length);
  }
  // Each program counts the same, and the mean weight is 1.
  const perProgram = samples.length / totals.size;
  return fit("odds", {
    features: names.map((name) => name.split("\t")),
    rowStarts,
    columns,
    values,
    labels: samples.map(({ label }) => label),
    weights: samples.map(({ program, weight }) => (weight * perProgram) / totals.get(program)!),
    trainingSets: trainingSets(
      programs,
      samples.map(({ program }) => program),
    ),
  });
}
