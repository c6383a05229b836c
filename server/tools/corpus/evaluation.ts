/** Scores an analysis over the corpus, and lays the figures out by program. */
import { existsSync } from "node:fs";
import { mean, median } from "simple-statistics";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import type { Recording } from "../../src/profile/recording";
import type { Rates } from "../../src/verify/score-methods";
import { defined, type Figure, meanOf } from "../../src/verify/statistics";
import type { Summary } from "../../src/verify/summary";
import { scorePredictions, type Verification } from "../../src/verify/verification";
import { readRecording } from "../../src/profile/recordings/read";
import { predictionsFor } from "../../src/service/verify";
import type { Input, Program } from "./programs";

export function recordingOf(program: Program, input: Input): Recording {
  const file = program.recordings[input];
  if (!existsSync(file)) throw new Error(`${file} is missing. Make it with: npm run corpus -- ${program.name}`);
  return readRecording(file);
}

/** To score predictions that were made in another way, pass them to `scorePredictions` with `recordingOf`. */
export async function evaluateProgram(program: Program, settings: Partial<Settings>): Promise<Verification> {
  const recording = recordingOf(program, "a");
  const predictions = await predictionsFor(recording, [program.sources], {
    settings: { ...DEFAULT_SETTINGS, classpath: program.classpath, ...settings },
    useCache: true,
  });
  return scorePredictions(recording, predictions);
}

export interface Column {
  title: string;
  figure: (result: Verification) => Figure;
  isCount?: true;
}

const column = (title: string, figure: (summary: Summary) => Figure): Column => ({
  title,
  figure: ({ summary }) => figure(summary),
});

export const ACCURACY_COLUMNS: Column[] = [
  { ...column("Methods", ({ methods }) => methods), isCount: true },
  column("Next, own", ({ own }) => own.nextAccessAccuracy),
  column("Next", ({ nextAccessAccuracy }) => nextAccessAccuracy),
  column("Next, accessing", ({ accessing }) => accessing.nextAccessAccuracy),
  column("Match", ({ matchRate }) => matchRate),
  column("Termination", ({ terminationRate }) => terminationRate),
  column("AUC", ({ warningAuc }) => warningAuc),
  column("Warned", ({ warnedShare }) => warnedShare),
  column("Rightly", ({ warningPrecision }) => warningPrecision),
  column("Calibration", ({ calibrationError }) => calibrationError),
  column("Cosine", ({ affinityCosine }) => affinityCosine),
  column("Spearman", ({ affinitySpearman }) => affinitySpearman),
  column("Hottest", ({ hottestField }) => hottestField),
  {
    title: "Left out",
    figure: ({ coverage }) => coverage.ran - coverage.matched + coverage.edited + coverage.unresolved,
    isCount: true,
  },
];

/** Over the methods that have an access in their chain. */
function chainColumn(title: string, rate: keyof Rates, statistic: (values: number[]) => number): Column {
  const figure = ({ methods }: Verification): Figure => {
    const values = defined(methods.map(({ withCalls }) => (withCalls?.chainAccesses ? withCalls[rate] : null)));
    return values.length > 0 ? statistic(values) : null;
  };
  return { title, figure };
}

/** The figures that the paper reports. */
export const PAPER_COLUMNS: Column[] = [
  { ...chainColumn("Methods", "nextAccessAccuracy", (values) => values.length), isCount: true },
  chainColumn("Termination", "terminationRate", mean),
  chainColumn("Match", "matchRate", mean),
  chainColumn("Match, median", "matchRate", median),
  chainColumn("Next", "nextAccessAccuracy", mean),
  column("cot", ({ correlations }) => correlations.matchTermination),
  column("ctn", ({ correlations }) => correlations.terminationAccesses),
  column("con", ({ correlations }) => correlations.matchAccesses),
  column("cts", ({ correlations }) => correlations.terminationSize),
  column("cos", ({ correlations }) => correlations.matchSize),
  column("Cosine", ({ affinityCosine }) => affinityCosine),
  column("Spearman", ({ affinitySpearman }) => affinitySpearman),
];

/** A row for each program, then their mean. */
export function evaluationTable(results: Map<string, Verification>, columns = ACCURACY_COLUMNS): string {
  const cell = (figure: Figure, { isCount }: Column, digits: number): string =>
    figure?.toFixed(isCount ? 0 : digits) ?? "-";
  return markdownTable([
    ["Program", ...columns.map(({ title }) => title)],
    ...[...results].map(([name, result]) => [name, ...columns.map((each) => cell(each.figure(result), each, 2))]),
    ["Mean", ...columns.map((each) => cell(meanOf([...results.values()].map(each.figure)), each, 3))],
  ]);
}

/** It can go into the docs as it is. */
export function markdownTable([head, ...body]: string[][]): string {
  const widths = head.map((_, index) => Math.max(...[head, ...body].map((row) => row[index].length)));
  const rule = widths.map((width, index) => (index === 0 ? "-".repeat(width) : ":".padStart(width, "-")));
  const padded = (text: string, index: number): string =>
    index === 0 ? text.padEnd(widths[0]) : text.padStart(widths[index]);
  return [head, rule, ...body].map((row) => `| ${row.map(padded).join(" | ")} |`).join("\n");
}
