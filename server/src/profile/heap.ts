/** What a heap showed of the analysed classes, as the rest of the product sees it. It holds no value from the heap. */
import type { ClassBytes, FieldBytes, FieldHeap, HeapLayout } from "../protocol/heap";

export interface Heap {
  objects: number;
  bytes: number;
  /** From a histogram. */
  countsOnly?: true;
  layout?: HeapLayout;
  /** The analysed classes that it has, by binary name. */
  classes: Map<string, HeapClass>;
  /** Every class that has objects, as a histogram lists it. */
  all: ClassBytes[];
  /** The largest classes among what is neither analysed nor owned. */
  rest: ClassBytes[];
  /** Outside the JDK. */
  largestClass?: string;
}

export interface HeapClass {
  objects: number;
  bytes: number;
  /** The names of the instance fields that it declared. A histogram has none. */
  declared?: string[];
  /** What each field owns in the objects of this very class. */
  parts: FieldBytes[];
  /** The reference fields that it declares or inherits straight from a library. */
  fields: { class: string; name: string; heap: FieldHeap; groups: CollectionGroup[] }[];
  statics: { name: string; heap: FieldHeap; groups: CollectionGroup[] }[];
}

/** Sums over some collections or arrays. Bytes count only what nothing else refers to. */
export interface CollectionTotals {
  /** Entries. An array of references has as many as are not null. */
  entries: number;
  /** The slots of their arrays. */
  capacity: number;
  /** With their arrays, nodes and views, but not their elements. */
  bytes: number;
  arrayBytes: number;
  /** Their elements, keys and values that are boxed numbers or characters; the bytes of those values; and of the boxes. */
  numbers: number;
  numberBytes: number;
  boxBytes: number;
  /** Their elements of analysed classes that nothing else refers to. */
  soleObjects: number;
  soleObjectBytes: number;
}

/** The collections or arrays of one class and of like size that only one field leads to. */
export interface CollectionGroup extends CollectionTotals {
  class: string;
  /** 0 for the field's own target, 1 for a collection in that, and so on. */
  depth: number;
  /** A library's object, such as a pair, lies between it and the collection that it is in. */
  isWrapped?: true;
  count: number;
}

/** Up to this many entries, all collections of a group have the same number. */
export const MAX_EXACT_ENTRIES = 16;

/** How many classes are kept of each list of them. */
export const MAX_CLASSES = 8;

const JDK_CLASS = /^(java|javax|jdk|sun|com\.sun)\.|^(boolean|byte|char|short|int|long|float|double)\[/;

/** Of an instance field. */
export function fieldIn({ classes }: Heap, field: { class: string; name: string }): FieldHeap | undefined {
  return classes.get(field.class)?.fields.find((each) => each.name === field.name && each.class === field.class)?.heap;
}

export function largestFirst<Item extends { bytes: number }>(items: Item[]): Item[] {
  return items.filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}

export function isJdkClass(name: string): boolean {
  return JDK_CLASS.test(name);
}

export function largestOutsideJdk(classes: ClassBytes[]): string | undefined {
  return largestFirst(classes).find((each) => !isJdkClass(each.class))?.class;
}
