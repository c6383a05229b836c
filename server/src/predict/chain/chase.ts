import type { Load, Piece } from "../calls/splice";
import { addTo } from "../markov";
import { components } from "./components";

/**
 * The longest run of accesses in which each needs the object that the one before loaded.
 * Loads that feed each other, as in `n = n.next`, count once for each step that one walk is expected to take.
 */
export function chaseDepth(pieces: Piece[], visits: number[]): number {
  const visitsOf = new Map<Load, number>();
  pieces.forEach(({ loads }, piece) => loads.forEach((load) => addTo(visitsOf, load, visits[piece])));
  const total = (accesses: Iterable<Load>): number =>
    [...accesses].reduce((sum, each) => sum + (visitsOf.get(each) ?? 0), 0);

  const depths = new Map<Load, number>();
  let deepest = 0;
  for (const group of components(visitsOf.keys(), ({ loadedBy }) => loadedBy)) {
    const starts = new Set(group.flatMap(({ loadedBy }) => loadedBy.filter((load) => depths.has(load))));
    const isWalk = group.length > 1 || group[0].loadedBy.includes(group[0]);
    const steps = isWalk ? Math.max(1, total(group) / Math.max(1, total(starts))) : 1;
    const depth = steps + [...starts].reduce((most, load) => Math.max(most, depths.get(load)!), 0);
    for (const access of group) depths.set(access, depth);
    deepest = Math.max(deepest, depth);
  }
  return Math.round(deepest);
}
