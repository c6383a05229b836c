import type { ProfileMatch } from "../protocol/profile-match";
import { counted } from "./wording";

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
