/** How what is known of values combines. */
import type { HeapObject } from "./heap";
import { type Datum, type Frame, UNKNOWN, type Variable } from "./trace";

/** A value that depends on more reads than this is no flag. */
const MAX_READS = 6;

export function dependingOn(values: readonly Datum[]): Datum {
  let reads = UNKNOWN.reads;
  for (const value of values) {
    if (value.reads.length > 0)
      reads = reads.length === 0 ? value.reads : [...reads, ...value.reads].slice(0, MAX_READS);
  }
  return reads.length === 0 ? UNKNOWN : { reads };
}

/** One of several values: the object that they agree on, nulls aside. */
export function either(values: Datum[], { reads }: Datum): Datum {
  if (values.length === 1 && values[0].reads === reads) return values[0];
  const objects = values.flatMap(({ object }) => object ?? []);
  const agree = objects.every(({ identity }) => identity === objects[0].identity);
  return { object: agree ? objects.at(0) : undefined, reads, isChosen: true };
}

/** A new value is worked out from the field's old one, or is reached through it. */
export function followsFrom(
  { reads, isChosen, object: stored }: Datum,
  variable: Variable,
  object: HeapObject,
): boolean {
  if (variable.isReference) return stored?.holder === object.load(variable.key);
  return !isChosen && reads.some((read) => read.variable === variable && read.object === object);
}

export function localOf(frame: Frame, name: string): Datum {
  return frame.locals.get(name) ?? (frame.creator ? localOf(frame.creator, name) : UNKNOWN);
}
