/** Advice. `analyze --format json` prints each `Finding`, so names here are a public contract. */
import type { Region, Span } from "./report";

/** Each has a page in `docs/rules`. */
export const RULE_NAMES = [
  "inline-object",
  "repeated-load",
  "split-cold",
  "broken-padding",
  "false-sharing",
  "unordered-access",
  "boxed-collection",
  "empty-collection",
  "small-collection",
  "linked-list",
  "flatten-array",
] as const;
export type RuleName = (typeof RULE_NAMES)[number];

export interface Location extends Span {
  file: string;
}

/** Its span is the name that it is about. */
export interface Finding extends Location {
  rule: RuleName;
  /** Binary name of the class that it is in. */
  class: string;
  /** What is wrong and what to do about it. */
  message: string;
  /** The field of `class` that it is about. */
  field?: string;
  /** For `split-cold`: the fields to move. */
  coldFields?: string[];
  evidence: Evidence[];
  /** What the change is expected to save, as a share of the heap or of the program's field accesses. It only ranks. */
  benefit: number;
  /** Over the whole heap. Absent without a heap or a histogram. */
  savedBytes?: number;
  fix?: Fix;
  /** Where there is no fix: the change as Java, in the program's own names, and why it must be made by hand. */
  sketch?: string;
  obstacle?: string;
  /** With `--baseline`. */
  baseline?: "new" | "unchanged";
  /** Only on a lead, which holds if a measurement bears it out: the command that makes that measurement. */
  settledBy?: string;
}

export function isLead({ settledBy }: Pick<Finding, "settledBy">): boolean {
  return settledBy !== undefined;
}

export const RECORD_COMMAND = "oopredict record --heap -- COMMAND";
/** For the editor and the HTML report. */
export const HOW_TO_SETTLE = `It pays only if there are many of these, which the sources can't tell. To count them, run your program as “${RECORD_COMMAND}” and load the recording as a profile.`;

export interface Evidence extends Location {
  message: string;
}

/** A file's edits are in order, and don't overlap. */
export interface Fix {
  title: string;
  /** In the finding's file. */
  edits: Edit[];
  otherFiles?: FileEdits[];
}

export interface FileEdits {
  file: string;
  edits: Edit[];
}

export function editsOf(file: string, { edits, otherFiles = [] }: Fix): FileEdits[] {
  return [{ file, edits }, ...otherFiles];
}

export interface Edit extends Region {
  text: string;
}
