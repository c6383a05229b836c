/** What the text and HTML reports both say, as plain strings. */
import path from "node:path";
import { counted } from "../../present/wording";
import type { Settings } from "../../protocol/settings";
import type { ClassScore } from "../../verify/score-classes";
import type { MethodPlace, MethodScore } from "../../verify/score-methods";
import type { Figure } from "../../verify/statistics";
import { type MeanRates, POOR_ACCURACY, type Summary } from "../../verify/summary";
import type { Verification } from "../../verify/verification";

export interface VerifyReport extends Verification, Pick<Settings, "model" | "depth"> {
  version: 1;
  recording: string;
  profile: string | null;
  /** A JVM was killed, so the recording ends at its last snapshot. */
  partial: boolean;
}

export interface Table {
  title: string;
  head: string[];
  /** A line break in a cell starts a note on it. */
  rows: string[][];
  /** The columns that hold words. The others hold numbers. */
  textColumns: number[];
}

export function decimal(figure: Figure | undefined): string {
  return figure?.toFixed(2).replace("-0.00", "0.00") ?? "-";
}

export const whole = (count: number): string => count.toLocaleString("en-US");

const MAX_NAMED = 5;

function namingLine(lead: string, methods: MethodPlace[]): string[] {
  if (methods.length === 0) return [];
  const names = methods.slice(0, MAX_NAMED).map(({ label }) => label);
  const more = methods.length > MAX_NAMED ? ` and ${whole(methods.length - MAX_NAMED)} more` : "";
  return [`${lead}: ${names.join(", ")}${more}.`];
}

export function contextLines(report: VerifyReport): string[] {
  const { recording, model, depth, profile, partial, coverage, minCalls } = report;
  const { ran, matched, edited, unresolved } = coverage;
  const profiled = profile === null ? "" : `, with the profile ${path.basename(profile)}`;
  const leftOut = [
    ...(edited > 0 ? [`${counted(edited, "method")} whose accesses differ from the code that ran`] : []),
    ...(unresolved > 0 ? [`${counted(unresolved, "method")} with unresolved accesses (try --classpath)`] : []),
    ...(minCalls > 1 ? [`methods that ran fewer than ${minCalls} times`] : []),
  ];
  return [
    `${path.basename(recording)} against the ${model} model at depth ${depth}${profiled}.`,
    report.fields === "memory"
      ? "Scored on all memory, but for what happens inside the JDK."
      : "Scored on reference fields.",
    `Methods that ran: ${whole(ran)}. In these sources: ${whole(matched)}.`,
    ...(leftOut.length > 0 ? [`Left out: ${leftOut.join("; ")}.`] : []),
    ...namingLine("Edited since the run", report.edited),
    ...namingLine("Not scored with calls, since a callee was edited", report.callersOfEdited),
    ...(partial ? ["The program was killed, so the recording ends at its last snapshot."] : []),
  ];
}

function ratesTable(summary: Summary): Table {
  const row = (label: string, rates: MeanRates): string[] => [
    label,
    whole(rates.methods),
    ...[rates.nextAccessAccuracy, rates.matchRate, rates.terminationRate].map(decimal),
  ];
  return {
    title: "Chains",
    head: ["Accesses", "Methods", "Next access", "Match", "Termination"],
    rows: [
      row("With calls", summary),
      row("With calls, where the run made any", summary.accessing),
      row("Own, where the chain has a choice", summary.own),
    ],
    textColumns: [0],
  };
}

function figureTable(title: string, figures: [string, Figure][]): Table {
  return { title, head: [], rows: figures.map(([label, figure]) => [label, decimal(figure)]), textColumns: [0] };
}

export function summaryTables(summary: Summary): Record<"chains" | "warnings" | "fields" | "correlations", Table> {
  const { correlations } = summary;
  const over = (count: number): string => `(${counted(count, "class", "classes")})`;
  return {
    chains: ratesTable(summary),
    warnings: figureTable("Warnings", [
      ["Warning AUC", summary.warningAuc],
      ["Share of methods warned", summary.warnedShare],
      [`Share of those that score under ${POOR_ACCURACY}`, summary.warningPrecision],
      ["Gap between predictability and accuracy", summary.calibrationError],
    ]),
    fields: figureTable("Fields", [
      [`Affinity cosine ${over(summary.affinityClasses)}`, summary.affinityCosine],
      ["Affinity Spearman", summary.affinitySpearman],
      [`Hottest field found ${over(summary.hottestFieldClasses)}`, summary.hottestField],
    ]),
    correlations: figureTable("Spearman correlations", [
      ["Match and termination (cot)", correlations.matchTermination],
      ["Termination and accesses (ctn)", correlations.terminationAccesses],
      ["Match and accesses (con)", correlations.matchAccesses],
      ["Termination and size (cts)", correlations.terminationSize],
      ["Match and size (cos)", correlations.matchSize],
    ]),
  };
}

export function methodTable(title: string, methods: MethodScore[]): Table {
  return {
    title,
    head: ["Calls", "Next access", "Expected", "Own", "Match", "Termination", "Method"],
    rows: methods.map(({ calls, withCalls, own, label, file, line }) => [
      whole(calls),
      decimal(withCalls?.nextAccessAccuracy),
      decimal(withCalls?.predictability),
      decimal(own?.nextAccessAccuracy),
      decimal(withCalls?.matchRate),
      decimal(withCalls?.terminationRate),
      `${label}\n${path.basename(file)}:${line}${withCalls?.hard ? ", warned" : ""}`,
    ]),
    textColumns: [6],
  };
}

export function worstTable({ worst, poorMethods }: Verification): Table {
  const cut = `: ${worst.length} of the ${whole(poorMethods)} that score under ${POOR_ACCURACY}`;
  return methodTable(`Worst-predicted hot methods${poorMethods > worst.length ? cut : ""}`, worst);
}

export function classTable(title: string, classes: ClassScore[]): Table {
  return {
    title,
    head: ["Accesses", "Fields", "Cosine", "Spearman", "Class", "Hottest reference, predicted", "Measured"],
    rows: classes.map((each) => [
      whole(each.accesses),
      whole(each.accessedFields),
      decimal(each.affinityCosine),
      decimal(each.affinitySpearman),
      each.label,
      each.predictedHottest.join(", ") || "-",
      each.measuredHottest ?? "-",
    ]),
    textColumns: [4, 5, 6],
  };
}
