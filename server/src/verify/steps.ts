/** Which accesses are scored, and when one of a chain is the same as one of a run. */
import { elementClass, type RecordedField, type Recording, type Trace } from "../profile/recording";
import type { Access } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { isReferenceType } from "../protocol/shape";

/** A recording has traces of these two kinds. */
export type ScoredFields = "memory" | "references";

export function scoredFields(wanted: Settings["fields"], { hasMemory }: Recording): ScoredFields {
  return wanted === "memory" && hasMemory ? "memory" : "references";
}

export function tracesOf({ traces }: { traces: Trace[] }, scored: ScoredFields): Trace[] {
  return scored === "memory" ? traces.map((trace) => trace.memory ?? trace) : traces;
}

export function isTraced({ kind, type }: RecordedField, scored: ScoredFields): boolean {
  return scored === "memory" || (!kind && isReferenceType(type));
}

/** The recorder sees nothing that happens inside the JDK, which takes in its handles. */
export function isRecorded({ library, handled }: Access): boolean {
  return !library && !handled;
}

export function recordedKey(op: Access["op"], field: RecordedField): string {
  return `${op} ${field.class}.${field.name}`;
}

export function accessKey(access: Access): string {
  return `${access.op} ${access.kind === "element" ? elementClass(access.class) : access.class}.${access.field}`;
}
