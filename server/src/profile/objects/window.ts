/** A stretch of a run's loads and stores, each with its object. It has no value from the heap. */
import type { HeapGraph } from "../heaps/graph";

export const OPERATIONS = ["get", "put", "new"] as const;
/** `header`: an allocation, or a load of an array's length. */
export const TARGET_KINDS = ["instance", "static", "element", "header"] as const;
/** With the program, late in its run, or at the method that `--from` named. */
export const STARTS = ["run", "late", "method"] as const;

/** What an access reaches in its object. */
export interface Target {
  kind: (typeof TARGET_KINDS)[number];
  /** The type that declares the field, or the object's own. */
  type: number;
  /** A field's, `[]` or `(new)`. */
  name: string;
  /** Of a static field, in the object of its class. */
  offset: number;
}

/** A line of code, and the calls that led to it: the innermost of each package. */
export interface Frame {
  class: string;
  method: string;
  line: number;
  /** A lower index into the frames, or -1. */
  outer: number;
}

export interface WindowSite {
  op: (typeof OPERATIONS)[number];
  target: number;
  frame: number;
}

/** How often a method was called or, from depth 1 on, its loops of that depth went round. It includes the lead-in. */
export interface Work {
  class: string;
  method: string;
  depth: number;
  count: number;
}

/** The objects that the window touches, in the order of their addresses. */
export interface Touched {
  /** Long stretches with none of them are cut short, and the rest lie as they did. */
  address: Float64Array;
  type: Uint32Array;
  /** Of an array. */
  length: Uint32Array;
  /** Whether it was still in use at the window's end, and so is in the heap's graph. */
  isLive: Uint8Array;
  /** Its number in the graph or, if it is dead, that of the last live object before it. */
  rank: Uint32Array;
}

export interface Accesses {
  site: Uint32Array;
  /** An index into `touched`. */
  object: Uint32Array;
  /** The busiest is 0. */
  thread: Uint16Array;
  /** The first element in the same 32 bytes as the one that was accessed: an exact index may be a value. */
  index: Uint32Array;
  /** How many of its thread's accesses back the load is that gave its object, or 0. */
  objectFrom: Uint8Array;
  /** The same for the access that gave its index, or the value that it stores or finds. */
  valueFrom: Uint8Array;
  /** The instructions of arithmetic and tests since its thread's last access. More than fit count as the most that do. */
  computed: Uint8Array;
}

/** `objectFrom` and `valueFrom` are less than this. */
export const DEPENDENCE_REACH = 256;

export interface ObjectWindow extends Accesses {
  start: (typeof STARTS)[number];
  /** What `--from` named, or empty. */
  from: string;
  /** The program ended before the window was full. */
  endsRun: boolean;
  /** The heap had no room for more. */
  isShrunk: boolean;
  /** How many collections ran while it was open. */
  collections: number;
  /** So many accesses at its start are there only to fill the caches. */
  leadIn: number;
  threads: number;
  targets: Target[];
  frames: Frame[];
  sites: WindowSite[];
  work: Work[];
  /** The objects of the graph that running methods refer to. */
  localRoots: number[];
  touched: Touched;
}

export interface RecordedObjects {
  /** The live objects at the window's end. */
  graph: HeapGraph;
  window: ObjectWindow;
}

export function emptyTouched(count: number): Touched {
  const [type, length, rank] = [0, 0, 0].map(() => new Uint32Array(count));
  return { address: new Float64Array(count), type, length, isLive: new Uint8Array(count), rank };
}

export function emptyAccesses(count: number): Accesses {
  const [site, object, index] = [0, 0, 0].map(() => new Uint32Array(count));
  const [objectFrom, valueFrom, computed] = [0, 0, 0].map(() => new Uint8Array(count));
  return { site, object, index, thread: new Uint16Array(count), objectFrom, valueFrom, computed };
}
