/** The words for simulated misses beside the code. */
import type { Access, MethodReport } from "../protocol/report";
import type { AccessMisses } from "../protocol/simulation";
import { accessLabel, percent } from "./notation";

/** A chain's accesses that miss less often are shown as hits are: with nothing. */
const LEAST_RATE = 0.01;
const LEAST_SHARE = 0.02;
const MAX_NAMED = 3;

export function timeShare(share: number): string {
  return `${percent(share)} of memory time`;
}

/** Follows an access's label in a graph. */
export function missMark(misses: AccessMisses | undefined): string {
  return misses && misses.rate >= LEAST_RATE ? ` · ${percent(misses.rate)} miss` : "";
}

/** A line's accesses to one field share their figures, so those count once. */
export function timeShareOf(accesses: Access[]): number {
  const shares = new Map(accesses.map((each) => [`${each.line} ${each.class} ${each.field}`, each.misses?.share ?? 0]));
  return [...shares.values()].reduce((sum, share) => sum + share, 0);
}

/** Follows a folded call's label in a graph. */
export function callMark(share: number): string {
  return share >= LEAST_SHARE ? ` · ${timeShare(share)}` : "";
}

export function missSentence({ rate, share }: AccessMisses): string {
  return `Simulated: ${rate > 0 ? `${percent(rate)} of these accesses miss` : "none of these accesses misses"} the caches, ${timeShare(share)}.`;
}

/** Of a method's chain, costliest first. */
export function chainMisses({ states }: MethodReport): string | undefined {
  const missing = states
    .flatMap(({ accesses }) => accesses)
    .filter(({ misses }) => missMark(misses))
    .sort((a, b) => b.misses!.share - a.misses!.share);
  const named = new Map(missing.toReversed().map((each) => [accessLabel(each), each.misses!.rate]));
  const labels = [...new Set(missing.map(accessLabel))].slice(0, MAX_NAMED);
  return labels.length > 0
    ? `Simulated misses: ${labels.map((label) => `${label} ${percent(named.get(label)!)}`).join(", ")}.`
    : undefined;
}
