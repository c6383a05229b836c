/** Finds what a position is in. */
import { comparePositions, regionEnd, regionHolds } from "../protocol/positions";
import type { ClassOutline, FileOutline, MethodHeading, Position, Region } from "../protocol/report";

function innermost<T>(candidates: { item: T; region: Region }[], position: Position): T | undefined {
  return candidates
    .filter(({ region }) => regionHolds(region, position))
    .sort((a, b) => comparePositions(b.region, a.region) || comparePositions(regionEnd(a.region), regionEnd(b.region)))
    .at(0)?.item;
}

/** A field initialiser belongs to the first constructor that runs it. */
export function methodAt({ methods }: FileOutline, position: Position): MethodHeading | undefined {
  // The first region of a generated member is its whole class.
  const declarations = methods.filter(({ nameSpan }) => nameSpan).map((item) => ({ item, region: item.regions[0] }));
  const initializers = methods.flatMap((item) => item.regions.slice(1).map((region) => ({ item, region })));
  return innermost([...declarations, ...initializers], position);
}

export function classAt({ classes }: FileOutline, position: Position): ClassOutline | undefined {
  return innermost(
    classes.map((item) => ({ item, region: item.region })),
    position,
  );
}
