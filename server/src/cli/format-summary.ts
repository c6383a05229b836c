/** What `analyze` prints by default: one screen, with the most important first. */
import { size } from "../present/heap-wording";
import { paragraph } from "../present/methods";
import { percent } from "../present/notation";
import * as summary from "../present/summary";
import { table } from "../present/table";
import { counted } from "../present/wording";
import type { Finding, Location } from "../protocol/findings";
import { type ChaseSpot, HOT_SPOT_LISTS, type MemorySpot } from "../protocol/hot-spots";
import type { Basis } from "../protocol/profile-match";
import type { Report } from "../protocol/report";
import { findingLines } from "./format-text";
import type { Output, Pieces } from "./output";
import { shortPath } from "./terminal";

const { MAX_ROWS } = summary;
/** The JSON and `--method` have the whole of a chase. */
const MAX_CHASE_LENGTH = 110;
const RECORD = "oopredict record --heap -- COMMAND";
const RECORDING = "oopredict.recording";

const placeOf = ({ file, line }: Location): string => `${shortPath(file)}:${line}`;

export async function* formatSummary(output: Output): Pieces {
  const { basis } = output;
  const [spots, { findings, leads }] = await Promise.all([output.hotSpots(), output.advice]);
  const classes = spots.classes.slice(0, MAX_ROWS.classes).map((each) => [each.figures, each.label, placeOf(each)]);
  const findingsSection = findingsLines(findings, output.failOnFindings ? Infinity : MAX_ROWS.findings);
  const misses = (spots.misses ?? [])
    .slice(0, MAX_ROWS.chases)
    .map((each) => [each.figures, each.label, placeOf(each)]);
  const sections = [
    summary.basisRows(basis, shortPath).map(([name, text]) => name.padEnd(9) + text),
    spots.misses ? [summary.listHeading("misses", basis), ...orElse(table(misses, 1), "misses")] : [],
    basis.heap?.matchedBytes ? memoryLines(spots.memory, basis) : [],
    findings.length > 0 ? findingsSection : [],
    [summary.listHeading("chases", basis), ...orElse(chaseLines(spots.chases, basis), "chases")],
    [summary.listHeading("classes", basis), ...orElse(table(classes, 1), "classes")],
    findings.length > 0 ? [] : findingsSection,
    adviceLines(leads, MAX_ROWS.leads, "lead", ", which pay only if a run shows many objects"),
    ["Next", ...table(nextCommands(output, spots, summary.hasRun(basis), findings))],
  ];
  yield `${sections
    .flatMap((lines) => (lines.length > 0 ? paragraph(lines) : []))
    .join("")
    .trimEnd()}\n`;
}

function orElse(lines: string[], list: keyof typeof HOT_SPOT_LISTS): string[] {
  return lines.length > 0 ? lines : [`  ${HOT_SPOT_LISTS[list].whenEmpty}`];
}

function memoryLines(spots: MemorySpot[], basis: Basis): string[] {
  const { bytes, matchedBytes } = basis.heap!;
  const rows = summary
    .firstMemorySpots(spots)
    .map((spot) => [
      size(spot.bytes),
      percent(spot.bytes / bytes),
      spot.label,
      summary.memoryDetail(spot),
      placeOf(spot),
    ]);
  const others = bytes - matchedBytes;
  const lines = table([...rows, [size(others), percent(others / bytes), "", "", ""]], 2);
  return [
    summary.listHeading("memory", basis),
    ...lines.slice(0, -1),
    ...(others > 0 ? [`${lines.at(-1)}  ${summary.restOfHeap(basis.heap!)}`] : []),
  ];
}

function chaseLines(chases: ChaseSpot[], basis: Basis): string[] {
  return chases.slice(0, MAX_ROWS.chases).flatMap((chase) => {
    const { label, figures } = chase;
    const text = figures.length > MAX_CHASE_LENGTH ? `${figures.slice(0, MAX_CHASE_LENGTH - 1)}…` : figures;
    return [`  ${label}${summary.chaseMark(chase, basis)}  ${placeOf(chase)}`, `      ${text}`];
  });
}

function findingsLines(all: Finding[], most: number): string[] {
  const shown = all.filter(({ baseline }) => baseline !== "unchanged");
  const noun = all.some(({ baseline }) => baseline) ? "new finding" : "finding";
  const known = all.length - shown.length;
  return [
    ...(shown.length > 0 ? adviceLines(shown, most, noun, "") : [`No ${noun}s.`]),
    ...(known > 0 ? [`${counted(known, "finding is", "findings are")} in the baseline.`] : []),
  ];
}

function adviceLines(all: Finding[], most: number, noun: string, caveat: string): string[] {
  if (all.length === 0) return [];
  const cut = all.length > most ? `. The first ${most}; --all lists them with their evidence` : "";
  const kindOf = ({ rule }: Finding): string => (noun === "lead" ? `lead (${rule})` : rule);
  return [
    counted(all.length, noun) + (all.length === 1 ? caveat.replace("pay", "pays") : caveat) + cut,
    ...all.slice(0, most).map((each) => findingLines(each, kindOf(each))[0]),
  ];
}

/** As a POSIX shell or PowerShell takes it. */
function quoted(argument: string): string {
  return /^[\p{L}\p{N}_./\\:@%+,=-][\p{L}\p{N}_./\\:@%+,=#-]*$/u.test(argument)
    ? argument
    : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** Each command comes with why it is worth running. */
function nextCommands(
  { basis, sourceArguments }: Output,
  spots: Report["hotSpots"],
  hasRun: boolean,
  findings: Finding[],
): string[][] {
  const { profiles, heap } = basis;
  const command = (name: string, files: string[], ...rest: string[]): string =>
    ["oopredict", name, ...sourceArguments, ...files.flatMap((file) => ["--profile", file]), ...rest]
      .map(quoted)
      .join(" ");
  const analyze = (files: string[], ...rest: string[]): string => command("analyze", files, ...rest);
  const used = profiles.filter(({ usesRun, usesHeap }) => (usesRun && hasRun) || (usesHeap && heap?.matchedBytes));
  const files = used.map(({ file }) => shortPath(file));
  // A name with a dot for a nested class needs no quotes.
  const nameOf = (binary: string): string => binary.slice(binary.lastIndexOf(".") + 1).replace(/\$(?=\p{Lu})/gu, ".");
  const [[largest], [chase]] = [spots.memory, spots.chases];
  const steps = [
    findings.some(({ fix, sketch }) => fix ?? sketch) && ["See how to make the changes:", command("fix", files)],
    largest && [
      `See where the bytes of ${nameOf(largest.class)} go:`,
      analyze(files, "--class", nameOf(largest.class)),
    ],
    chase && ["See the first chase in full:", analyze(files, "--method", `${nameOf(chase.class)}#${chase.name}`)],
  ];
  const measure = [
    [hasRun ? "Measure what each field costs:" : "Measure a run and its heap:", RECORD],
    ["Then:", analyze([RECORDING])],
  ];
  const needsHeap = !largest || heap?.countsOnly;
  const listing = ["List every method and class:", analyze(files, "--all")];
  return [...(needsHeap ? measure : []), ...steps.filter((step) => !!step), listing].slice(
    0,
    needsHeap ? 4 : 2 + Number(!!steps[0]),
  );
}
