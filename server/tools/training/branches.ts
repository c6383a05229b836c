/** Learns branch odds from what the corpus's branches really did. */
import { sum } from "simple-statistics";
import type { Block } from "../../src/flow/graph";
import {
  describeCase,
  describeTest,
  type FeatureSink,
  isNegated,
  type MethodCode,
  shapeOf,
} from "../../src/odds/features";
import type { BranchModel } from "../../src/odds/learned";
import { rareEdges } from "../../src/odds/odds";
import { structureOf } from "../../src/odds/structure";
import { align } from "../../src/profile/align";
import { profileLookup } from "../../src/profile/lookup";
import type { RecordedMethod, Recording } from "../../src/profile/recording";
import { readRecording } from "../../src/profile/recordings/read";
import type { Program } from "../corpus/programs";
import { indexAll } from "../support/analyze";
import { fit, trainingSets } from "./python";
import { configurationFor } from "./scoring";

/** A branch that ran this often counts half as much as one that ran for ever. */
const HALF_TRUSTED_RUNS = 10;
/** A feature that fewer programs have is their own vocabulary, and would teach nothing about Java. */
const MIN_PROGRAMS = 5;

export interface Sample {
  program: string;
  features: Map<string, number>;
  share: number;
  weight: number;
}

function samplesIn(method: MethodCode, program: string): Sample[] {
  const { graph } = method;
  const shape = shapeOf(method, structureOf(graph.blocks));
  const runsOf = ({ edges }: Block): number => sum(edges.map(({ count = 0 }) => count));
  const allRuns = sum(graph.blocks.map(runsOf));
  return graph.blocks.flatMap((block, index) => {
    const { edges, test, branch } = block;
    const runs = runsOf(block);
    if (runs === 0) return [];
    const sample = (edge: number, importance: number, describe: (add: FeatureSink) => void): Sample => {
      const features = new Map<string, number>();
      describe((group, word, value = 1) => features.set(`${group}\t${word}`, value));
      return {
        program,
        features,
        share: edges[edge].count! / runs,
        // Each method counts once, and its branches by their share of its decisions.
        weight: (importance * (runs / allRuns) * runs) / (runs + HALF_TRUSTED_RUNS),
      };
    };
    const rare = rareEdges(shape, index);
    if (test)
      return rare.includes(true) ? [] : sample(isNegated(test) ? 1 : 0, 1, (add) => describeTest(shape, index, add));
    if (branch?.kind !== "switch") return [];
    return [...edges.keys()]
      .filter((edge) => !rare[edge])
      .map((edge) => sample(edge, 2 / edges.length, (add) => describeCase(shape, index, edge, add)));
  });
}

/** The runs of one branch in inputs a and b make one sample. Input c would count a's operations twice. */
export function samplesOf(program: Program): Sample[] {
  const [first, ...others] = program.inputs
    .slice(0, 2)
    .map((input) => readRecording(program.recordings[input], { traces: false }));
  for (const other of others) addCounts(first, other);
  const profile = { kind: "recording" as const, ...first };
  const index = indexAll(configurationFor(program, { model: "paper" }, profile)).queries.program;
  return index.files().flatMap((file) => {
    const summary = index.summaryOf(file)!;
    const headings = summary.methods.map(({ heading }) => heading);
    const lookUp = profileLookup(profile, headings);
    return summary.graphs().flatMap((graph, at) => {
      const { recorded } = lookUp(headings[at]);
      const isMeasured = graph && recorded && align(graph, profile, recorded);
      return isMeasured ? samplesIn({ name: headings[at].name, graph }, program.name) : [];
    });
  });
}

/** A class that only the other run loaded is passed over. */
function addCounts(into: Recording, other: Recording): void {
  const keyOf = (method: RecordedMethod): string =>
    `${method.class} ${method.name} ${method.parameters.join()} ${method.codeSize} ${method.events.length}`;
  const counterparts = new Map(other.methods.map((method) => [keyOf(method), method]));
  for (const method of into.methods) {
    const counterpart = counterparts.get(keyOf(method));
    method.calls += counterpart?.calls ?? 0;
    counterpart?.events.forEach((added, index) => {
      const event = method.events[index];
      if (event.kind === "jump" && added.kind === "jump") {
        event.taken += added.taken;
        event.notTaken += added.notTaken;
      }
      if (event.kind === "switch" && added.kind === "switch")
        added.counts.forEach((count, at) => (event.counts[at] += count));
    });
  }
}

/** One model without each of `programs`, then one from all the samples. */
export function learnOdds(programs: string[], samples: Sample[]): BranchModel[] {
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
    labels: samples.map(({ share }) => share),
    weights: samples.map(({ program, weight }) => (weight * perProgram) / totals.get(program)!),
    trainingSets: trainingSets(
      programs,
      samples.map(({ program }) => program),
    ),
  });
}
