/** Sorts the collections that one field owns by class, depth and size, for rules to work out what a change would save. */
import { openSlots } from "../jdk/collection-sizes";
import { type CollectionGroup, MAX_EXACT_ENTRIES } from "../profile/heap";
import type { HeapType } from "../profile/heaps/graph";
import type { Counts } from "./collections";

/** How many collections may lie one inside another and still be told apart. */
export const MAX_DEPTHS = 3;
const BUCKETS = 64;

/** Larger ones that would need the same hash table go together. */
function bucketOf(entries: number): number {
  return entries <= MAX_EXACT_ENTRIES ? entries : MAX_EXACT_ENTRIES + Math.log2(openSlots(entries));
}

export class GroupTally {
  private readonly byKey = new Map<number, CollectionGroup>();

  add(type: number, { name }: HeapType, depth: number, counts: Counts, isWrapped: boolean): void {
    // An array with no slots can be shared, which one that only holds nulls can't.
    const bucket = counts.entries === 0 && counts.capacity > 0 ? BUCKETS - 1 : bucketOf(counts.entries);
    const key = ((type * MAX_DEPTHS + depth) * BUCKETS + bucket) * 2 + Number(isWrapped);
    let group = this.byKey.get(key);
    if (!group) this.byKey.set(key, (group = { ...emptyGroup(name, depth), isWrapped: isWrapped || undefined }));
    group.count++;
    group.entries += counts.entries;
    group.capacity += counts.capacity;
    group.bytes += counts.bytes;
    group.arrayBytes += counts.arrayBytes;
    group.numbers += counts.numbers;
    group.numberBytes += counts.numberBytes;
    group.boxBytes += counts.boxBytes;
    group.soleObjects += counts.soleObjects;
    group.soleObjectBytes += counts.soleObjectBytes;
  }

  get groups(): CollectionGroup[] {
    return [...this.byKey.values()];
  }
}

export function emptyGroup(name: string, depth: number): CollectionGroup {
  return {
    ...{ class: name, depth, count: 0, entries: 0, capacity: 0, bytes: 0, arrayBytes: 0 },
    ...{ numbers: 0, numberBytes: 0, boxBytes: 0, soleObjects: 0, soleObjectBytes: 0 },
  };
}
