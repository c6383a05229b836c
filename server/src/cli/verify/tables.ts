/** What the text and HTML reports both say, as plain strings. */
import path from "node:path";
import { percent } from "../../present/notation";
import type { Table } from "../../present/table";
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
      ? "Scored on all fields and array elements, except inside the JDK."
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
      ["Chance that a poor method ranks below a good one (AUC)", summary.warningAuc],
      ["Share of methods warned", summary.warnedShare],
      [`Share of those that score under ${POOR_ACCURACY}`, summary.warningPrecision],
      ["Gap between predictability and accuracy", summary.calibrationError],
    ]),
    fields: figureTable("Fields", [
      [`Similarity of affinity weights, by cosine ${over(summary.affinityClasses)}`, summary.affinityCosine],
      ["Similarity of their order, by Spearman", summary.affinitySpearman],
      [`Hottest field found ${over(summary.hottestFieldClasses)}`, summary.hottestField],
    ]),
    correlations: figureTable("Rank correlations over methods (Spearman)", [
      ["Match rate and termination rate", correlations.matchTermination],
      ["Termination rate and accesses in the chain", correlations.terminationAccesses],
      ["Match rate and accesses in the chain", correlations.matchAccesses],
      ["Termination rate and bytecode size", correlations.terminationSize],
      ["Match rate and bytecode size", correlations.matchSize],
    ]),
  };
}

export function whereIs({ class: name, file, line }: MethodPlace): string {
  const owner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
  return `${owner && `${owner}, `}${path.basename(file)}:${line}`;
}

export function methodTable(title: string, methods: MethodScore[]): Table {
  return {
    title,
    head: ["Calls", "Next access", "Expected", "Own", "Match", "Termination", "Method"],
    rows: methods.map(({ calls, withCalls, own, ...place }) => [
      whole(calls),
      decimal(withCalls?.nextAccessAccuracy),
      decimal(withCalls?.predictability),
      decimal(own?.nextAccessAccuracy),
      decimal(withCalls?.matchRate),
      decimal(withCalls?.terminationRate),
      `${place.label}\n${whereIs(place)}${withCalls?.hard ? ", warned" : ""}`,
    ]),
    textColumns: [6],
  };
}

export const DISTRUST = "Methods to distrust";
export const REMEDY =
  "Where a chain leaves a call out, read the chain of that method. To mend wrong odds, load this recording as a profile.";

/** The whole result in a sentence or two. */
export function verdict({ summary, worst, poorMethods }: Verification): string {
  if (summary.nextAccessAccuracy === null) return "No method was scored with its calls.";
  const mean = `On average, a method's next access was guessed right ${percent(summary.nextAccessAccuracy)} of the time.`;
  const poor = percent(POOR_ACCURACY);
  if (poorMethods === 0) return `${mean} No method scores under ${poor}.`;
  const cut = poorMethods > worst.length ? ` These ${worst.length} cost the most wrong guesses.` : "";
  return `${mean} Under ${poor}: ${whole(poorMethods)} of ${counted(summary.methods, "method")}.${cut}`;
}

export function scoreOf({ withCalls, calls }: MethodScore): string {
  return `${percent(withCalls!.nextAccessAccuracy!)} right in ${counted(calls, "call")}`;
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
