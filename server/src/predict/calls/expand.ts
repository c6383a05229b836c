/** Decides which calls a chain follows. A budget of accesses is spent where the probability is. */
import TinyQueue from "tinyqueue";
import { type CallEvent, type Constant, isAccess } from "../../flow/graph";
import { expectedVisits } from "../../odds/markov";
import type { FlowNode, MethodSummary } from "../../index/summary";
import { Effect } from "../../index/effects";
import { effectsOf, effectsOfTarget, effectsWithoutBody, isShown } from "./effects";
import { type Frame, type Outcome, rootFrame, trace } from "./frame";
import { type CallTarget, nodesOf, ownTargets, targetsOf, type World } from "./targets";

/** What all followed calls may add to one chain: each access and each branch counts. */
const BUDGET = 130;
/** A call that is less likely than this to be made at all is left out. */
const MIN_REACH = 0.03;
const MAX_TARGETS = 6;

function costOf(world: World, { method, nodes }: Frame): number {
  let cost = 0;
  for (const { events, next, visits } of nodes) {
    if (visits === 0) continue;
    cost += Math.max(0, next.length - 1) / 2;
    for (const event of events) if (isShown(world, method.events[event])) cost++;
  }
  return cost + 0.25;
}

type Gap = Extract<Outcome, { kind: "gap" }>;
type SourceTarget = CallTarget & { method: MethodSummary };

interface Waiting {
  frame: Frame;
  event: number;
  runs: number;
  copies: number;
  /** Breaks ties in favour of the earlier call. */
  serial: number;
}

/** Returns the method's own frame, from which all others hang. */
export function expand(world: World, method: MethodSummary, depth: number, budget = BUDGET): Frame {
  const root = rootFrame(method, nodesOf(world, method));
  const leaveOut = (effects: number, runs: number): void => {
    if (effects & Effect.unknown) root.isIncomplete = true;
    if (effects) root.unseenCalls = (root.unseenCalls ?? 0) + runs;
  };
  leaveOut(method.effects, 1);
  if (depth === 0) return root;
  const queue = new TinyQueue<Waiting>([], (a, b) => Math.min(1, b.runs) - Math.min(1, a.runs) || a.serial - b.serial);
  let serial = 0;
  const enqueueCalls = (frame: Frame): void => {
    const sites = new Map<number, Waiting>();
    for (const { events, visits } of frame.nodes) {
      for (const event of visits > 0 ? events : []) {
        if (isAccess(frame.method.events[event])) continue;
        if (!sites.has(event)) sites.set(event, { frame, event, runs: 0, copies: 0, serial: serial++ });
        const site = sites.get(event)!;
        site.runs += frame.runs * visits;
        site.copies += frame.copies;
      }
    }
    for (const site of sites.values()) queue.push(site);
  };

  const decide = (site: Waiting, target: SourceTarget): Outcome => {
    const { frame, runs, copies } = site;
    const { p, method: callee } = target;
    let running: Frame | undefined = frame;
    while (running && running.method !== callee) running = running.caller?.frame;
    if (running) return { kind: "reenter", frame: running, p };
    if (frame.depth >= depth) return { kind: "gap", method: callee, reason: "depth", p };
    const inner = runs * p >= MIN_REACH && budget >= 1 && !callee.failed ? innerFrame(world, site, target) : undefined;
    const cost = inner ? copies * costOf(world, inner) : Infinity;
    if (!inner || cost > budget) return { kind: "gap", method: callee, reason: "size", p };
    budget -= cost;
    leaveOut(callee.effects, inner.runs);
    enqueueCalls(inner);
    return { kind: "follow", frame: inner, p };
  };

  enqueueCalls(root);
  for (let waiting = queue.pop(); waiting; waiting = queue.pop()) {
    const { frame, event } = waiting;
    const call = frame.method.events[event] as CallEvent;
    const targets = frame === root ? ownTargets(world, method)[event] : targetsOf(world, frame, call);
    if (call.isInner) continue;
    if (targets.length === 0 && mayReachSources(world, call))
      root.libraryCalls = (root.libraryCalls ?? 0) + waiting.runs;
    if (targets.length === 0) leaveOut(effectsWithoutBody(call), waiting.runs);
    const outcomes: Outcome[] = [];
    // All that is left out of one call is one gap.
    let gap: Gap | undefined = targets === "unknown" ? { kind: "gap", reason: "targets", p: 1 } : undefined;
    let tried = 0;
    for (const target of targets === "unknown" ? [] : targets) {
      const { method: callee, p } = target;
      if (!callee || !(effectsOf(world, callee) & Effect.access || passesCode(frame, call))) {
        leaveOut(effectsOfTarget(world, call, target), waiting.runs * p);
        continue;
      }
      const outcome: Outcome =
        tried++ < MAX_TARGETS ? decide(waiting, target as SourceTarget) : { kind: "gap", reason: "targets", p };
      if (outcome.kind !== "gap") outcomes.push(outcome);
      else gap = gap ? { kind: "gap", reason: gap.reason, p: gap.p + p } : outcome;
    }
    if (gap) outcomes.push(gap);
    if (outcomes.length > 0) frame.outcomes.set(event, outcomes);
  }
  return root;
}

function mayReachSources({ program }: World, { callee }: CallEvent): boolean {
  return callee !== undefined && callee.inLibrary && program.subtypesOf(callee.classId).size > 0;
}

/** A callee that accesses nothing by itself may still run the function that it is given. */
function passesCode(frame: Frame, { args }: CallEvent): boolean {
  const mayBeFunction = args.filter((origins) =>
    origins.some((origin) => typeof origin === "object" && !("constant" in origin)),
  );
  return mayBeFunction.some((origins) =>
    trace(frame, origins).some(({ kind }) => kind === "lambda" || kind === "reference"),
  );
}

function innerFrame(world: World, { frame: caller, event, runs, copies }: Waiting, target: SourceTarget): Frame {
  const { method, creator, population, isIndirect = false } = target;
  const frame: Frame = {
    method,
    nodes: nodesOf(world, method),
    caller: { frame: caller, event },
    creator,
    isIndirect,
    population,
    depth: caller.depth + 1,
    runs: runs * target.p,
    copies,
    outcomes: new Map(),
  };
  const mayBeDecided = frame.nodes.some(({ guard }) => guard);
  if (mayBeDecided && !callsItself(world, method)) frame.nodes = withConstants(frame);
  return frame;
}

/** A recursive call comes back into the same frame, with other arguments. */
function callsItself(world: World, method: MethodSummary): boolean {
  return ownTargets(world, method).some(
    (targets) => targets !== "unknown" && targets.some((target) => target.method === method),
  );
}

function withConstants(frame: Frame): FlowNode[] {
  let isChanged = false;
  const nodes = frame.nodes.map((node): FlowNode => {
    const outcome = node.guard && decideGuard(frame, node.guard);
    if (outcome === undefined) return node;
    isChanged = true;
    return { ...node, next: [node.next[outcome ? 0 : 1]], p: [1], branch: undefined };
  });
  if (!isChanged) return frame.nodes;
  const visits = expectedVisits(nodes);
  return nodes.map((node, index) => ({ ...node, visits: visits[index] || 0 }));
}

function decideGuard(frame: Frame, guard: NonNullable<FlowNode["guard"]>): boolean | undefined {
  if (guard.operator === "instanceof") return undefined;
  const { left, operator, right } = guard;
  if (typeof left !== "object" || !("parameter" in left) || typeof right !== "object" || !("constant" in right))
    return undefined;
  const { constant } = right;
  const outcomes = trace(frame, [left]).map((known) => {
    if (known.kind === "constant") return compare(known.value, operator, constant);
    const isObject = ["this", "new", "lambda", "reference"].includes(known.kind);
    return isObject && constant === null ? operator === "!=" : undefined;
  });
  return outcomes.every((outcome) => outcome === outcomes[0]) ? outcomes[0] : undefined;
}

function compare(value: Constant, operator: string, constant: Constant): boolean | undefined {
  if (operator === "true" || operator === "==" || operator === "!=")
    return (value === constant) === (operator !== "!=");
  if (typeof value !== "number" || typeof constant !== "number") return undefined;
  return { "<": value < constant, "<=": value <= constant, ">": value > constant, ">=": value >= constant }[operator];
}
