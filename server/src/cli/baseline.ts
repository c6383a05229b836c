/** `--baseline`: tells new findings from those of an earlier report. No line number plays a part. */
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { group } from "d3-array";
import type * as sarif from "sarif";
import { decodeOutput } from "../host/files";
import type { Finding } from "../protocol/findings";
import type { ProgramReport } from "../service/report";
import { shortPath, UsageError } from "./terminal";

/** A longer text can't be one string. */
const MAX_BYTES = 500e6;

/** What a report tells of a finding. Older SARIF reports have neither class nor field. */
export interface Known {
  rule: string;
  file: string;
  class?: string;
  field?: string;
  /** Its message, and then those of its evidence. */
  messages: string[];
}

function knownOf({ rule, file, class: owner, field, message, evidence = [] }: Finding): Known {
  return { rule, file, class: owner, field, messages: [message, ...evidence.map((each) => each.message)] };
}

function knownOfResult({ ruleId = "", locations, message, relatedLocations = [], properties }: sarif.Result): Known {
  const file = decodeURIComponent(locations?.[0].physicalLocation?.artifactLocation?.uri ?? "");
  const messages = [message.text?.split("\n")[0], ...relatedLocations.map((each) => each.message?.text)];
  const { class: owner, field } = (properties ?? {}) as Partial<Known>;
  return { rule: ruleId, file, class: owner, field, messages: messages.map((text) => text ?? "") };
}

export function readBaseline(file: string): Known[] {
  const refusal = (reason: string): UsageError => new UsageError(`${shortPath(file)} can't be a baseline: ${reason}`);
  if (statSync(file).size > MAX_BYTES) throw refusal("it has over 500 MB. A SARIF report is far smaller.");
  const text = decodeOutput(readFileSync(file));
  try {
    const report = JSON.parse(text) as Partial<sarif.Log> & { findings?: Finding[] };
    const known =
      report.findings?.map(knownOf) ?? report.runs?.flatMap(({ results = [] }) => results.map(knownOfResult));
    if (known) return known;
  } catch (error) {
    if (error instanceof SyntaxError) throw refusal(`it is not JSON, or is cut short. ${error.message}`);
  }
  throw refusal("it is not what analyze prints with --format json or --format sarif.");
}

const stemOf = (file: string): string => path.win32.basename(file, ".java");

/** Without its figures, which change from run to run, and without the name of its file's class. */
function wordsOf({ file }: Known, message: string): string {
  const words = message.replace(/[<>]?\b\d[\d,.]*( ?([KMGT]B|%|bytes?))?/g, "#").match(/[\p{L}\p{N}_$]+/gu) ?? [];
  return words.filter((word) => word !== stemOf(file)).join(" ");
}

/** The field, or for a finding on a class or a loop the message, which names what it is about. */
const subjectOf = (known: Known): string => known.field ?? wordsOf(known, known.messages[0]);
const allWordsOf = (known: Known): string =>
  known.messages
    .map((message) => wordsOf(known, message))
    .sort()
    .join();

/** Each earlier finding accounts for one at most. The surest matches are made first. */
export function matchBaseline(findings: Finding[], baseline: Known[], files: string[]): Finding[] {
  const stems = new Set(files.map(stemOf));
  const fresh = new Map(findings.map((finding) => [knownOf(finding), finding]));
  const left = new Set(baseline);
  const match = (keyOf: (known: Known) => unknown[], mayServe: (old: Known) => boolean = () => true): void => {
    const key = (known: Known): string => JSON.stringify([known.rule, ...keyOf(known)]);
    const earlier = group([...left].filter(mayServe), key);
    for (const known of fresh.keys()) if (left.delete(earlier.get(key(known))?.shift() ?? known)) fresh.delete(known);
  };
  const isGone = ({ file }: Known): boolean => !stems.has(stemOf(file));
  match((known) => [known.class, allWordsOf(known)]);
  match((known) => [known.class, subjectOf(known)]);
  match((known) => [stemOf(known.file), allWordsOf(known)]);
  match((known) => [stemOf(known.file), subjectOf(known)]);
  // Its file was renamed.
  match((known) => [allWordsOf(known)], isGone);
  match((known) => [subjectOf(known)], isGone);
  // A report without fields may have other words for a finding, but its message names the field.
  for (const known of fresh.keys()) {
    const isSame = (old: Known): boolean =>
      old.field === undefined &&
      old.rule === known.rule &&
      (isGone(old) || stemOf(old.file) === stemOf(known.file)) &&
      wordsOf(old, old.messages[0]).split(" ").includes(known.field!);
    if (left.delete([...left].find(isSame) ?? known)) fresh.delete(known);
  }
  const added = new Set(fresh.values());
  return findings.map((finding) => ({ ...finding, baseline: added.has(finding) ? "new" : "unchanged" }));
}

export async function withBaseline(report: ProgramReport, baseline: Known[]): ReturnType<ProgramReport["advice"]> {
  const { findings, leads } = await report.advice();
  return { findings: matchBaseline(findings, baseline, [...report.service.workspace.analyses.keys()]), leads };
}
