/** What a method may do at any depth of calls. It tells a call that accesses nothing from one that is not known to. */
import { type CallEvent, type FlowEvent, isAccess, isFieldAccess } from "../../flow/graph";
import { Effect } from "../../index/effects";
import { matters } from "../../odds/reduce";
import { isModelVariable } from "../../jdk/models";
import { components } from "../chain/components";
import type { MethodSummary } from "../../index/summary";
import { modelOf } from "./models";
import { type CallTarget, ownTargets, type Targets, type World } from "./targets";

export function isShown({ fields }: World, event: FlowEvent): boolean {
  if (fields === "memory") return isAccess(event) && !isModelVariable(event.field);
  return isFieldAccess(event) && (event.field.isReference || fields === "all");
}

/** Of a call that goes to no method of the sources. */
export function effectsWithoutBody({ callee }: CallEvent): number {
  return !callee || callee.inLibrary ? Effect.library : Effect.unknown;
}

export function effectsOfTarget(world: World, call: CallEvent, { method }: CallTarget): number {
  return method ? effectsOf(world, method) : effectsWithoutBody(call);
}

function hasModel({ models }: World, event: FlowEvent): boolean {
  const callee = models && event.kind === "call" ? event.callee : undefined;
  return (
    !!callee?.inLibrary && matters(event) && !!modelOf(models!, { id: callee.classId, receiver: undefined }, callee)
  );
}

const TOPICS = { memory: [{}, {}], references: [{}, {}], all: [{}, {}] };

/** Once an access is found the search ends, so the other bits are complete only without that one. */
export function effectsOf(world: World, root: MethodSummary): number {
  const topic = TOPICS[world.fields][Number(world.useProfile)];
  return world.program.memo(topic, root, () => searchEffects(world, root, topic));
}

function searchEffects(world: World, root: MethodSummary, topic: object): number {
  const { memos } = world.program;
  const known = (method: MethodSummary): number | undefined => memos.peek(topic, method);
  // A method that is past a limit has lost its code, and is too large to have had no access.
  const accesses = (method: MethodSummary): boolean =>
    method.failed ?? method.events.some((event) => isShown(world, event) || hasModel(world, event));
  const calleesOf = (method: MethodSummary): MethodSummary[] =>
    ownTargets(world, method).flatMap((targets) => listOf(targets).flatMap((target) => target.method ?? []));
  const endsSearch = (method: MethodSummary): boolean =>
    accesses(method) || ownTargets(world, method).includes("unknown") || calleesOf(method).some(accesses);
  if (endsSearch(root)) return Effect.access;

  const found = new Map<MethodSummary, number>();
  const successors = (method: MethodSummary): MethodSummary[] =>
    endsSearch(method) ? [] : calleesOf(method).filter((callee) => known(callee) === undefined);
  const effectsBelow = (callee: MethodSummary): number => found.get(callee) ?? known(callee) ?? 0;
  for (const cycle of components([root], successors)) {
    let effects = 0;
    for (const method of cycle) effects |= endsSearch(method) ? Effect.access : ownEffects(world, method, effectsBelow);
    for (const method of cycle) found.set(method, effects);
  }
  for (const [method, effects] of found) memos.remember(topic, method, effects);
  return found.get(root)!;
}

function listOf(targets: Targets): CallTarget[] {
  return targets === "unknown" ? [] : targets;
}

function ownEffects(world: World, method: MethodSummary, effectsBelow: (callee: MethodSummary) => number): number {
  let effects = method.effects;
  for (const index of method.nodes.flatMap(({ events }) => events)) {
    const event = method.events[index];
    if (isAccess(event) || event.isInner) continue;
    const targets = listOf(ownTargets(world, method)[index]);
    if (targets.length === 0) effects |= effectsWithoutBody(event);
    for (const target of targets) effects |= target.method ? effectsBelow(target.method) : effectsWithoutBody(event);
  }
  return effects;
}
