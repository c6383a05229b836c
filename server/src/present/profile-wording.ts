import type { Basis, ProfileFile, ProfileMatch } from "../protocol/profile-match";
import { heapSentences } from "./heap-wording";
import { counted } from "./wording";

const MAX_NAMED = 5;

function isMismatch({ matched, edited }: ProfileMatch): boolean {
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

/** Nothing, for a file that counts in full. */
export function whyUnused({ kind, usesRun, usesHeap }: ProfileFile): string | undefined {
  if (usesRun || usesHeap) return undefined;
  return kind === "samples" ? "a recording is loaded, and counts calls exactly" : "only one heap counts at a time";
}

/** Something in it needs the user's attention. */
export function isPoorBasis({ profiles, run, heap }: Basis): boolean {
  const isPoorHeap = heap !== undefined && (heap.matchedBytes === 0 || heap.stale.length > 0);
  return (run !== undefined && isMismatch(run)) || isPoorHeap || profiles.some(whyUnused);
}

export function basisSentences({ profiles, run, heap }: Basis): string[] {
  return [
    ...(run ? [describeMatch(run)] : []),
    ...(heap ? heapSentences(heap) : []),
    ...profiles.filter(whyUnused).map((each) => `${each.file} is not used: ${whyUnused(each)}.`),
  ];
}
