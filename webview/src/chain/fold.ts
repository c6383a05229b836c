/** Turns a method's chain into the one that is drawn, in which all the accesses of a folded call are one step. */
import type { Access, MethodReport, Transition } from "../../../server/src/protocol/report";
import { type Fences, fencesAround } from "./fences";
import { likeliestBoxes } from "./likeliest";
import { type Located, type Site, type Sites, sitesOf } from "./sites";

/** `within` is the calls around a row, outermost first. `open` heads the accesses of an unfolded call. */
export type Row = Located & { within: Site[] } & Fences &
  ({ kind: "access"; access: Access } | { kind: "folded" | "open"; site: Site });

export interface Box {
  rows: Row[];
  next: Transition[];
  /** How often one call of the method is expected to enter it. */
  visits: number;
}

export interface Gap {
  site: Site;
  /** The busiest box that it can follow. */
  after: number;
}

export interface FoldedChain {
  states: Box[];
  entry: number;
  exit: number;
  /** The boxes on the likeliest path. */
  likeliest: number[];
  /** Busiest first. */
  gaps: Gap[];
}

/** An access, a folded call, the entry or the exit. */
interface Step {
  row?: Row;
  visits: number;
  /** With `p` still a weight. */
  next: Map<Step, Omit<Transition, "to">>;
  previous: Set<Step>;
}

const newStep = (row?: Row): Step => ({ row, visits: 0, next: new Map(), previous: new Set() });

/** `unfolded` holds keys of sites. */
export function foldChain(method: MethodReport, unfolded: ReadonlySet<string>): FoldedChain {
  const sites = sitesOf(method);
  const isFolded = (site: Site): boolean => !site.isInline && !unfolded.has(site.key);
  const stepsByState = stepsOf(method, sites, isFolded);
  connect(method, stepsByState);

  const boxOf = new Map<Step, number>();
  const runs = runsOf([...new Set(stepsByState.flat())]);
  for (const [box, run] of runs.entries()) for (const step of run) boxOf.set(step, box);
  const boxesOf = (state: number): number[] => stepsByState[state].map((step) => boxOf.get(step)!);
  const states = runs.map((run): Box => {
    const edges = [...run.at(-1)!.next];
    const total = edges.reduce((sum, [, { p }]) => sum + p, 0);
    const next = edges.map(([to, edge]) => ({ ...edge, to: boxOf.get(to)!, p: edge.p / total }));
    return { rows: run.flatMap(rowsOf), next, visits: run[0].visits };
  });

  const gaps = new Map<Site, Gap>();
  for (const [index, { gap, after = method.entry }] of method.calls.entries()) {
    // A call with nothing in it but gaps is one gap, since unfolding it would show no access.
    const route = sites.leadingTo(index);
    const site = route.find((each) => each.accessCount === 0 || isFolded(each)) ?? route.at(-1)!;
    if (!gap || gaps.has(site) || (site.accessCount > 0 && isFolded(site))) continue;
    gaps.set(site, { site, after: boxesOf(after).at(-1)! });
  }
  const [entry, exit] = [boxesOf(method.entry)[0], boxesOf(method.exit)[0]];
  return {
    states,
    entry,
    exit,
    likeliest: likeliestBoxes(states, [entry, exit], [...new Set(method.paths.at(0)?.states.flatMap(boxesOf))]),
    gaps: [...gaps.values()].sort((a, b) => states[b.after].visits - states[a.after].visits),
  };
}

function stepsOf({ states, entry, exit }: MethodReport, sites: Sites, isFolded: (site: Site) => boolean): Step[][] {
  const ofCalls = new Map<Site, Step>();
  return states.map(({ accesses }, state) => {
    if (state === entry || state === exit) return [newStep()];
    return accesses.map((access) => {
      const route = sites.leadingTo(access.call);
      const site = route.find(isFolded);
      if (!site) return newStep({ kind: "access", access, within: route, ...sites.locate(access) });
      if (!ofCalls.has(site)) ofCalls.set(site, newStep(callRow("folded", site, route)));
      return ofCalls.get(site)!;
    });
  });
}

function callRow(kind: "folded" | "open", site: Site, route: Site[]): Row {
  return { kind, site, file: site.file, span: site.span, within: route.slice(0, route.indexOf(site)) };
}

/** A folded call is left from several states, each of which counts as often as it is visited. */
function connect({ states, entry }: MethodReport, stepsByState: Step[][]): void {
  function link(from: Step, to: Step, visits: number, edge: Omit<Transition, "to">): void {
    const isCall = from.row?.kind === "folded";
    if (isCall && from === to) return;
    // The visits of a very rare state can round to nothing.
    const weight = isCall ? Math.max(Number.MIN_VALUE, visits * edge.p) : edge.p;
    const before = from.next.get(to) ?? { p: 0, predicted: 0 };
    const isKnown = !isCall && before.predicted !== undefined && edge.predicted !== undefined;
    from.next.set(to, { p: before.p + weight, predicted: isKnown ? before.predicted! + edge.predicted! : undefined });
    to.previous.add(from);
    to.visits += visits * edge.p;
  }
  stepsByState[entry][0].visits = 1;
  for (const [state, { visits, next }] of states.entries()) {
    const steps = stepsByState[state];
    for (const [index, step] of steps.slice(1).entries()) link(steps[index], step, visits, { p: 1 });
    for (const edge of next) link(steps.at(-1)!, stepsByState[edge.to][0], visits, edge);
  }
}

/** Steps that must follow each other share a box. */
function runsOf(steps: Step[]): Step[][] {
  const follower = ({ row, next }: Step): Step | undefined => {
    const [to] = next.keys();
    return row && next.size === 1 && to.row && to.previous.size === 1 ? to : undefined;
  };
  const followers = new Set(steps.map(follower));
  return steps
    .filter((step) => !followers.has(step))
    .map((first) => {
      const run: Step[] = [];
      for (let step: Step | undefined = first; step; step = follower(step)) run.push(step);
      return run;
    });
}

/** A step through which an unfolded call can be entered has that call's heading above it. */
function rowsOf({ row, previous, next }: Step): Row[] {
  if (!row) return [];
  const entered = row.within.filter(
    (site) => !site.isInline && [...previous].some((from) => !from.row?.within.includes(site)),
  );
  const rowsIn = (steps: Iterable<Step>): (Row | undefined)[] => [...steps].map((step) => step.row);
  const fences = fencesAround(row, rowsIn(previous), rowsIn(next.keys()));
  return [...entered.map((site) => callRow("open", site, row.within)), { ...row, ...fences }];
}
