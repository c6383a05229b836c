/** Decides which calls a chain follows. A budget of accesses is spent where the probability is. */
import TinyQueue from "tinyqueue";
import { type CallEvent, isAccess } from "../../flow/graph";
import { Effect } from "../../index/effects";
import type { FlowNode, MethodSummary } from "../../index/summary";
import { isModelVariable } from "../../jdk/models";
import { coresOf, withVisits } from "./core";
import { effectsOf, effectsOfTarget, effectsWithoutBody, isShown } from "./effects";
import { applyFacts } from "./facts";
import { type Frame, type Outcome, rootFrame, trace } from "./frame";
import { isModel } from "./models";
import { type CallTarget, nodesOf, ownTargets, type Targets, targetsOf, type World } from "./targets";

/** What all followed calls may add to one chain: each access and each branch counts. */
const BUDGET = 130;
/** A call that is less likely than this to be made at all is left out. */
const MIN_REACH = 0.02;
const MAX_TARGETS = 6;
const MAX_MODEL_DEPTH = 6;

/** While other likely calls wait, one callee takes no more than this share of what is left. */
const MAX_SHARE = 0.5;
const MAX_SHRINKING = 3;

function costOf(world: World, method: MethodSummary, nodes: FlowNode[]): number {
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

interface Site {
  frame: Frame;
  event: number;
  runs: number;
  copies: number;
  /** Breaks ties in favour of the earlier call. */
  serial: number;
  /** The other calls of its frame that are still to be decided, by their events. */
  waiting: Map<number, Site>;
}

export interface Limits {
  budget: number;
  /** In frames this deep, calls stay one step each, but for those that say more as their accesses. */
  foldsFrom?: number;
}

/** A getter, a function that a library calls back, or a step of an iteration. */
function isUnfolded(world: World, { frame, event }: Site, callee: MethodSummary): boolean {
  const call = frame.method.events[event] as CallEvent;
  if (isModel(callee)) return call.args.length === 0 || (callee.events.every(isAccess) && !callee.loops?.length);
  const shown = callee.events.filter((each) => isAccess(each) && isShown(world, each) && !each.field.isStatic);
  const callsOut = callee.events.some((each) => !isAccess(each) && each.callee?.inLibrary !== true);
  return call.kind === "callback" || (shown.length <= 1 && !callsOut && !callee.loops?.length && !call.creates);
}

/** Returns the method's own frame, from which all others hang. */
export function expand(
  world: World,
  method: MethodSummary,
  depth: number,
  { budget, foldsFrom = Infinity }: Limits = { budget: BUDGET },
): Frame {
  const root = rootFrame(method, nodesOf(world, method));
  const leaveOut = (effects: number, runs: number): void => {
    if (effects & Effect.unknown) root.isIncomplete = true;
    if (effects) root.unseenCalls = (root.unseenCalls ?? 0) + runs;
  };
  leaveOut(method.effects, 1);
  if (depth === 0) return root;
  const queue = new TinyQueue<Site>([], (a, b) => Math.min(1, b.runs) - Math.min(1, a.runs) || a.serial - b.serial);
  let serial = 0;

  function enter(frame: Frame): void {
    const { events } = frame.method;
    const waiting = new Map<number, Site>();
    for (const node of frame.nodes) {
      for (const event of node.visits > 0 ? node.events : []) {
        const store = events[event];
        if (store.kind === "put" && isModelVariable(store.field)) frame.variables.push({ frame, store });
        if (isAccess(store)) continue;
        if (!waiting.has(event)) waiting.set(event, { frame, event, runs: 0, copies: 0, serial: ++serial, waiting });
        const site = waiting.get(event)!;
        site.runs += frame.runs * node.visits;
        site.copies += frame.copies;
      }
    }
    // A model's own calls are part of it.
    for (const site of waiting.values())
      if (isModel(frame.method)) resolve(site);
      else queue.push(site);
  }

  /** The callee whole, or else its largest core that fits. */
  function fitted(site: Site, target: SourceTarget, room: number): Frame | undefined {
    const whole = nodesOf(world, target.method);
    const cost = (nodes: FlowNode[]): number => site.copies * costOf(world, target.method, nodes);
    const mayCut = foldsFrom === Infinity && !isModel(target.method);
    // What its caller decides may yet make it small enough.
    let frame = cost(whole) <= MAX_SHRINKING * room ? innerFrame(world, site, target, whole, ++serial) : undefined;
    if (!frame || cost(frame.nodes) > room) {
      const cores = mayCut ? coresOf(whole) : [];
      const core = cores.find((nodes) => cost(nodes) <= room) ?? cores.at(-1);
      if (core && cost(core) <= budget)
        frame = Object.assign(innerFrame(world, site, target, core, ++serial), { isCore: true });
      else if (frame && cost(frame.nodes) > budget) return undefined;
    }
    if (frame) budget -= cost(frame.nodes);
    return frame;
  }

  function decide(site: Site, target: SourceTarget): Outcome {
    const { frame, runs } = site;
    const { p, method: callee } = target;
    const isWithinModel = isModel(frame.method) && isModel(callee);
    let running: Frame | undefined = frame;
    while (running && running.method !== callee) running = running.caller?.frame;
    if (running && !isModel(callee)) {
      if (foldsFrom < Infinity) return { kind: "gap", method: callee, reason: "size", p };
      running.isReentered = true;
      return { kind: "reenter", frame: running, p };
    }
    if (frame.depth >= depth + (isWithinModel ? MAX_MODEL_DEPTH : 0))
      return { kind: "gap", method: callee, reason: "depth", p };
    const isWorthIt =
      isWithinModel ||
      (runs * p >= MIN_REACH &&
        budget >= 1 &&
        !callee.failed &&
        (frame.depth < foldsFrom || isUnfolded(world, site, callee)));
    const isAlone = (queue.peek()?.runs ?? 0) < Math.min(1, runs) / 2;
    const inner = isWorthIt && fitted(site, target, isWithinModel ? Infinity : isAlone ? budget : budget * MAX_SHARE);
    if (!inner) return { kind: "gap", method: callee, reason: "size", p };
    leaveOut(callee.effects | (inner.isCore ? Effect.access : 0), inner.runs);
    return { kind: "follow", frame: inner, p };
  }

  function resolve(site: Site): void {
    const { frame, event, runs, waiting } = site;
    if (!waiting.delete(event)) return;
    const call = frame.method.events[event] as CallEvent;
    // The model of `next` is known only from that of `iterator`.
    for (const origin of world.models && call.callee?.inLibrary ? call.receiver : [])
      if (waiting.has(origin as number)) resolve(waiting.get(origin as number)!);
    const targets = targetsOf(world, frame, call);
    const isUnfollowed = targets !== "unknown" && targets.every((target) => !target.method);
    if (call.isInner && isUnfollowed) return;
    if (isUnfollowed && mayReachSources(world, call)) root.libraryCalls = (root.libraryCalls ?? 0) + runs;
    if (targets.length === 0) leaveOut(effectsWithoutBody(call), runs);
    const outcomes: Outcome[] = [];
    // All that is left out of one call is one gap.
    let gap: Gap | undefined = targets === "unknown" ? { kind: "gap", reason: "targets", p: 1 } : undefined;
    let tried = 0;
    for (const target of targets === "unknown" ? [] : targets) {
      const { method: callee, p } = target;
      if (!callee || !(isModel(callee) || effectsOf(world, callee) & Effect.access || passesCode(frame, call))) {
        leaveOut(effectsOfTarget(world, call, target), runs * p);
        continue;
      }
      const outcome: Outcome =
        tried++ < MAX_TARGETS ? decide(site, target as SourceTarget) : { kind: "gap", reason: "targets", p };
      if (outcome.kind !== "gap") outcomes.push(outcome);
      else gap = gap ? { kind: "gap", reason: gap.reason, p: gap.p + p } : outcome;
    }
    if (gap) outcomes.push(gap);
    if (outcomes.length > 0) frame.outcomes.set(event, outcomes);
    for (const outcome of outcomes) if (outcome.kind === "follow") enter(outcome.frame);
  }

  decideBranches(world, root);
  enter(root);
  for (let site = queue.pop(); site; site = queue.pop()) resolve(site);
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

function innerFrame(
  world: World,
  { frame: caller, event, runs, copies }: Site,
  target: SourceTarget,
  nodes: FlowNode[],
  serial: number,
): Frame {
  const { method, creator, population, isIndirect = false } = target;
  const frame: Frame = {
    method,
    nodes,
    caller: { frame: caller, event },
    creator,
    isIndirect,
    population,
    depth: caller.depth + 1,
    runs: runs * target.p,
    copies,
    outcomes: new Map(),
    variables: caller.variables,
    serial,
  };
  decideBranches(world, frame);
  return frame;
}

function decideBranches(world: World, frame: Frame): void {
  const trustsCallers = !frame.caller || isModel(frame.method) || !callsItself(world, frame.method);
  const decided = applyFacts(world, frame, trustsCallers);
  if (decided) frame.nodes = withVisits(decided);
}

/** A recursive call comes back into the same frame, with other arguments. */
function callsItself(world: World, method: MethodSummary): boolean {
  const isItself = (targets: Targets): boolean =>
    targets !== "unknown" && targets.some((each) => each.method === method);
  return world.program.memo(callsItself, method, () => ownTargets(world, method).some(isItself));
}
