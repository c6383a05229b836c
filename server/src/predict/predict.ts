/** The entry to `predict/`: from a method's summary to all that is reported of its chain. */
import { LimitExceeded } from "../protocol/limits";
import { THEN } from "../present/notation";
import type { Access, Blame, Call, ConditionOdds, HoverPaths, MethodReport, Path, State } from "../protocol/report";
import { calibrate, type CalibrationFeatures } from "../odds/calibration";
import { isUnresolvedCall } from "../index/effects";
import { expand } from "./calls/expand";
import type { Frame } from "./calls/frame";
import { callText, splice, type Spliced } from "./calls/splice";
import { nodesOf, type World } from "./calls/targets";
import { buildChain, type Chain } from "./chain/chain";
import { deepestChase, type Hop, hopsIn } from "./chain/chase";
import { listedPaths, nameOwners } from "./chain/listed";
import { guessing, stepKey, worstOf } from "./chain/predictability";
import { walksOf } from "./chain/walks";
import { expectedVisits } from "../odds/markov";
import type { FlowNode, MethodSummary } from "../index/summary";

/** With fewer steps in a call, a wrong guess hardly matters. */
const HARD_FROM_STEPS = 3;

const MAX_HANDOVERS = 3;
const FOLDED_BUDGET = 200;

export interface ChainContext extends World {
  depth: number;
  warnBelow: number;
  /** Paths keep the structure that a hover needs to shorten them. The JSON report has only their text. */
  keepsSteps?: boolean;
  /** For those who need only its figures: paths and walks are left empty. */
  skipsPaths?: boolean;
  /** Absent for the paper's model, whose chain is taken at its word. */
  calibration: CalibrationFeatures | undefined;
}

type Prediction = Pick<
  MethodReport,
  | "states"
  | "entry"
  | "exit"
  | "paths"
  | "chaseDepth"
  | "chase"
  | "walks"
  | "predictability"
  | "hard"
  | "blame"
  | "calls"
  | "incomplete"
>;

export interface Predicted {
  prediction: Prediction;
  features: CalibrationFeatures;
  hops: Hop[];
}

export function reportMethod(context: ChainContext, method: MethodSummary): MethodReport {
  const { heading, unknowns, profile } = method;
  const { prediction } = predict(context, method);
  const report: MethodReport = {
    ...heading,
    ...prediction,
    conditions: conditionsOf(nodesOf(context, method)),
    unresolved: unknowns.length,
    unknowns,
    unresolvedCalls: unresolvedCallsOf(method),
  };
  if (!profile) return report;
  report.measured = { status: profile.status, count: profile.count };
  if (profile.status === "measured") {
    const { paths, predictability, states } = predict({ ...context, useProfile: false }, method).prediction;
    report.measured.predicted = { paths, predictability };
    markPredicted(report.states, states);
  }
  return report;
}

function unresolvedCallsOf({ events }: MethodSummary): MethodReport["unresolvedCalls"] {
  const calls = events.filter(isUnresolvedCall).map((call) => {
    const { line, column, length } = call;
    return { text: callText(call), line, column, length };
  });
  return calls.length > 0 ? calls : undefined;
}

export function predict(context: ChainContext, method: MethodSummary): Predicted {
  try {
    return predictFrom(context, expand(context, method, context.depth));
  } catch (error) {
    // A method that only just fits by itself keeps its own accesses.
    if (!(error instanceof LimitExceeded) || context.depth === 0) throw error;
    return predictFrom(context, { ...expand(context, method, 0), isIncomplete: true });
  }
}

/** For a hover: with each call as one step, unless it is a getter, and with like paths grouped. */
export function foldedPaths(context: ChainContext, method: MethodSummary): HoverPaths {
  const pathsIn = (world: ChainContext): Path[] => {
    for (let foldsFrom = 0; ; foldsFrom++) {
      const root = expand(world, method, world.depth, { budget: FOLDED_BUDGET, foldsFrom });
      const { paths } = predictFrom({ ...world, keepsSteps: true }, root, true).prediction;
      // Of a method that only hands on to another, nothing would be left.
      if (foldsFrom === MAX_HANDOVERS || paths.some(({ text }) => text.includes(THEN))) return paths;
    }
  };
  const isMeasured = method.profile?.status === "measured";
  return { paths: pathsIn(context), predicted: isMeasured ? pathsIn({ ...context, useProfile: false }) : undefined };
}

function predictFrom(context: ChainContext, root: Frame, mayGroup = false): Predicted {
  const spliced = splice(context, root);
  const { pieces, calls } = spliced;
  const accesses = pieces.map(({ loads }) => loads.map(({ access }) => access));
  nameOwners(accesses.flat(), root.method.heading.class);
  const visits = expectedVisits(pieces);
  const chain = buildChain(accesses, pieces, visits);
  const { accuracy, steps, costs } = guessing(pieces, visits, chain);
  const gaps = placeGaps(spliced, chain, visits);

  const gapVisits = gaps.reduce((sum, { cost }) => sum + cost, 0);
  const inCalls = costs.reduce((sum, { kind, cost }) => sum + (kind === "call" ? cost : 0), 0) / (1 - accuracy || 1);
  const misses = -Math.log(accuracy);
  const isMeasured = context.useProfile && root.method.profile?.status === "measured";
  const features: CalibrationFeatures = {
    branches: isMeasured ? 0 : misses * (1 - inCalls),
    callBranches: isMeasured ? 0 : misses * inCalls,
    measuredBranches: isMeasured ? misses : 0,
    anyGap: 1 - Math.exp(-gapVisits),
    gapShare: gapVisits / (gapVisits + steps),
    anyLibraryCall: isMeasured ? 0 : 1 - Math.exp(-(root.libraryCalls ?? 0)),
  };
  const { calibration } = context;
  const predictability = calibration ? Math.min(1, calibrate(features, calibration)) : accuracy;
  const withoutGaps = calibration ? calibrate({ ...features, anyGap: 0, gapShare: 0 }, calibration) : accuracy;
  for (const gap of gaps) gap.cost *= (withoutGaps - predictability) / gapVisits;

  const hops = hopsIn(pieces, visits);
  const paths = context.skipsPaths
    ? []
    : listedPaths(spliced, visits, chain.stateOf, {
        isIncomplete: root.isIncomplete,
        keepsSteps: context.keepsSteps,
        mayGroup,
      });
  const prediction: Prediction = {
    states: chain.states,
    entry: 0,
    exit: chain.states.length - 1,
    paths,
    ...deepestChase(hops),
    walks: context.skipsPaths ? undefined : walksOf(hops, calls),
    predictability,
    hard: predictability < context.warnBelow && steps >= HARD_FROM_STEPS,
    blame: worstOf([...costs, ...gaps]),
    calls,
    incomplete: root.isIncomplete,
  };
  return { prediction, features, hops };
}

/** Notes the state that each gap most likely follows. Returns the own calls that lead to gaps, with visits for costs. */
function placeGaps({ pieces, calls }: Spliced, { stateOf }: Chain<Access>, visits: number[]): Blame[] {
  if (!calls.some(({ gap }) => gap)) return [];
  const blamed = new Map<Call, Blame>();
  const before = pieces.map(() => 0);
  const strongest = pieces.map(() => -1);
  pieces.forEach(({ gap, next, p }, piece) => {
    for (let at = 0; at < next.length; at++) {
      if (visits[piece] * p[at] <= strongest[next[at]]) continue;
      strongest[next[at]] = visits[piece] * p[at];
      before[next[at]] = stateOf[piece] >= 0 ? stateOf[piece] : before[piece];
    }
    if (gap === undefined) return;
    calls[gap].after ??= before[piece];
    let own = calls[gap];
    while (own.parent !== undefined) own = calls[own.parent];
    const { line, column, length, text } = own;
    if (!blamed.has(own)) blamed.set(own, { line, column, length, kind: "gap", text, cost: 0 });
    blamed.get(own)!.cost += visits[piece];
  });
  return [...blamed.values()];
}

/** A condition that was copied has the mean of its copies' odds, and the reason of the commonest. */
function conditionsOf(nodes: FlowNode[]): ConditionOdds[] {
  const byPlace = new Map<string, { odds: ConditionOdds; visits: number }>();
  for (const { branch, p, visits } of nodes.toSorted((a, b) => b.visits - a.visits)) {
    if (branch?.kind !== "condition" && branch?.kind !== "loop") continue;
    const { line, column, length, text, reason } = branch;
    const place = `${line}:${column}:${length}`;
    const seen = byPlace.get(place);
    if (seen) seen.odds.p += ((p[0] - seen.odds.p) * visits) / (seen.visits += visits);
    else byPlace.set(place, { odds: { line, column, length, text, p: p[0], reason }, visits });
  }
  return [...byPlace.values()].map(({ odds }) => odds).sort((a, b) => a.line - b.line || a.column - b.column);
}

function markPredicted(measured: State[], predicted: State[]): void {
  const place = (access: Access | undefined): string => `${stepKey(access)} ${access?.line}:${access?.column}`;
  const edges = (states: State[]): [string, State["next"][number]][] =>
    states.flatMap(({ accesses, next }) =>
      next.map((edge): [string, typeof edge] => [
        `${place(accesses.at(-1))} ${place(states[edge.to].accesses[0])}`,
        edge,
      ]),
    );
  const staticEdges = new Map(edges(predicted));
  for (const [key, edge] of edges(measured)) edge.predicted = staticEdges.get(key)?.p;
}
