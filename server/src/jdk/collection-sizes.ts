/** What the JDK's common collections are made of, and how their arrays grow. */
import type { HeapLayout } from "../protocol/heap";

/** An object's fields: the bytes of its primitives, and how many references it has. */
type Fields = [primitives: number, references: number];

export interface CollectionKind {
  structure: "array" | "ring" | "linked" | "hash" | "tree";
  /** A map has a key and a value for each entry. */
  columns: 1 | 2;
  /** A set is two objects: itself and its map. */
  objects: Fields[];
  node?: Fields;
  /** A hash collection that is iterated in the order of insertion, whatever its table's size. */
  keepsOrder?: true;
}

const SET: Fields = [0, 1];
const HASH_MAP: CollectionKind = { structure: "hash", columns: 2, objects: [[16, 4]], node: [4, 3] };
const LINKED_MAP: CollectionKind = {
  structure: "hash",
  columns: 2,
  objects: [[17, 6]],
  node: [4, 5],
  keepsOrder: true,
};
const TREE_MAP: CollectionKind = { structure: "tree", columns: 2, objects: [[8, 7]], node: [1, 5] };
const setOver = (map: CollectionKind): CollectionKind => ({ ...map, columns: 1, objects: [SET, ...map.objects] });

export const ARRAY_LIST = "java.util.ArrayList";
export const ARRAY_DEQUE = "java.util.ArrayDeque";
export const LINKED_LIST = "java.util.LinkedList";

/** None of them is safe for threads to share. */
export const COLLECTION_KINDS = new Map<string, CollectionKind>([
  [ARRAY_LIST, { structure: "array", columns: 1, objects: [[8, 1]] }],
  [ARRAY_DEQUE, { structure: "ring", columns: 1, objects: [[8, 1]] }],
  [LINKED_LIST, { structure: "linked", columns: 1, objects: [[8, 2]], node: [0, 3] }],
  ["java.util.HashMap", HASH_MAP],
  ["java.util.HashSet", setOver(HASH_MAP)],
  ["java.util.LinkedHashMap", LINKED_MAP],
  ["java.util.LinkedHashSet", setOver(LINKED_MAP)],
  ["java.util.TreeMap", TREE_MAP],
  ["java.util.TreeSet", setOver(TREE_MAP)],
]);

const LOAD_FACTOR = 0.75;

const aligned = (bytes: number, { alignment }: HeapLayout): number => Math.ceil(bytes / alignment) * alignment;

export function objectBytes([primitives, references]: Fields, layout: HeapLayout): number {
  return aligned(layout.header + primitives + references * layout.reference, layout);
}

export function arrayBytes(length: number, each: number, layout: HeapLayout): number {
  return aligned(layout.arrayBase + length * each, layout);
}

/** The least power of two that is at most three quarters full. */
export function openSlots(entries: number): number {
  return 2 ** Math.max(1, Math.ceil(Math.log2(entries / LOAD_FACTOR)));
}

/** The length of its array once entries have been added one by one. `first` is its constructor's argument. */
export function capacityFor({ structure }: CollectionKind, entries: number, first?: number): number {
  let length: number;
  switch (structure) {
    case "array":
      length = first ?? (entries > 0 ? 10 : 0);
      while (length < entries) length += Math.max(1, length >> 1);
      return length;
    case "ring":
      // One slot always stays free.
      length = (first ?? 16) + 1;
      while (length <= entries) length += length < 64 ? length + 2 : length >> 1;
      return length;
    case "hash":
      return entries === 0 ? 0 : Math.max(2 ** Math.ceil(Math.log2(first ?? 16)), openSlots(entries));
    case "linked":
    case "tree":
      return 0;
  }
}

/** With no slots, a collection has no array or shares one. */
export function tableBytes(capacity: number, layout: HeapLayout): number {
  return capacity === 0 ? 0 : arrayBytes(capacity, layout.reference, layout);
}

/** Without its elements. */
export function collectionBytes(kind: CollectionKind, entries: number, layout: HeapLayout, first?: number): number {
  const own = kind.objects.reduce((sum, each) => sum + objectBytes(each, layout), 0);
  const nodes = kind.node ? entries * objectBytes(kind.node, layout) : 0;
  return own + nodes + tableBytes(capacityFor(kind, entries, first), layout);
}
