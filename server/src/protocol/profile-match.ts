/** How much of a profile is about the analysed sources. */
import type { Location } from "./findings";
import { counted } from "./wording";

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

const MAX_NAMED = 5;

export function isMismatch({ matched, edited }: ProfileMatch): boolean {
  return matched === 0 || edited.length > 0;
}

export function describeMatch({ unit, total, matched, edited, busiestClass }: ProfileMatch): string {
  const all = counted(total, unit === "method" ? "recorded method" : "sample");
  if (matched === 0 && edited.length === 0) {
    const busiest = busiestClass === undefined ? "" : ` Its busiest class is ${busiestClass}.`;
    return `The profile is not used: of its ${all}, none is in these sources.${busiest}`;
  }
  const share = `These sources match ${matched.toLocaleString("en-US")} of the profile's ${all}.`;
  if (edited.length === 0) return share;
  const names = edited.slice(0, MAX_NAMED).map(({ label }) => label);
  const rest = edited.length > names.length ? ` and ${edited.length - names.length} more` : "";
  return `${share} Edited since the run, and so predicted instead: ${names.join(", ")}${rest}. Record again to measure ${edited.length === 1 ? "it" : "them"}.`;
}
