/** Runs of accesses in which each needs the object that the one before loaded. */
import { greatest } from "d3-array";
import { accessLabel } from "../../present/notation";
import { shortened } from "../../present/shorten";
import { choiceOf, loopOf, stepsText } from "../../present/steps";
import type { MethodReport, Step } from "../../protocol/report";
import type { Load, Piece } from "../calls/splice";
import { addTo } from "../../odds/markov";
import { components } from "./components";

/** A shorter chase is not worth spelling out. */
export const DEEP_CHASE = 3;

/** One load, or loads that feed each other, as in `n = n.next`. */
export interface Hop {
  loads: Load[];
  /** For loads that feed each other: the steps that one walk is expected to take. */
  steps?: number;
  /** How often it is started in one call. */
  times: number;
  /** Of the deepest chase that ends in it, which comes by `previous`. A walk counts once for each step. */
  depth: number;
  previous?: Hop;
}

const MAX_STEPS_IN_PASS = 2;
/** A load that runs less often than this, for each run of one that it may feed, is no part of that one's chase. `far` is in another call. */
const MIN_SUPPLY = { near: 0.03, far: 0.25 };

/**
 * How often the innermost loop around some pieces goes round. The loops around that one work through the input, and
 * start the walk anew, though it may not show from where.
 */
function passesAround(pieces: Piece[], visits: number[], inside: number[]): number {
  const [first, last] = [inside.reduce((a, b) => Math.min(a, b)), inside.reduce((a, b) => Math.max(a, b))];
  let header = -1;
  for (let from = last; from < pieces.length; from++)
    for (const to of pieces[from].next) if (to <= first) header = Math.max(header, to);
  if (header < 0) return Infinity;
  let entries = 0;
  for (let from = 0; from < header; from++)
    entries += visits[from] * (pieces[from].p[pieces[from].next.indexOf(header)] ?? 0);
  return visits[header] / entries;
}

export function hopsIn(pieces: Piece[], visits: number[]): Hop[] {
  const visitsOf = new Map<Load, number>();
  const pieceOf = new Map<Load, number>();
  pieces.forEach(({ loads }, piece) =>
    loads.forEach((load) => {
      addTo(visitsOf, load, visits[piece]);
      if (!pieceOf.has(load)) pieceOf.set(load, piece);
    }),
  );
  const total = (loads: Load[]): number => loads.reduce((sum, each) => sum + (visitsOf.get(each) ?? 0), 0);

  const sourcesOf = (load: Load): Load[] => {
    const { loadedBy } = load;
    if (loadedBy.length < 2) return loadedBy;
    const usual = loadedBy.filter(
      (source) =>
        total([source]) >= (source.access.call === load.access.call ? MIN_SUPPLY.near : MIN_SUPPLY.far) * total([load]),
    );
    return usual.length > 0 ? usual : loadedBy;
  };

  const hopOf = new Map<Load, Hop>();
  return components(visitsOf.keys(), sourcesOf).map((loads) => {
    const starts: Load[] = [];
    let previous: Hop | undefined;
    for (const member of loads) {
      for (const load of sourcesOf(member)) {
        const hop = hopOf.get(load);
        if (hop && !starts.includes(load)) starts.push(load);
        if (hop && hop.depth > (previous?.depth ?? 0)) previous = hop;
      }
    }
    const isWalk = loads.length > 1 || loads[0].loadedBy.includes(loads[0]);
    const walks = loads.some(({ hasOtherSource }) => hasOtherSource) ? Math.max(1, total(starts)) : total(starts) || 1;
    const passes = isWalk
      ? passesAround(
          pieces,
          visits,
          loads.map((load) => pieceOf.get(load)!),
        )
      : 0;
    const steps = isWalk
      ? Math.max(1, Math.min(total(loads) / walks, passes * Math.min(loads.length, MAX_STEPS_IN_PASS)))
      : undefined;
    const hop = {
      loads,
      steps,
      times: total(loads) / (steps ?? 1),
      depth: (steps ?? 1) + (previous?.depth ?? 0),
      previous,
    };
    for (const load of loads) hopOf.set(load, hop);
    return hop;
  });
}

export function chaseTo(last: Hop): Hop[] {
  const hops: Hop[] = [];
  for (let hop: Hop | undefined = last; hop; hop = hop.previous) hops.push(hop);
  return hops.reverse();
}

function stepOf({ loads, steps }: Hop): Step {
  if (steps === undefined) return accessLabel(loads[0].access);
  const labels = [...new Set(loads.map(({ access }) => accessLabel({ ...access, through: "access" })))].sort();
  return loopOf(labels.length > 1 ? [choiceOf(labels.map((label) => [label]))] : labels, steps);
}

function chaseText(chase: Hop[]): string {
  return stepsText(shortened(chase.map(stepOf)));
}

export function deepestChase(hops: Hop[]): Pick<MethodReport, "chaseDepth" | "chase"> {
  const last = greatest(hops, ({ depth }) => depth);
  const chaseDepth = Math.round(last?.depth ?? 0);
  return { chaseDepth, chase: chaseDepth >= DEEP_CHASE ? chaseText(chaseTo(last!)) : undefined };
}
