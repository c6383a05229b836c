/** Tells the fields that are there only to take up room. */
import type { Layout, PlacedField } from "../locality/layout/lay-out";
import type { Subject } from "./subject";

/** `pad0`, `padA`, `_padding`, `p1`, `q07`, `b013`. */
const PADDING_NAME = /pad[a-f]?(?![a-z])|padding|^[_$]*[pqb]_?\d[\da-f_]*$/i;
const LEAST_FIELDS = 3;
const LEAST_BYTES = 24;

/** A class's padding, its inherited padding too. */
export function paddingIn(subject: Subject, { fields }: Layout): Set<PlacedField> {
  const named = fields.filter(({ name, isReference }) => !isReference && PADDING_NAME.test(name));
  const padding = [...new Set(named.map(({ classId }) => classId))].flatMap((classId) => {
    const own = named.filter((field) => field.classId === classId && isUnused(subject, field));
    return own.length >= LEAST_FIELDS && bytesOf(own) >= LEAST_BYTES ? own : [];
  });
  return new Set(padding);
}

/** Older code sets its padding to a constant and sums it in one method, for fear that the JVM might drop it. */
function isUnused(subject: Subject, field: PlacedField): boolean {
  const uses = subject.usesOf(field);
  const readers = new Set(uses.filter(({ event }) => event.kind === "get").map(({ method }) => method));
  const values = uses.flatMap(({ event }) => event.value ?? []);
  return readers.size <= 1 && values.every((value) => typeof value === "object" && "constant" in value);
}

export function bytesOf(fields: PlacedField[]): number {
  return fields.reduce((sum, { size }) => sum + size, 0);
}
