/** Finds the parts of a method's text that run under a lock. */
import type { Range } from "../../syntax/ast";

export interface LockCall {
  role: "lock" | "unlock";
  at: Range;
}

/**
 * A lock is held from its call to the last `unlock` before the next `lock`, so that an early way out doesn't end it.
 * With no `unlock` there, it is held for as long as the next one is, or to the method's end.
 */
export function heldBetween(calls: LockCall[], methodEnd: number): Range[] {
  const ranges: Range[] = [];
  let released: number | undefined;
  for (const { role, at } of calls.toSorted((a, b) => b.at.start - a.at.start)) {
    if (role === "unlock") released ??= at.start;
    else {
      ranges.push({ start: at.end, end: released ?? ranges.at(-1)?.end ?? methodEnd });
      released = undefined;
    }
  }
  return ranges;
}
