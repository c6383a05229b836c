/** What is reported of objects in memory. It is part of the JSON report. */

export interface LayoutReport {
  /** For people: `JDK 25, compact headers`. */
  jvm: string;
  size: number;
  /** The bytes in a cache line. */
  cacheLine: number;
  /** The bytes in gaps. */
  wasted: number;
  /** They cover the object, in order. */
  slots: Slot[];
}

export interface Slot {
  /** A `gap` is lost to alignment. `padding` is what `@Contended` keeps empty. */
  kind: "header" | "field" | "gap" | "padding";
  offset: number;
  size: number;
  /** For a field: the binary name of the class that declares it. */
  class?: string;
  name?: string;
  type?: string;
  isVolatile?: boolean;
  /** For an inherited field: its hotness in all classes that have it. */
  hotness?: number;
}

/** An interface has neither. */
export interface LayoutOutcome {
  layout?: LayoutReport;
  /** Finishes the sentence "The layout is unknown: …". */
  layoutUnknown?: string;
}

/** What one call is expected to touch through instance fields, with the calls that it makes. */
export interface Footprint {
  objects: number;
  cacheLines: number;
  /** It calls into a library or uses an array, a call was left out, a recursion counted once or a layout is unknown. */
  atLeast?: true;
}

/** What OpenJ9's dynamic breadth-first collector copies right after an object. */
export interface CopyOrder {
  /** The targets of its hot fields, hottest first. */
  tree: CopyNode[];
  /** 0 to 1: of the pointer chases that start at an object of the tree, those that end at one. */
  chasesInside: number;
}

export interface CopyNode {
  field: string;
  /** The class that the target likely has, or else the field's type. */
  class: string;
  /** 0 to 1: its part of the chases that `chasesInside` counts among. */
  share: number;
  children: CopyNode[];
}
