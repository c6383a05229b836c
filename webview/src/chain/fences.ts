/** Where a chain has a fence: a line that no access is moved across in the direction that would matter. */
import type { Row } from "./fold";

export interface Fences {
  /** Each says why there is one. */
  fenceAbove?: string;
  fenceBelow?: string;
}

function lockOf(row: Row | undefined): number {
  return (row?.kind === "access" ? row.access.lock : row?.site.calls[0].lock) ?? -1;
}

/** A volatile write comes after all that is above it, and a volatile read before all that is below it. */
export function fencesAround(row: Row, previous: (Row | undefined)[], next: (Row | undefined)[]): Fences {
  const fences: Fences = {};
  if (row.kind !== "access") {
    if (row.site.holdsFence) fences.fenceBelow = "it takes a lock or has a volatile access";
  } else if (row.access.volatile) {
    if (row.access.op === "put") fences.fenceAbove = "a volatile write comes after all before it";
    else fences.fenceBelow = "a volatile read comes before all after it";
  }
  const isOutside = (other: Row | undefined): boolean => lockOf(other) < lockOf(row);
  if (previous.some(isOutside)) fences.fenceAbove ??= "a lock is taken before it";
  if (next.some(isOutside)) fences.fenceBelow ??= "a lock is released after it";
  return fences;
}
