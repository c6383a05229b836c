/** Adds up how much of a profile the sources account for. */
import { ascending, greatest, rollups, sum } from "d3-array";
import type { FileIndex, MethodSummary } from "../index/summary";
import type { ProfileMatch } from "../protocol/profile-match";
import type { Profile } from "./recording";

/** Nothing, for a file that the profile doesn't show. */
export function matchInFile(methods: MethodSummary[]): FileIndex["profile"] {
  const matched = sum(methods, ({ profile }) =>
    profile?.status === "sampled" ? profile.count : Number(profile?.status === "measured"),
  );
  const edited = methods.flatMap(({ profile, heading: { label, file, line } }) =>
    profile?.status === "edited" ? { label, file, line, calls: profile.count } : [],
  );
  return matched > 0 || edited.length > 0 ? { matched, edited } : undefined;
}

export function matchProfile(profile: Profile, indexes: FileIndex[]): ProfileMatch {
  const seen =
    profile.kind === "samples"
      ? profile.methods
      : profile.methods.flatMap((each) => (each.calls > 0 && !each.generated ? { ...each, count: each.calls } : []));
  const countOf = (methods: { count: number }[]): number => sum(methods, ({ count }) => count);
  const byClass = rollups(seen, countOf, (method) => method.class);
  return {
    unit: profile.kind === "samples" ? "sample" : "method",
    total: profile.kind === "samples" ? Math.round(countOf(seen)) : seen.length,
    matched: Math.round(sum(indexes, (index) => index.profile?.matched)),
    edited: indexes
      .flatMap((index) => index.profile?.edited ?? [])
      .sort((a, b) => b.calls - a.calls || ascending(a.file, b.file) || a.line - b.line),
    busiestClass: greatest(byClass, ([, count]) => count)?.[0],
  };
}
