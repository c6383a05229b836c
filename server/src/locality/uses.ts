import { isFieldAccess } from "../flow/graph";
import type { FileSummary } from "../index/summary";
import type { FieldName, FieldUse } from "../protocol/report";

/** The methods of a file that access a field themselves. */
export function usesIn({ methods }: FileSummary, wanted: FieldName): FieldUse[] {
  return methods.flatMap(({ heading: { label, file, nameSpan }, events }) => {
    const places = events
      .filter(isFieldAccess)
      .filter(({ field }) => field.class === wanted.class && field.name === wanted.field)
      .map(({ kind: op, line, column, length }) => ({ op, line, column, length }));
    return places.length > 0 ? [{ label, file, nameSpan, places }] : [];
  });
}
