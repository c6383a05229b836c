/**
 * Groups paths that differ little. A group is a set of units. It stands for the runs that stay inside it and inside no
 * earlier group, and the units that only some of those pass are options.
 */
import { MAX_PATH_WIDTH, withoutRepeats } from "../../present/shorten";
import { choiceOf, wordsOf } from "../../present/steps";
import type { Step } from "../../protocol/report";
import type { Unit } from "./paths";

type Group = Set<number>;

const MAX_GROUPS = 3;
const MIN_ROUTE = 0.002;
/** Two paths differ little in this many steps, or in this share of a long one's. */
const [MAX_DIFFERENT, MAX_DIFFERENT_SHARE] = [3, 0.4];
/** A line that is too long leaves out the options that fewer of its runs take than this, then than the next. */
const MIN_SHARES = [0, 0.05, 0.15, 0.3, 0.5];
const MAX_TRIES = 24;
const CERTAIN = 0.995;

/** One bit for each of the groups that a unit is outside. A unit with no step is in all. */
function bitsOf(units: Unit[], groups: Group[]): number[] {
  return units.map(({ steps }, unit) =>
    groups.reduce((bits, group, at) => bits | (steps.length > 0 && !group.has(unit) ? 1 << at : 0), 0),
  );
}

/** The likeliest run that leaves each of the groups, and passes none of `banned`. */
function likeliestOutside(units: Unit[], groups: Group[], banned: Group): number[] | undefined {
  type Best = { p: number; unit: number; before?: Best };
  const bits = bitsOf(units, groups);
  const best = units.map((): (Best | undefined)[] => []);
  best[0][bits[0]] = { p: 1, unit: 0 };
  units.forEach(({ next, p }, unit) =>
    best[unit].forEach((before, left) =>
      next.forEach((to, edge) => {
        const chance = before!.p * p[edge];
        if (!banned.has(to) && chance > (best[to][left | bits[to]]?.p ?? 0))
          best[to][left | bits[to]] = { p: chance, unit: to, before };
      }),
    ),
  );
  const last = best[units.findIndex(({ next }) => next.length === 0)][(1 << groups.length) - 1];
  const route: number[] = [];
  for (let at = last; at; at = at.before) route.push(at.unit);
  return last && (last.p >= MIN_ROUTE || groups.length === 0) ? route : undefined;
}

/** For each unit, the chance of a run that passes it, leaves each earlier group, and stays inside `group`. */
function sharesOf(units: Unit[], earlier: Group[], group: Group): number[] {
  const [bits, all] = [bitsOf(units, [...earlier, group]), (1 << earlier.length) - 1];
  const table = (): number[][] => units.map(() => new Array<number>(all + 1).fill(0));
  const [reach, finish] = [table(), table()];
  const forEachWay = (unit: number, visit: (left: number, to: number, after: number, p: number) => void): void => {
    for (let left = 0; left <= all; left++)
      units[unit].next.forEach((to, edge) => bits[to] <= all && visit(left, to, left | bits[to], units[unit].p[edge]));
  };
  reach[0][bits[0]] = 1;
  units.forEach((_, unit) => forEachWay(unit, (left, to, after, p) => (reach[to][after] += reach[unit][left] * p)));
  for (let unit = units.length - 1; unit >= 0; unit--) {
    if (units[unit].next.length === 0) finish[unit][all] = 1;
    forEachWay(unit, (left, to, after, p) => (finish[unit][left] += p * finish[to][after]));
  }
  return reach.map((row, unit) => row.reduce((sum, chance, left) => sum + chance * finish[unit][left], 0));
}

function stepsOf(units: Unit[], shares: number[], minShare: number): Step[] {
  const leadsTo = (from: number, to: number): boolean => {
    const reached = new Set([from]);
    for (const unit of reached)
      for (const next of units[unit].next) if (shares[next] > 0 && next <= to) reached.add(next);
    return reached.has(to);
  };
  const steps: Step[] = [];
  let options: { last: number; share: number; steps: Step[] }[] = [];
  const flush = (): void => {
    const isOptional = options.reduce((sum, { share }) => sum + share, 0) < CERTAIN;
    if (options.length > 0)
      steps.push(
        choiceOf(
          options.sort((a, b) => b.share - a.share).map((each) => each.steps),
          { isOptional },
        ),
      );
    options = [];
  };
  units.forEach((unit, at) => {
    const share = shares[at] / shares[0];
    if (unit.steps.length === 0 || share <= minShare) return;
    const before = options.filter(({ last }) => leadsTo(last, at));
    // It is part of an option that alone leads to it, or else an alternative to all that don't.
    const [only] = before;
    if (share < CERTAIN && before.length === 1 && share <= only.share + 1e-9) {
      only.steps.push(...(share > only.share * CERTAIN ? unit.steps : [choiceOf([unit.steps])]));
      return void (only.last = share > only.share * CERTAIN ? at : only.last);
    }
    if (before.length > 0 || share >= CERTAIN) flush();
    if (share >= CERTAIN) steps.push(...unit.steps);
    else options.push({ last: at, share, steps: [...unit.steps] });
  });
  flush();
  return steps;
}

/** `widthOf` tells how long some steps would be with nothing cut. */
export function groupedPaths(units: Unit[], widthOf: (steps: Step[]) => number): { p: number; steps: Step[] }[] {
  const sizes = units.map(({ steps }) => wordsOf(steps).length);
  const sizeOf = (some: number[]): number => some.reduce((sum, unit) => sum + sizes[unit], 0);
  const groups: Group[] = [];
  const paths: { p: number; steps: Step[] }[] = [];
  for (let first; groups.length < MAX_GROUPS && (first = likeliestOutside(units, groups, new Set()));) {
    const isShown = (unit: number): boolean => units[unit].steps.length > 0;
    const [own, group, banned] = [first.filter(isShown), new Set(first), new Set<number>()];
    for (
      let tries = 0, route: number[] | undefined;
      tries < MAX_TRIES && (route = likeliestOutside(units, [...groups, group], banned));
      tries++
    ) {
      const added = route.filter((unit) => isShown(unit) && !group.has(unit));
      const different = sizeOf([
        ...route.filter((unit) => !own.includes(unit)),
        ...own.filter((unit) => !route.includes(unit)),
      ]);
      if (different > Math.max(MAX_DIFFERENT, MAX_DIFFERENT_SHARE * sizeOf(own))) banned.add(added.at(-1)!);
      else for (const unit of added) group.add(unit);
    }
    const shares = sharesOf(units, groups, group);
    const versions = MIN_SHARES.map((minShare) => withoutRepeats(stepsOf(units, shares, minShare)));
    paths.push({ p: shares[0], steps: versions.find((steps) => widthOf(steps) <= MAX_PATH_WIDTH) ?? versions.at(-1)! });
    groups.push(group);
  }
  return paths.sort((a, b) => b.p - a.p);
}
