/** Runs of accesses in which each needs the object that the one before loaded. */
import { greatest } from "d3-array";
import { accessLabel } from "../../present/notation";
import { choiceOf, loopOf, sequenceOf, stepsText } from "../../present/steps";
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

export function hopsIn(pieces: Piece[], visits: number[]): Hop[] {
  const visitsOf = new Map<Load, number>();
  pieces.forEach(({ loads }, piece) => loads.forEach((load) => addTo(visitsOf, load, visits[piece])));
  const total = (loads: Load[]): number => loads.reduce((sum, each) => sum + (visitsOf.get(each) ?? 0), 0);

  const hopOf = new Map<Load, Hop>();
  return components(visitsOf.keys(), ({ loadedBy }) => loadedBy).map((loads) => {
    const starts: Load[] = [];
    let previous: Hop | undefined;
    for (const { loadedBy } of loads) {
      for (const load of loadedBy) {
        const hop = hopOf.get(load);
        if (hop && !starts.includes(load)) starts.push(load);
        if (hop && hop.depth > (previous?.depth ?? 0)) previous = hop;
      }
    }
    const isWalk = loads.length > 1 || loads[0].loadedBy.includes(loads[0]);
    const walks = loads.some(({ hasOtherSource }) => hasOtherSource) ? Math.max(1, total(starts)) : total(starts) || 1;
    const steps = isWalk ? Math.max(1, total(loads) / walks) : undefined;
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

export function chaseText(chase: Hop[]): string {
  return stepsText(sequenceOf(chase.map(stepOf)));
}

export function deepestChase(hops: Hop[]): Pick<MethodReport, "chaseDepth" | "chase"> {
  const last = greatest(hops, ({ depth }) => depth);
  const chaseDepth = Math.round(last?.depth ?? 0);
  return { chaseDepth, chase: chaseDepth >= DEEP_CHASE ? chaseText(chaseTo(last!)) : undefined };
}
