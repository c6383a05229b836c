import type { Position, Region, Span } from "./report";

/** A cursor just after a name still counts as on it. */
export function spanHolds(span: Span | undefined, { line, column }: Position): boolean {
  return span?.line === line && span.column <= column && column <= span.column + span.length;
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

export function regionEnd(region: Region): Position {
  return { line: region.endLine, column: region.endColumn };
}

export function regionHolds(region: Region, position: Position): boolean {
  return comparePositions(region, position) <= 0 && comparePositions(position, regionEnd(region)) <= 0;
}
