/**
 * What is kept of a file once its tree is gone: enough to follow calls into it from anywhere. An edit changes only its
 * own file's summary, and everything across files is worked out from summaries.
 */
import type { CallEvent, Field, FlowEvent, FlowGraph, Origin } from "../flow/graph";
import type { Code, Handle, MethodSketch } from "../flow/sketch/terms";
import type { FlowNode, LoopPass } from "../odds/nodes";
import type { ClassOutline, FieldOutline, MethodHeading, Unknown } from "../protocol/report";
import { type ClassShape, isReferenceType } from "../protocol/shape";

export type { FlowNode, LoopPass };

export interface FileSummary {
  /** It decodes them all. */
  methods: MethodSummary[];
  methodAt(index: number): MethodSummary;
  classes: ClassSummary[];
  /** By id: its classes, the types of their fields, the classes whose fields it accesses, and all their superclasses. */
  shapes: Map<string, ClassShape>;
  handles: Handle[];
  /** What the thread analyses walk. */
  codeOf(method: MethodSummary): Code;
  /** Each method's whole graph, which only a profile needs. They are new objects at each call. */
  graphs(): (FlowGraph | undefined)[];
}

export interface ClassSummary extends ClassOutline {
  id: string;
  fields: FieldSummary[];
  staticFields: FieldSummary[];
  /** It has an outer instance, which none of its code uses. */
  ignoresOuter?: true;
  /** One of its supertypes was not found. */
  lacksSupertype?: true;
}

export interface FieldSummary extends FieldOutline {
  /** Code outside the sources may use it. */
  isExported: boolean;
  /** The ids of the classes that it can hold in numbers: in an array, a collection or a map. */
  elements: string[];
  /** Its type as the source has it. */
  written: string;
  /** The boxed numbers that it holds as an array, a collection or a map; then those that its elements hold; and so on. */
  boxes: string[][];
}

export interface MethodSummary {
  unit: FileSummary;
  /** Its place among the unit's methods. */
  index: number;
  heading: MethodHeading;
  classId: string;
  /** Other classes can't call it. */
  isPrivate: boolean;
  isStatic: boolean;
  events: FlowEvent[];
  returns: Origin[];
  unknowns: Unknown[];
  /** The `Effect`s of the calls and accesses that `nodes` leaves out. */
  effects: number;
  sketch: MethodSketch;
  /** It is past a limit. It keeps its place, by which lambdas are found, but has no code. */
  failed?: true;
  /** With the static odds. */
  nodes: FlowNode[];
  /** Its innermost loops. */
  loops?: LoopPass[];
  /** What the loaded profile says of it. It is laid over the summary, and never stored. */
  profile?: {
    status: "measured" | "edited" | "sampled" | "unseen";
    /** Calls, or samples. */
    count: number;
    /** With the recorded odds. */
    nodes?: FlowNode[];
    /** The classes that received each virtual call. */
    receivers?: Map<CallEvent, { class: string; count: number }[] | undefined>;
  };
}

/** A method that is not yet part of a file's summary. */
export type MethodParts = Omit<MethodSummary, "unit" | "index">;

/** What dispatch needs of a file. It is small, and is read without the rest. */
export interface FileIndex {
  classes: { id: string; name: string; ancestors: string[]; isAbstract: boolean }[];
  /** Each lambda stands for a class with one method. */
  lambdas: { index: number; method: string; ancestors: string[] }[];
  /** A class's id for each `new`. */
  creations: string[];
  /** Field keys, each with something that is stored there. `stores.ts` says how both are written. */
  stores: [field: string, stored: string][];
}

export function fieldKey({ classId, name }: { classId: string; name: string }): string {
  return `${classId} ${name}`;
}

/** A class's own or inherited instance field. */
export function declaredField(
  shapeOf: (id: string) => ClassShape | undefined,
  owner: string,
  name: string,
): Field | undefined {
  const lineage = new Set([owner]);
  for (const classId of lineage) {
    const shape = shapeOf(classId);
    const field = shape?.fields.find((each) => each.name === name);
    if (shape?.superclass) lineage.add(shape.superclass);
    if (!shape || !field) continue;
    const { type, isFinal = false, isVolatile = false } = field;
    return {
      class: shape.name,
      classId,
      name,
      type,
      isReference: isReferenceType(type),
      isFinal,
      isVolatile,
      isStatic: false,
    };
  }
  return undefined;
}
