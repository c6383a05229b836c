/** The paths that are listed of a chain: labelled, shortened, and no two the same. */
import { group } from "d3-array";
import { coverOf, MIN_COVERED } from "../../present/chain-lines";
import { accessLabel, NO_ACCESS, NO_KNOWN_ACCESS, shortClassName, withOuterName } from "../../present/notation";
import { shortened, tightened } from "../../present/shorten";
import { stepsText } from "../../present/steps";
import type { Access, Path, Step } from "../../protocol/report";
import { isReferenceType } from "../../protocol/shape";
import type { Spliced } from "../calls/splice";
import { groupedPaths } from "./groups";
import { likeliestPaths, unitsOf } from "./paths";

const MAX_PATHS = 3;

export interface Listing {
  isIncomplete?: boolean;
  keepsSteps?: boolean;
  /** Where three paths cover too little, like ones are grouped. They then have no states. */
  mayGroup?: boolean;
}

/** Where the chain has two classes of one name, those from outside the method's own class get their outer name. */
export function nameOwners(accesses: Access[], ownClass: string): void {
  const isOwn = (name: string): boolean => name.split("$")[0] === ownClass.split("$")[0];
  const classes = new Set(accesses.map((access) => access.class.replace(/(\[])+$/, "")));
  for (const namesakes of classes.size > 1 ? group(classes, shortClassName).values() : [])
    for (const access of namesakes.length > 1 ? accesses : [])
      if (namesakes.includes(access.class) && !isOwn(access.class)) access.owner = withOuterName(access.class);
}

export function listedPaths({ pieces, calls }: Spliced, visits: number[], stateOf: number[], listing: Listing): Path[] {
  // A collection's counters, and statics, are the first to go from a long path.
  const minor = new Set<string>();
  const labelOf = (access: Access): string => {
    const label = accessLabel(access);
    const isCounter = access.library && !access.kind && access.field !== "value" && !isReferenceType(access.type);
    if (isCounter || (access.kind === "static" && access.op === "get")) minor.add(label);
    return label;
  };
  const isMinor = (label: string): boolean => minor.has(label);
  const labels = pieces.map(({ gap, loads }) =>
    gap === undefined ? loads.map(({ access }) => labelOf(access)) : [calls[gap].text.replace("(…)", "()")],
  );
  const listed = (found: { p: number; steps: Step[]; states?: number[] }[]): Path[] => {
    const paths = new Map<string, Path>();
    for (const { p, steps, states = [] } of found) {
      if (paths.size === MAX_PATHS) break;
      const shown = steps.length > 0 ? shortened(steps, isMinor) : [listing.isIncomplete ? NO_KNOWN_ACCESS : NO_ACCESS];
      const text = stepsText(shown);
      const same = paths.get(text);
      if (same) same.p = Math.min(1, same.p + p);
      else paths.set(text, { p, text, states, steps: listing.keepsSteps ? shown : undefined });
    }
    return [...paths.values()].sort((a, b) => b.p - a.p);
  };
  if (labels.every(({ length }) => length === 0)) return listed([{ p: 1, steps: [], states: [0, 1] }]);
  const paths = listed(likeliestPaths(labels, pieces, visits, stateOf));
  if (!listing.mayGroup || coverOf(paths) >= MIN_COVERED) return paths;
  return listed(groupedPaths(unitsOf(labels, pieces, visits), (steps) => stepsText(tightened(steps, isMinor)).length));
}
