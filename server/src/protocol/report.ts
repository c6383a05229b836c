/** What an analysis yields. `analyze --format json` prints a `Report`, so names here are a public contract. */
import type { Finding } from "./findings";
import type { Allocation, ClassHeap, FieldHeap } from "./heap";
import type { HotSpots } from "./hot-spots";
import type { Basis } from "./profile-match";
import type { CopyOrder, Footprint, LayoutOutcome } from "./memory";
import type { AccessMisses } from "./simulation";
import type { Apart, Sharing } from "./threads";

/** Lines and columns start at 1. Columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

/** A piece of one line, usually a name. */
export interface Span extends Position {
  length: number;
}

/** `endColumn` is the column after the last character. */
export interface Region extends Position {
  endLine: number;
  endColumn: number;
}

export interface Report {
  version: 1;
  methods: MethodReport[];
  classes: ClassReport[];
  /** Best first. */
  findings: Finding[];
  /** What would be findings if a measurement bore them out. Best first. */
  leads: Finding[];
  /** `memory` is empty without a heap. */
  hotSpots: Required<Omit<HotSpots, "findings" | "leads" | "misses">> & Pick<HotSpots, "misses">;
  basis: Basis;
  problems: Problem[];
}

export interface MethodHeading {
  /** Binary name: `java.util.TreeMap$Entry`. */
  class: string;
  /** `<init>`, `<clinit>` and `lambda$get$0` as in class files. */
  name: string;
  /** Erased parameter types as binary names. A lambda lists only its own. */
  parameters: string[];
  /** For people: `TreeMap.getEntry(Object)`, `new Entry(K, V)`, `lambda in TreeMap.forEach`. */
  label: string;
  kind: "method" | "constructor" | "initializer" | "lambda";
  file: string;
  line: number;
  endLine: number;
  /** The name, or a lambda's arrow. Absent from members that the compiler or Lombok generates. */
  nameSpan?: Span;
  /** The code that it runs: its declaration, then the field initialisers and blocks that it takes in. */
  regions: Region[];
  /** The text is broken now, and this is the result of its last good version. */
  stale?: true;
}

export interface MethodReport extends MethodHeading {
  states: State[];
  entry: number;
  exit: number;
  /** The likeliest access chains, likeliest first. */
  paths: Path[];
  /** The longest run of loads in which each needs the one before. A walk in a loop counts once per expected step. */
  chaseDepth: number;
  /** Those loads, in the chain notation, if they are three or more. */
  chase?: string;
  /** What it walks: its main pointer chases, written as in Java. */
  walks?: string[];
  /** In the editor, and with `--class` or `--method`. */
  footprint?: Footprint;
  /** 0 to 1: the share of a real run's next accesses that the chain is expected to guess right. */
  predictability: number;
  hard: boolean;
  /** The branches and calls that lower `predictability` most, worst first. */
  blame: Blame[];
  /** Its own conditions that steer its chain. */
  conditions: ConditionOdds[];
  /** The calls that its chain follows or leaves out. A call that accesses nothing is not listed. */
  calls: Call[];
  unresolved: number;
  /** One for each unresolved access. */
  unknowns: Unknown[];
  /** Its own calls whose method was not found, if there are any. They are not in the chain. */
  unresolvedCalls?: (Span & Pick<Call, "text">)[];
  /** It or a callee has code that could not be resolved or read, so it may access more than the chain shows. */
  incomplete?: true;
  /** Present while a profile is loaded. */
  measured?: Measured;
  /** Some files are not yet analysed, so calls into them may be missing. */
  partial?: true;
}

export interface ConditionOdds extends Span {
  text: string;
  /** That it is true. */
  p: number;
  /** Finishes the sentence "It has these odds, …". */
  reason: string;
}

/** Its span is the method's name at the call, in the file of `parent`'s target or else in the method's own. */
export interface Call extends Span {
  /** `resize(…)` */
  text: string;
  /** The index of the call inside which it is made. */
  parent?: number;
  /** The chance of this target. A call is listed once for each target that is followed, and once for the rest. */
  p: number;
  target?: Span & { label: string; file: string };
  /** Why it is left out: past the depth, too large or unlikely for the chain, or with too many possible targets. */
  gap?: "depth" | "size" | "targets";
  /** It goes into a model of a JDK class, so `target` has the place of the call itself. */
  library?: true;
  /** Its unlikely branches are left out, to make it fit. */
  core?: true;
  /** For a gap: the state that it most likely follows. */
  after?: number;
  /** The critical section in which it is made, as for an access. */
  lock?: number;
}

export interface Measured {
  /**
   * `measured`: a recording gave its odds. `edited`: it has changed since the run, so its odds are the static ones.
   * `sampled`: samples gave its weight. `unseen`: the profile doesn't show it running.
   */
  status: "measured" | "edited" | "sampled" | "unseen";
  /** Calls in a recording, or samples. */
  count: number;
  /** With `measured`: what the static odds give. */
  predicted?: Pick<MethodReport, "paths" | "predictability">;
}

/** The chains that a hover lists. If they are measured, also those that the static odds give. */
export interface HoverPaths {
  paths: Path[];
  predicted?: Path[];
}

export interface State {
  accesses: Access[];
  next: Transition[];
  /** Expected visits in one call. */
  visits: number;
}

export interface Transition {
  to: number;
  p: number;
  /** In a measured chain: the static probability. */
  predicted?: number;
}

/** Its span is the field's name; for an access that the source only implies, the code that implies it. */
export interface Access extends Span {
  op: "get" | "put";
  /** Absent for an instance field. An element has its array's type as `class`, and `[]` as `field`. */
  kind?: "static" | "element";
  /** It is made inside a JDK class, as our model of that has it. Its span is that of the call. */
  library?: true;
  /** The bytecode has a call for it: of a `VarHandle`, a field updater or `Unsafe`. */
  handled?: true;
  /** Binary name of the class that declares the field. */
  class: string;
  /** `HashMap.Node`, if its chain has another class of the same short name. */
  owner?: string;
  field: string;
  /** Erased: `int`, `java.util.TreeMap$Entry[]`. */
  type: string;
  /** Where the object comes from. `access` means from an earlier access: a pointer chase. */
  through: "this" | "parameter" | "access" | "other";
  /** The index of the call that makes it. Its span is then in the file of that call's target. */
  call?: number;
  volatile?: true;
  /** Simulated, while a recording with objects is loaded. */
  misses?: AccessMisses;
  /** Under a lock: the number of its critical section in this chain. One inside another has the greater number. */
  lock?: number;
}

export interface Path {
  p: number;
  /** In the chain notation, without the probability. */
  text: string;
  /** The states that it passes, with entry and exit and all states that it shows of a loop. */
  states: number[];
  /** What `text` is printed from. Only an editor gets them. */
  steps?: Step[];
}

/** A string is the label of an access or a call. A choice with one option may be skipped. A cut stands for more. */
export type Step =
  string | { kind: "loop"; body: Step[]; times: number } | { kind: "choice"; options: Step[][] } | { kind: "cut" };

export interface Blame extends Span {
  /** The condition as written, shortened. */
  text: string;
  /** A `call` has branches or several targets. A `gap` is a call that is left out, at least in part. */
  kind: "condition" | "loop" | "switch" | "exception" | "call" | "gap";
  /** How much `predictability` would rise if this branch's outcome were known. */
  cost: number;
}

export interface Unknown extends Span {
  name: string;
  reason: string;
}

/** A class as its own file tells it. */
export interface ClassOutline {
  name: string;
  /** For people: `TreeMap.Entry`. */
  label: string;
  file: string;
  region: Region;
  /** For an anonymous class, the name after `new`. */
  nameSpan: Span;
  /** The instance fields that it declares. */
  fields: FieldOutline[];
}

export interface FieldOutline {
  name: string;
  type: string;
  /** Absent from the fields that the compiler adds: `this$0`, `val$x`. */
  nameSpan?: Span;
}

export interface ClassReport extends ClassOutline, LayoutOutcome {
  /** Of one object, in bytes. */
  size?: number;
  fields: FieldReport[];
  /** Each pair once, heaviest first. */
  affinity: Affinity[];
  /** The fields that belong together, hottest group first. A field that is used with no other is in none. */
  groups: string[][];
  /** Pairs that different threads keep busy in one object. No group holds one. */
  apart?: Apart[];
  /** The strongest ties to fields of other classes. Their weights compare with those of `affinity`. */
  links: Link[];
  /** The two reference fields that OpenJ9 would mark as hot, hottest first. */
  hotFields: string[];
  copyOrder?: CopyOrder;
  /** If its constructors always create something. */
  allocation?: Allocation;
  /** With a heap that has the class. */
  heap?: ClassHeap;
  /** The figures are weighted by a profile. */
  measured?: true;
}

export interface Link {
  field: string;
  otherClass: string;
  otherField: string;
  weight: number;
}

export interface FieldReport extends FieldOutline {
  /** Expected accesses, with each method weighted by how often it runs. Only ratios mean anything. */
  hotness: number;
  /** In a measured class: the hotness without the profile. */
  predictedHotness?: number;
  /** The part of `hotness` that is writes. */
  writes: number;
  /** How many methods touch it. */
  methods: number;
  /** In bytes from the start of the object. */
  offset?: number;
  /** Present if one thread may write it and another use it. */
  sharing?: Sharing;
  /** For a reference field, with a heap dump that has objects with it. */
  heap?: FieldHeap;
}

export interface Affinity {
  a: string;
  b: string;
  weight: number;
}

export interface Problem extends Span {
  file: string;
  /** `hint`: a malformed or misplaced hint comment. `limit`: past a named limit. `file`: unreadable, or a bad jar. */
  kind: "syntax" | "hint" | "limit" | "file" | "internal";
  message: string;
}

export interface FileOutline {
  file: string;
  methods: MethodHeading[];
  classes: ClassOutline[];
  problems: Problem[];
}

export interface FileReport extends FileOutline {
  methods: MethodReport[];
}

/** What is likely to come after one access, likeliest first. */
export interface Followers {
  method: MethodReport;
  access: Access;
  /** `access` is absent where the method ends. */
  next: { access?: Access; p: number }[];
}

export type FieldName = Pick<Access, "class" | "field">;

/** One method's own accesses to a field. */
export interface FieldUse extends Pick<MethodHeading, "label" | "file" | "nameSpan"> {
  places: (Span & Pick<Access, "op">)[];
}
