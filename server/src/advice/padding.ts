/** Tells the fields that are there only to take up room. */
import type { Layout, PlacedField } from "../locality/layout/lay-out";
import type { Subject } from "./subject";

/** `pad0`, `padA`, `_padding`, `p1`, `q07`, `b013`. */
const PADDING_NAME = /pad[a-f]?(?![a-z])|padding|^[_$]*[pqb]_?\d[\da-f_]*$/i;
/** Beside such padding, other letters serve too: `r1`, `c8`. */
const NUMBERED_NAME = /^[a-z]\d+$/;
const LEAST_FIELDS = 3;
const LEAST_BYTES = 24;

/** A class's padding, its inherited padding too. */
export function paddingIn(subject: Subject, { fields }: Layout): Set<PlacedField> {
  if (!fields.some(({ name }) => PADDING_NAME.test(name))) return new Set();
  const named = fields.filter(
    ({ name, isReference }) => !isReference && (PADDING_NAME.test(name) || NUMBERED_NAME.test(name)),
  );
  const padding = [...new Set(named.map(({ classId }) => classId))].flatMap((classId) => {
    const own = named.filter((field) => field.classId === classId && isUnused(subject, field));
    const isPadded = own.filter(({ name }) => PADDING_NAME.test(name)).length >= LEAST_FIELDS;
    return isPadded && bytesOf(own) >= LEAST_BYTES ? own : [];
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
