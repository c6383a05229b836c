/** How much of a profile is about the analysed sources. */
import type { Location } from "./findings";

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
