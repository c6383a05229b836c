/** What walking a scenario yields: traces, and the field accesses that each makes, in order. */
import { group } from "d3-array";
import type { Field } from "../flow/graph";
import type { Term } from "../flow/sketch/terms";
import type { MethodSummary } from "../index/summary";
import type { Span } from "../protocol/report";
import type { Cell, CellWrite } from "./cells";
import type { HeapObject } from "./heap";
import type { Index } from "./indexes";
import type { Publication } from "./publications";

/** A field. One object stands for it in the whole program. */
export interface Variable extends Field {
  key: string;
}

export interface Site extends Span {
  method: MethodSummary;
}

/** One call of an entry method, or a task that such a call hands to another thread. */
export interface Trace {
  /** The first method that it runs. */
  method: MethodSummary;
  uses: Use[];
  fences: Fence[];
  /** The steps of its explicit fences, such as `VarHandle.releaseFence()`. */
  barriers: number[];
  /** Its updates of atomic wrappers, each as the write that it would be if the wrapper were a field of its owner. */
  wrapped: Use[];
  /** What the JDK's methods do to the volatile fields that a subclass inherits. */
  inherited: Use[];
  cells: CellWrite[];
  publications: Publication[];
  /** What it takes from concurrent containers, each as a read of the field that holds the container. */
  takes: Use[];
  /** Where it gives an object to code that is not followed, returns it to any caller, or reads its elements. */
  touches: (Moment & { object: HeapObject })[];
  /** The step at which it first waited for another thread. */
  firstJoin: number;
  /** Absent from an entry. */
  start?: Start;
}

export interface Start {
  parent: Trace;
  site: Site;
  /** The parent's steps between which it may be running. */
  from: number;
  to: number;
  branch: Branch | undefined;
  loop: Loop | undefined;
  /** Several threads run it at once. */
  isMany: boolean;
  /** Its code runs again and again with no loop of its own, as in a stream. */
  repeats: boolean;
  /** The function or the object that it runs. */
  task?: HeapObject;
  executor?: HeapObject;
  /** Its executor, if that has a single thread, so that its traces take turns. */
  queue?: HeapObject;
  /** The earlier stages of a future. */
  after?: Trace[];
  /** For one that the sources don't start themselves: "of the benchmark near". */
  label?: string;
}

/** A lock, an atomic access, or a call that may hold either. */
export interface Fence {
  /** Whether it may take in what another thread did, or pass on what this one did. */
  kind: "acquire" | "release" | "both";
  step: number;
  branch: Branch | undefined;
}

/** A test, or the chance of an exception. */
export interface Choice {
  /** Greater than that of any choice around it. */
  step: number;
  arms: number;
  test: Term;
  /** The reads that the test depends on. */
  reads: readonly Use[];
  /** Those that it compares with `null`. */
  nullTests: readonly Use[];
  /** It is an `&&` or the like inside another test, whose outcome follows from it. */
  isInTest?: boolean;
}

/** One way through a test. */
export interface Branch {
  choice: Choice;
  arm: number;
  outer: Branch | undefined;
}

export interface Loop {
  outer: Loop | undefined;
  branch: Branch | undefined;
  frame: Frame | undefined;
  /** The reads that decide when it ends. */
  exits: Use[];
  /** Its own and those of the loops inside it. */
  uses: Use[];
  fences: Fence[];
  /** The branches that leave it. */
  leaves: (Branch | undefined)[];
  /** The locals and fields that it moves on from their old values. */
  counters: Set<string | Variable>;
  /** How many objects and arrays a pass creates. */
  creations: number;
  /** It tells the processor or the scheduler that it is waiting. */
  spins: boolean;
  /** It sleeps, blocks, does I/O or calls what is not known. */
  isSlow: boolean;
  /** It does more than read fields and wait. */
  works: boolean;
  /** It moves a local along some links, so each pass has other objects. */
  walks: boolean;
}

export interface Frame {
  method: MethodSummary;
  self: HeapObject | undefined;
  locals: Map<string, Datum>;
  /** For a lambda: the frame whose locals it sees. */
  creator?: Frame;
  caller?: Frame;
  depth: number;
  results: Datum[];
  /** The branch on which it was called. */
  branch: Branch | undefined;
  /** Its latest access or call. */
  site?: Site;
  /** The same, if that is part of the statement at hand. */
  origin?: Site;
  /** It is working out a test. */
  isTesting?: boolean;
}

/** What is known of a value. */
export interface Datum {
  object?: HeapObject;
  /** The reads that it was worked out from. */
  reads: readonly Use[];
  /** The read of the final field that held it. */
  source?: Use;
  constant?: "one" | "other";
  /** It is one of several values, so some of its reads only chose it. */
  isChosen?: true;
  index?: Index;
  /** Where in an array or a list it was found. */
  cell?: Cell;
  isCurrentThread?: true;
}

/** A point in a trace. */
export interface Moment {
  trace: Trace;
  /** Counts through the whole scenario. */
  step: number;
  locks: readonly HeapObject[];
  branch: Branch | undefined;
}

export interface Use extends Site, Moment {
  variable: Variable;
  object: HeapObject;
  isWrite: boolean;
  /** Of a volatile field, or through a handle. */
  isAtomic: boolean;
  /** Part of a write through a handle, as the read in a compare-and-set is. */
  isHandled?: true;
  /** A compare-and-set of the JDK's, which its innermost loop repeats until it succeeds. */
  isRetried?: true;
  /** Its object is under construction. */
  isInitial: boolean;
  /** How many of its trace's fences come before it, or are the access itself. */
  fences: number;
  loop: Loop | undefined;
  /** A read on which a branch or a loop depends. */
  isTested?: true;
  /** For a write. */
  stored?: Datum;
  /** It stores an array whose elements had been written by then. */
  wasFilled?: boolean;
  /** A write that moves the field on from its old value, as that of a counter or a cursor does. */
  advances?: boolean;
}

export const UNKNOWN: Datum = { reads: [] };

export function newTrace(method: MethodSummary, start?: Start): Trace {
  return {
    method,
    uses: [],
    fences: [],
    barriers: [],
    wrapped: [],
    inherited: [],
    cells: [],
    publications: [],
    takes: [],
    touches: [],
    firstJoin: Infinity,
    start,
  };
}

/** Its name. */
export function siteOf(method: MethodSummary): Site {
  const { nameSpan, regions } = method.heading;
  const { line, column, length } = nameSpan ?? { ...regions[0], length: 0 };
  return { method, line, column, length };
}

export function entryOf(trace: Trace): Trace {
  return trace.start ? entryOf(trace.start.parent) : trace;
}

export function* branchesOf(inner: Branch | undefined, outer?: Branch): Generator<Branch> {
  for (let branch = inner; branch && branch !== outer; branch = branch.outer) yield branch;
}

/** The reads that the tests on the way to a branch depend on. */
export function readsDeciding(inner: Branch | undefined, outer?: Branch): Use[] {
  return [...branchesOf(inner, outer)].flatMap(({ choice }) => choice.reads);
}

export function* loopsOf(inner: Loop | undefined): Generator<Loop> {
  for (let loop = inner; loop; loop = loop.outer) yield loop;
}

export function onePerField(uses: Use[]): Use[] {
  return [...group(uses, ({ variable }) => variable).values()].map(([first]) => first);
}
