import type { Range } from "./ast";

/** The one replacement that turns a text into another: its range in the first, and how much longer it makes it. */
export function editBetween(before: string, after: string): Range & { growth: number } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let tail = 0;
  while (
    tail < shorter - start &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  ) {
    tail++;
  }
  return { start, end: before.length - tail, growth: after.length - before.length };
}
