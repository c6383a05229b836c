/** What a heap shows of a class and its fields. It is part of the JSON report. Shares are from 0 to 1. */
import type { Location } from "./findings";
import type { Release } from "./jvm";
import type { Span } from "./report";

/** How the JVM that wrote a dump lays objects out, in bytes. */
export interface HeapLayout {
  release: Release;
  header: number;
  reference: number;
  alignment: number;
  /** Where an `int[]` has its first element. */
  arrayBase: number;
}

export interface ClassBytes {
  class: string;
  objects: number;
  bytes: number;
}

/** The upper bounds of `Contents.sizes`, whose last count is of all that are larger. */
export const SIZE_BOUNDS = [0, 1, 4, 16, 256] as const;

/** Of the collections and arrays that a field refers to. */
export interface Contents {
  meanSize: number;
  largest: number;
  sizes: number[];
  /** Of the slots in their arrays, those that are unused. */
  spareShare: number;
  /** Of their elements, keys and values. */
  boxedShare: number;
}

/** The lists or trees that a field links objects into. A list's length and a node's depth count objects. */
export interface Linked {
  kind: "list" | "tree";
  count: number;
  /** The length of a list, or the depth of a node. */
  mean: number;
  max: number;
}

/** Over all objects that have a reference field, those of subclasses too. */
export interface FieldHeap {
  /** How many objects have it. For a static field, 1. */
  holders: number;
  nullShare: number;
  /** Of its targets, those that something else refers to as well. */
  sharedShare: number;
  ownedBytes: number;
  /** What it owns, largest first. */
  owned: ClassBytes[];
  /** The classes of its targets, commonest first. */
  targets: { class: string; share: number }[];
  /** Of its targets that are collections or arrays. */
  emptyShare?: number;
  contents?: Contents;
  /** Where its targets start, seen from the start of their holders. */
  distance?: { sameLine: number; samePage: number; elsewhere: number };
  linked?: Linked;
}

/** A field as one class's objects have it, or a static field of that class. */
export interface FieldBytes {
  /** The class that declares it. */
  class: string;
  field: string;
  isStatic?: true;
  bytes: number;
  owned: ClassBytes[];
  /** Its declaration, or else its class's name. */
  place?: Location;
}

export interface ClassHeap {
  /** Of this very class, as a class histogram counts them. */
  objects: number;
  bytes: number;
  /** What the fields of these objects own, inherited fields too. */
  ownedBytes: number;
  /** `objects`, and those of its subclasses. */
  withSubclasses: number;
  /** Of the whole heap. */
  heapBytes: number;
  /** The fields that own anything, largest first. With no objects of its own, its fields in its subclasses' objects. */
  parts: FieldBytes[];
  /** Its static reference fields. */
  statics: { name: string; nameSpan?: Span; heap: FieldHeap }[];
  /** From a histogram, which doesn't tell what fields own. */
  countsOnly?: true;
  /** The class has other fields now than it had in the heap. */
  stale?: true;
}

/** What an object's constructors always create for its fields, as far as the sources tell. */
export interface Allocation {
  /** With the object itself. It is a lower bound. */
  bytes: number;
  fields: string[];
}

/** How much of a heap is about the analysed sources. */
export interface HeapMatch {
  objects: number;
  bytes: number;
  /** The objects of analysed classes, and what their fields own. */
  matchedBytes: number;
  countsOnly?: true;
  layout?: HeapLayout;
  /** The options that would lay objects out as the heap's JVM did, if the settings don't. */
  layoutOptions?: string;
  /** The labels of the classes that have other fields now. */
  stale: string[];
  /** What the rest of the heap is made of, largest first. */
  rest: ClassBytes[];
  /** Its largest class outside the JDK, which tells what it is a heap of. */
  largestClass?: string;
}
