/** Adds up how much of a profile the sources account for. */
import { greatest, rollups, sum } from "d3-array";
import type { Program } from "../index/program";
import type { MethodSummary } from "../index/summary";
import type { ProfileMatch } from "../protocol/profile-match";
import type { Profile } from "./recording";

/** It reads the files one by one, so that a caller who needs only the first can stop. */
export function* profiledMethods(profile: Profile, program: Program): Generator<MethodSummary> {
  const names = new Set(profile.methods.map((method) => method.class));
  const files = new Set([...names].flatMap((name) => [...program.classesNamed(name)].map(({ file }) => file)));
  for (const file of [...files].sort())
    yield* program.summaryOf(file)!.methods.filter((method) => method.profile?.count);
}

export function matchProfile(profile: Profile, program: Program): ProfileMatch {
  const methods = [...profiledMethods(profile, program)];
  const matched = sum(methods, ({ profile: own }) =>
    own?.status === "sampled" ? own.count : Number(own?.status === "measured"),
  );
  const edited = methods.flatMap(({ profile: own, heading: { label, file, line } }) =>
    own?.status === "edited" ? { label, file, line, calls: own.count } : [],
  );
  const seen =
    profile.kind === "samples"
      ? profile.methods
      : profile.methods.flatMap((each) => (each.calls > 0 && !each.generated ? { ...each, count: each.calls } : []));
  const countOf = (methods: { count: number }[]): number => sum(methods, ({ count }) => count);
  const byClass = rollups(seen, countOf, (method) => method.class);
  return {
    unit: profile.kind === "samples" ? "sample" : "method",
    total: profile.kind === "samples" ? Math.round(countOf(seen)) : seen.length,
    matched: Math.round(matched),
    edited: edited.sort((a, b) => b.calls - a.calls),
    busiestClass: greatest(byClass, ([, count]) => count)?.[0],
  };
}
