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
  evidence: Evidence[];
  /** The memory traffic that it is expected to save, as a share of the program's field accesses. It only ranks. */
  benefit: number;
  fix?: Fix;
  /** Only on a lead, which holds if a measurement bears it out: the command that makes that measurement. */
  settledBy?: string;
}

export function isLead({ settledBy }: Finding): boolean {
  return settledBy !== undefined;
}

export const RECORD_COMMAND = "oopredict record -- COMMAND";
/** For the editor and the HTML report. */
export const HOW_TO_SETTLE = `It pays only if the class has many objects, which the sources can't tell. To count them, run your program as “${RECORD_COMMAND}” and load the recording as a profile.`;

export interface Evidence extends Location {
  message: string;
}

/** Its edits are all in the finding's file, and don't overlap. */
export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Edit extends Region {
  text: string;
}
