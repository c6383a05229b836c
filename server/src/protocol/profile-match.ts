/** How much of a profile is about the analysed sources. */
import type { Location } from "./findings";
import type { HeapMatch } from "./heap";

export interface ProfileMatch {
  unit: "method" | "sample";
  /** The methods that a recording saw run, or the samples. */
  total: number;
  matched: number;
  /** The methods that have changed since a recording saw them, busiest first. They are not among `matched`. */
  edited: EditedMethod[];
  /** Tells what the profile is of. */
  busiestClass?: string;
}

export interface EditedMethod extends Pick<Location, "file" | "line"> {
  label: string;
  calls: number;
}

export interface ProfileFile {
  file: string;
  kind: "recording" | "samples" | "dump" | "histogram";
  /** Its calls or samples count. */
  usesRun: boolean;
  /** The memory figures are its own. */
  usesHeap: boolean;
}

/** What an analysis went by. It is part of the JSON report. */
export interface Basis {
  sourceFiles: number;
  profiles: ProfileFile[];
  run?: ProfileMatch;
  heap?: HeapMatch;
}
