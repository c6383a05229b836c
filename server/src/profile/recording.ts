/** What a run of a program showed, as the rest of the product sees it. The file format is the reader's business. */
import type { ChargedSite } from "../protocol/simulation";

export interface Recording {
  fields: RecordedField[];
  /** Every method with code in an instrumented class, whether it ran or not. */
  methods: RecordedMethod[];
  /** How often two fields of one class fell within 8 consecutive field accesses of a thread. Indexes into `fields`. */
  affinity: { a: number; b: number; count: number }[];
  /** The classes that could not be instrumented. */
  skipped: { class: string; reason: string }[];
  /** A JVM was killed, so its part is its last snapshot. */
  partial: boolean;
  /** Static fields and array elements were recorded too, and traces have `memory`. Version 1 had none of these. */
  hasMemory?: true;
  /** Only from `record --threads`. */
  threads?: RecordedThreads;
  /** With `record --objects`, once its window is replayed: its memory time, and where that goes. No file holds it. */
  misses?: { cost: number; sites: ChargedSite[] };
}

/** Each says more than the one before. */
export const FIELD_USES = ["read", "written", "shared"] as const;

/** Fields are indexes into the recording's. Constructors' accesses don't count. */
export interface RecordedThreads {
  /** `shared`: in some object, one thread wrote it and another used it. Accesses through handles count here. */
  uses: { field: number; use: (typeof FIELD_USES)[number] }[];
  /** How often a thread used one field of an object after another thread had written a second. */
  crossings: { written: number; used: number; count: number }[];
}

export interface RecordedField {
  /** Binary name of the class that declares it, which is not always the class that the bytecode names. */
  class: string;
  name: string;
  /** Erased: `int`, `java.util.TreeMap$Entry[]`. */
  type: string;
  reads: number;
  writes: number;
  /** More than one thread wrote it in the same object, constructors aside. */
  writtenByThreads: boolean;
  /** Absent for an instance field. Elements have the name `[]`, and a class that `elementClass` gives. */
  kind?: "static" | "element";
}

export interface RecordedMethod {
  class: string;
  name: string;
  /** Erased, as in its descriptor: with the outer instance, an enum's name and ordinal, and captured values. */
  parameters: string[];
  /** A bridge or an `access$000`, which no source shows. A lambda's body is not counted as one. */
  generated: boolean;
  codeSize: number;
  calls: number;
  /** Its field accesses, calls and branches, in the order of its bytecode. */
  events: RecordedEvent[];
  /** Up to 100 calls, each call of the run being as likely as any other to be among them. */
  traces: Trace[];
}

/** What a conditional jump tests, as its opcode says: `ifeq` and `if_icmpeq` are `==`, and `ifnull` is `null`. */
export type JumpTest = "==" | "!=" | "<" | "<=" | ">" | ">=" | "null" | "nonnull";

/** `line` is 0 where the class has no line table. */
export type RecordedEvent = { line: number } & (
  | { kind: "get" | "put"; field: number }
  | {
      kind: "call";
      /** The class and method that the instruction names. An `invokedynamic` is no event. */
      class: string;
      name: string;
      count: number;
      /** For a virtual or interface call: the receivers' classes, commonest first. The counts may be of a sample. */
      receivers?: { class: string; count: number }[];
    }
  | {
      kind: "jump";
      test: JumpTest;
      /** The int that it compares with, where an `if_icmp` directly follows the push of a constant. */
      constant?: number;
      taken: number;
      notTaken: number;
    }
  | {
      kind: "switch";
      /** One for each distinct target, in order of their offsets. */
      counts: number[];
      /** The index of the default's target. */
      default: number;
    }
);

/** One call's accesses to instance fields that hold references, in order, with those of all that it called in instrumented classes. */
export interface Trace {
  /** Each is an index into `fields` times `STEP_FIELD`, plus `STEP_PUT` for a write. */
  steps: number[];
  /** `cut`: it was longer than a trace may be, or still running, so its end is not known. */
  end: "return" | "throw" | "cut";
  /** The call's own steps. They go on after `steps` was cut, so they have an end of their own. */
  own: number[];
  ownEnd: Trace["end"];
  /** The same call with every access: primitives, statics and elements too. Absent if that adds nothing. */
  memory?: Trace;
}

const ARRAYS_OF_PRIMITIVES = new Set(["byte[]", "char[]", "short[]", "int[]", "long[]", "float[]", "double[]"]);

/** An array's type as far as its instructions tell: one serves all references, and one both `byte` and `boolean`. */
export function elementClass(arrayType: string): string {
  if (arrayType === "boolean[]") return "byte[]";
  return ARRAYS_OF_PRIMITIVES.has(arrayType) ? arrayType : "java.lang.Object[]";
}

export const STEP_PUT = 1;
export const STEP_FIELD = 2;

/** Stack samples: how often each method was on top. Overloads may be merged, and then `parameters` is absent. */
export interface Samples {
  methods: { class: string; name: string; parameters?: string[]; count: number }[];
}

export type Profile = ({ kind: "recording" } & Recording) | ({ kind: "samples" } & Samples);
