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
  fields: { class: string; name: string; heap: FieldHeap }[];
  statics: { name: string; heap: FieldHeap }[];
}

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
