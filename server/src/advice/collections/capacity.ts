/** The first capacity that wastes least for the sizes that some collections have. */
import { greatest, sum } from "d3-array";
import { capacityFor, type CollectionKind, tableBytes } from "../../jdk/collection-sizes";
import { type CollectionGroup, MAX_EXACT_ENTRIES } from "../../profile/heap";
import type { HeapLayout } from "../../protocol/heap";
import { entriesEach } from "./census";

/** Largest first. */
const CHOICES: Record<CollectionKind["structure"], number[]> = {
  array: [8, 6, 4, 3, 2, 1, 0],
  ring: [7, 3, 1],
  hash: [8, 4, 2],
  linked: [],
  tree: [],
};
/** A smaller one grows more often, so it must save this much more to be taken. */
const NEARLY = 0.9;

/** Of the arrays of some collections, had each been created with this capacity. */
export function tablesWith(kind: CollectionKind, some: CollectionGroup[], sizes: HeapLayout, first?: number): number {
  return sum(some, (group) => group.count * tableBytes(capacityFor(kind, entriesEach(group), first), sizes));
}

/** `now` gives the bytes of a group's arrays as they are. Large collections grow alike from any start. */
export function bestCapacity(
  kind: CollectionKind,
  all: CollectionGroup[],
  sizes: HeapLayout,
  now = ({ arrayBytes }: CollectionGroup): number => arrayBytes,
): { capacity: number; bytes: number } | undefined {
  const small = all.filter((group) => entriesEach(group) <= MAX_EXACT_ENTRIES);
  const choices = CHOICES[kind.structure].map((capacity) => ({
    capacity,
    bytes: sum(small, now) - tablesWith(kind, small, sizes, capacity),
  }));
  const most = greatest(choices, ({ bytes }) => bytes)?.bytes ?? 0;
  return most > 0 ? choices.find(({ bytes }) => bytes >= NEARLY * most) : undefined;
}
