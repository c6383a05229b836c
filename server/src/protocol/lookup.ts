/** Finds what a position is in. */
import { comparePositions, regionEnd, regionHolds } from "./positions";
import type { MethodHeading, Position, Region } from "./report";

function innermost<T>(candidates: { item: T; region: Region }[], position: Position): T | undefined {
  return candidates
    .filter(({ region }) => regionHolds(region, position))
    .sort((a, b) => comparePositions(b.region, a.region) || comparePositions(regionEnd(a.region), regionEnd(b.region)))
    .at(0)?.item;
}

/** A field initialiser belongs to the first constructor that runs it. */
export function methodAt<Method extends MethodHeading>(
  { methods }: { methods: Method[] },
  position: Position,
): Method | undefined {
  // The first region of a generated member is its whole class.
  const declarations = methods.filter(({ nameSpan }) => nameSpan).map((item) => ({ item, region: item.regions[0] }));
  const initializers = methods.flatMap((item) => item.regions.slice(1).map((region) => ({ item, region })));
  return innermost([...declarations, ...initializers], position);
}

export function classAt<Class extends { region: Region }>(
  { classes }: { classes: Class[] },
  position: Position,
): Class | undefined {
  return innermost(
    classes.map((item) => ({ item, region: item.region })),
    position,
  );
}
