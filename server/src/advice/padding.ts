/** Tells the fields that are there only to take up room. */
import { group } from "d3-array";
import type { Layout, PlacedField } from "../layout/lay-out";
import type { MethodSummary } from "../index/summary";
import type { RuleContext } from "./context";

/** `pad0`, `padA`, `_padding`, `p1`, `q07`, `b013`. */
const PADDING_NAME = /pad[a-f]?(?![a-z])|padding|^[_$]*[pqb]_?\d[\da-f_]*$/i;
/** Beside such padding, other letters serve too: `r1`, `c8`. */
const NUMBERED_NAME = /^[a-z]\d+$/;
const MIN_NAMED_FIELDS = 3;
const MIN_NAMED_BYTES = 24;
/** With no names to go by. A few fields may just have fallen out of use. */
const MIN_BYTES = 32;

/** A class's padding, its inherited padding too. */
export function paddingIn(context: RuleContext, { fields }: Layout): Set<PlacedField> {
  const byClass = [...group(fields, ({ classId }) => classId).values()];
  const named = byClass.flatMap((own) => paddingByName(context, own));
  const unused = byClass.flatMap((own) => {
    const runs = unusedRuns(
      context,
      own.filter((field) => !named.includes(field)),
    ).flat();
    // Reflection or other code may use what the sources don't, so something has to show a purpose.
    const isMeant = (): boolean =>
      named.length > 0 || isSpacer(context, runs, own, fields) || fields.some((field) => isShared(context, field));
    return runs.length > 0 && isMeant() ? runs : [];
  });
  return new Set([...named, ...unused]);
}

/** Names also tell short padding, and that of a library's class, whose uses are not known. */
function paddingByName(context: RuleContext, own: PlacedField[]): PlacedField[] {
  if (!own.some(({ name }) => PADDING_NAME.test(name))) return [];
  const named = own
    .filter(({ name, isReference }) => !isReference && (PADDING_NAME.test(name) || NUMBERED_NAME.test(name)))
    .filter((field) => isUnused(context, field));
  const isPadded = named.filter(({ name }) => PADDING_NAME.test(name)).length >= MIN_NAMED_FIELDS;
  return isPadded && bytesOf(named) >= MIN_NAMED_BYTES ? named : [];
}

/** Fields of one type that a class declares in a row, and that nothing uses. */
function unusedRuns(context: RuleContext, own: PlacedField[]): PlacedField[][] {
  if (bytesOf(own) < MIN_BYTES) return [];
  const byName = new Map(own.map((field) => [field.name, field]));
  const runs: PlacedField[][] = [];
  let last: PlacedField | undefined;
  for (const { name } of context.classes.get(own[0].classId)?.fields ?? []) {
    const field = byName.get(name);
    const isBlank = field && !field.isHidden && (!field.isReference || field.type === "java.lang.Object");
    if (!isBlank || !isUnused(context, field)) last = undefined;
    else {
      if (last && areAlike(context, last, field)) runs.at(-1)!.push(field);
      else runs.push([field]);
      last = field;
    }
  }
  // A write through a handle is not among a field's uses.
  return runs.filter((run) => bytesOf(run) >= MIN_BYTES && !run.some((field) => context.threads.hasHandle(field)));
}

function areAlike(context: RuleContext, a: PlacedField, b: PlacedField): boolean {
  return a.type === b.type && a.isVolatile === b.isVolatile && readerOf(context, a) === readerOf(context, b);
}

/** Its class holds nothing else, nothing reads or exports it, and the rest of the object is in use. */
function isSpacer(context: RuleContext, runs: PlacedField[], own: PlacedField[], all: PlacedField[]): boolean {
  const isIdle = (field: PlacedField): boolean =>
    !readerOf(context, field) && !context.declarationOf(field)!.isExported;
  return runs.length === own.length && runs.every(isIdle) && all.some((field) => !isUnused(context, field));
}

function isShared(context: RuleContext, field: PlacedField): boolean {
  return (field.isVolatile ?? false) || context.threads.sharingOf(field) !== undefined;
}

function readerOf(context: RuleContext, field: PlacedField): MethodSummary | undefined {
  return context.usesOf(field).find(({ event }) => event.kind === "get")?.method;
}

/** Older code sets its padding to a constant and sums it in one method, for fear that the JVM might drop it. */
function isUnused(context: RuleContext, field: PlacedField): boolean {
  const reader = readerOf(context, field);
  return context
    .usesOf(field)
    .every(({ method, event: { kind, value = [] } }) =>
      kind === "get" ? method === reader : value.every((each) => typeof each === "object" && "constant" in each),
    );
}

export function bytesOf(fields: PlacedField[]): number {
  return fields.reduce((sum, { size }) => sum + size, 0);
}
