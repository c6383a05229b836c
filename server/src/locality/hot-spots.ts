/** Ranks a program's pointer chases, hard methods and classes by how much of its work they are. */
import { greatest } from "d3-array";
import { isFieldAccess } from "../flow/graph";
import { nodesOf } from "../predict/calls/targets";
import { chaseTo, DEEP_CHASE, type Hop } from "../predict/chain/chase";
import { walkText } from "../predict/chain/walks";
import { addTo } from "../odds/markov";
import { type ChainContext, predict, type Predicted } from "../predict/predict";
import type { MethodSummary } from "../index/summary";
import type { ChaseSpot, HotSpot, Ranking } from "../protocol/hot-spots";
import { LimitExceeded } from "../protocol/limits";
import { timeShare } from "../present/miss-wording";
import { percent } from "../present/notation";
import type { Access, Call, Span } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { blameReason, counted } from "../present/wording";
import { MAX_ESTIMATED_VISITS, methodRuns, type Runs } from "./frequency";

const MAX_LISTED = 20;
/** Only the chains of this many of the busiest methods are worked out. */
const MAX_METHODS = 1_500;
/** How far a walk goes depends on data that the source doesn't show, so unmeasured it ranks as at least this long. */
const MIN_WALK = 4;
/** Chases that wait for less of the memory time keep the order that their depth and counts give them. */
const MIN_STALL = 0.005;

interface Ranked<Spot = HotSpot> {
  spot: Spot;
  weight: number;
}
type RankedChase = Ranked<ChaseSpot> & { fields: string[] };

/** The share of a replay's memory time that a method's accesses spend waiting. */
export type StallShare = (file: string, accesses: Access[], calls: Call[]) => number;

function counting({ profile }: MethodSummary, times: number): number {
  return profile?.status === "measured" ? times : Math.min(times, MAX_ESTIMATED_VISITS);
}

function best<Item extends Ranked>(items: Item[]): Item[] {
  return items.sort((a, b) => b.weight - a.weight);
}

function listed<Spot>(items: Ranked<Spot>[]): Spot[] {
  return items.slice(0, MAX_LISTED).map(({ spot }) => spot);
}

/** What one method may add to the lists, weighted for a single run and a unit of work. */
export interface MethodSpots {
  chases: RankedChase[];
  hard: Ranked[];
}

function spotsOf(context: ChainContext, method: MethodSummary, stallOf?: StallShare): MethodSpots {
  try {
    const predicted = predict({ ...context, skipsPaths: true }, method);
    return {
      chases: worstChase(method, predicted, stallOf),
      hard: predicted.prediction.hard ? [hardMethod(method, predicted)] : [],
    };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return { chases: [], hard: [] };
  }
}

/** `known` may have a method's spots from an earlier run. */
export function rankHotSpots(
  context: ChainContext,
  model: Settings["model"],
  stallOf?: StallShare,
  known?: { get(method: MethodSummary, compute: () => MethodSpots): MethodSpots },
): Ranking {
  const all = methodRuns(context, model).runs;
  const weights: Runs = context.useProfile ? new Map([...all].filter(([{ profile }]) => profile?.count)) : all;
  // Estimates are damped by a square root, which suits one class's figures but would let set-up code top the lists.
  const runs: Runs = context.useProfile ? weights : new Map([...weights].map(([method, each]) => [method, each ** 2]));
  const workOf = (method: MethodSummary): number =>
    runs.get(method)! *
    nodesOf(context, method).reduce((sum, { events, visits }) => sum + events.length * counting(method, visits), 0);
  const busiest = [...runs.keys()]
    .filter(({ heading }) => heading.nameSpan)
    .map((method) => ({ method, work: workOf(method) }))
    .filter(({ work }) => work > 0)
    .sort((a, b) => b.work - a.work)
    .slice(0, MAX_METHODS);

  const [chases, hardMethods]: [RankedChase[], Ranked[]] = [[], []];
  for (const { method, work } of busiest) {
    const compute = (): MethodSpots => spotsOf(context, method, stallOf);
    const spots = known?.get(method, compute) ?? compute();
    chases.push(...spots.chases.map((each) => ({ ...each, weight: runs.get(method)! * each.weight })));
    hardMethods.push(...spots.hard.map((each) => ({ ...each, weight: work * each.weight })));
  }
  return {
    chases: listed(withoutRepeats(best(chases).sort((a, b) => (b.spot.stallShare ?? 0) - (a.spot.stallShare ?? 0)))),
    hardMethods: listed(best(hardMethods)),
    classes: listed(best(hotClasses(context, weights))),
  };
}

/** A longer walk follows the input, as an automaton does, and its length says nothing of the structure. */
const MAX_NAMED_DEPTH = 1_000;

function ownCallOf({ call }: Access, calls: Call[]): Call | undefined {
  let own = call === undefined ? undefined : calls[call];
  while (own?.parent !== undefined) own = calls[own.parent];
  return own;
}

function worstChase(method: MethodSummary, { prediction, hops }: Predicted, stallOf?: StallShare): RankedChase[] {
  const { heading, profile } = method;
  const { calls } = prediction;
  const accessesOf = (chase: Hop[]): Access[] => chase.flatMap(({ loads }) => loads.map(({ access }) => access));
  const leastWalk = profile?.status === "measured" ? 1 : MIN_WALK;
  const depthOf = (chase: Hop[]): number =>
    chase.reduce((sum, { steps }) => sum + (steps === undefined ? 1 : Math.max(leastWalk, steps)), 0);
  // A cache miss stalls every load behind it, so depth counts twice.
  const costOf = (chase: Hop[]): number =>
    counting(method, Math.min(...chase.map(({ times }) => times))) * counting(method, depthOf(chase)) ** 2;
  // A chase whose steps are all in one callee is that callee's, unless that is the JDK's.
  const isOwn = (chase: Hop[]): boolean => {
    const sites = new Set(accessesOf(chase.slice(chase[0].steps ? 0 : 1)).map((each) => ownCallOf(each, calls)));
    return sites.size > 1 || [...sites].some((site) => !site || site.library);
  };
  const candidates = hops.filter(({ loads }) => loads[0].access.op === "get").map(chaseTo);
  const deep = candidates.filter((each) => depthOf(each) >= DEEP_CHASE && isOwn(each));
  const stalls = deep.map((each) => stallOf?.(heading.file, accessesOf(each), calls) ?? 0);
  const longest = Math.max(0, ...stalls);
  const stallShare = longest >= MIN_STALL ? longest : undefined;
  const chase = greatest(stallShare ? deep.filter((_, at) => stalls[at] === stallShare) : deep, costOf);
  if (!chase) return [];

  const [{ access }] = (chase.find(({ steps }) => steps) ?? chase.at(-1)!).loads;
  const { line, column, length }: Span = ownCallOf(access, calls) ?? access;
  const text = walkText(chase);
  const depth = Math.round(chase.at(-1)!.depth);
  const isWalk = chase.some(({ steps }) => steps) && (leastWalk > 1 || depth > MAX_NAMED_DEPTH);
  const shape = isWalk ? `a walk: ${text}` : `${depth} deep: ${text}`;
  const spot: ChaseSpot = {
    ...{ class: heading.class, name: heading.name, file: heading.file, line, column, length, depth, text },
    label: heading.label,
    ...(stallShare && { stallShare }),
    figures: stallShare ? `${timeShare(stallShare)} (simulated), ${shape}` : shape,
    brief: isWalk ? "walk" : `${depth} deep`,
    explanation: `Each of these loads must wait for the one before: ${text}`,
    basis: profile?.status === "measured" ? "measured" : profile?.status === "edited" ? "stale" : "predicted",
  };
  const fields = accessesOf(chase).map((each) => `${each.class} ${each.field}`);
  return [{ spot, weight: costOf(chase), fields }];
}

/** Variations on one chase should not fill the list. */
function withoutRepeats(chases: RankedChase[]): RankedChase[] {
  const seen = new Set<string>();
  return chases.filter(({ fields }) => {
    const isNew = 2 * fields.filter((field) => seen.has(field)).length < fields.length;
    if (isNew) for (const field of fields) seen.add(field);
    return isNew;
  });
}

function hardMethod({ heading }: MethodSummary, { prediction }: Predicted): Ranked {
  const { predictability, blame } = prediction;
  const reasons = blame.map((each) => blameReason(each, (text) => `“${text}”`));
  const spot = {
    file: heading.file,
    ...heading.nameSpan!,
    label: heading.label,
    figures: `predictability ${percent(predictability)}`,
    brief: percent(predictability),
    explanation: `Hard to predict: ${reasons.join("; ") || "many paths are about as likely"}.`,
  };
  return { spot, weight: 1 - predictability };
}

function hotClasses(context: ChainContext, runs: Runs): Ranked[] {
  const { program } = context;
  const accesses = new Map<string, number>();
  let total = 0;
  for (const [method, weight] of runs) {
    for (const { events, visits } of nodesOf(context, method)) {
      for (const event of events.map((index) => method.events[index]).filter(isFieldAccess)) {
        addTo(accesses, event.field.classId, weight * counting(method, visits));
        total += weight * counting(method, visits);
      }
    }
  }
  return program
    .files()
    .flatMap((file) => program.summaryOf(file)!.classes)
    .filter(({ id }) => accesses.get(id))
    .map(({ id, file, nameSpan, label, fields }) => {
      const share = percent(accesses.get(id)! / total);
      const explanation = `${share} of all field accesses go to its ${counted(fields.length, "field")}.`;
      const spot = { file, ...nameSpan, label, figures: `${share} of accesses`, brief: share, explanation };
      return { spot, weight: accesses.get(id)! };
    });
}
