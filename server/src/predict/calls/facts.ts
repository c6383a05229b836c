/** What the tests on the way to a place say of values that have not changed since, in its own method and in its callers. */
import {
  type AccessEvent,
  type CallEvent,
  type Constant,
  ELEMENT,
  type Guard,
  isAccess,
  type Origin,
  type Tested,
} from "../../flow/graph";
import { NATURAL_ORDER } from "../../index/stores";
import type { FlowNode, MethodSummary } from "../../index/summary";
import { isNegated, plainOperator } from "../../odds/features";
import { loopHeaders } from "../../odds/markov";
import { callOf, type Frame, trace } from "./frame";
import { isModel } from "./models";
import { classesOf, inheritorsOf } from "./receivers";
import { ownTargets, type World } from "./targets";

/** The outcome of a test, after all that held before it. Values go by their names. */
export interface Fact {
  left: string;
  operator: "==" | "<" | ">" | "instanceof";
  /** A value, or a class id. */
  right: string;
  holds: boolean;
  before: Fact | undefined;
  count: number;
}

const CONSTANT = "#";
let unnamed = 0;

/** The events before this one can have changed no field but by the method's own writes. */
function firstDisturbance(world: World, method: MethodSummary): number {
  return world.program.memo(firstDisturbance, method, () => {
    const { nodes, events } = method;
    const onlyReads = ({ method: callee }: { method?: MethodSummary }): boolean =>
      !callee?.events.some((event) => event.kind !== "get" && (isAccess(event) || !event.callee?.inLibrary));
    const call = ownTargets(world, method).findIndex((targets) => targets === "unknown" || !targets.every(onlyReads));
    const header = loopHeaders(nodes).indexOf(true);
    const repeated = header < 0 ? [] : nodes.slice(header).flatMap((node) => node.events);
    return repeated.reduce((first, event) => Math.min(first, event), call < 0 ? events.length : call);
  });
}

/** Whether a field still has the value that it had when the outermost method began. */
function isUnchanged(world: World, frame: Frame, event: number, name: string): boolean {
  const { method, caller } = frame;
  if (isModel(method) || event > firstDisturbance(world, method)) return false;
  if (method.events.some((each, at) => at < event && each.kind === "put" && each.field.name === name)) return false;
  return !caller || isUnchanged(world, caller.frame, caller.event, name);
}

function nameOfArgument(world: World, frame: Frame, call: CallEvent, place: number): string | undefined {
  const version = call.versions?.[place] ?? undefined;
  return version === undefined
    ? nameOfOnly(world, frame, place === 0 ? call.receiver : call.args[place - 1])
    : nameOf(world, frame, { version });
}

function nameOfOnly(world: World, frame: Frame, origins: Origin[] = []): string | undefined {
  return origins.length === 1 && origins[0] !== "other" ? nameOf(world, frame, origins[0]) : undefined;
}

/** Two values with one name are the same. */
function nameOf(world: World, frame: Frame, value: Tested): string {
  const call = frame.isIndirect ? undefined : callOf(frame);
  const passed = (place: number): string =>
    (call && nameOfArgument(world, frame.caller!.frame, call, place)) ?? `${frame.serial}p${place}`;
  if (value === "this" && frame.creator) return nameOf(world, frame.creator, "this");
  if (value === "this") return call?.creates ? `${frame.serial}p0` : passed(0);
  if (typeof value === "number") {
    const event = frame.method.events[value];
    if (event.kind !== "get" || event.field.isVolatile || event.field.name === ELEMENT)
      return `${frame.serial}e${value}`;
    const { name, classId, isFinal, isStatic } = event.field;
    const holder = isStatic ? classId : nameOfOnly(world, frame, event.object);
    return holder && (isFinal || isUnchanged(world, frame, value, name))
      ? `${holder}.${name}`
      : `${frame.serial}e${value}`;
  }
  if ("version" in value) return `${frame.serial}v${value.version}`;
  if ("constant" in value) return CONSTANT + String(value.constant);
  // All that a lambda captures has one index, and varargs may have been put into an array.
  const isOwn = "parameter" in value && value.parameter >= 0;
  if (isOwn && !frame.method.heading.parameters[value.parameter]?.endsWith("[]")) return passed(value.parameter + 1);
  return isOwn ? `${frame.serial}p${value.parameter + 1}` : `?${unnamed++}`;
}

function compare(left: Constant, operator: Fact["operator"], right: Constant): boolean | undefined {
  if (operator === "==") return left === right;
  if (typeof left !== "number" || typeof right !== "number") return undefined;
  return operator === "<" ? left < right : left > right;
}

function constantIn(name: string): Constant | undefined {
  if (!name.startsWith(CONSTANT)) return undefined;
  const text = name.slice(CONSTANT.length);
  return Number.isNaN(Number(text)) ? { true: true, false: false, null: null }[text] : Number(text);
}

function byFacts(
  { program }: World,
  test: Omit<Fact, "holds" | "before" | "count">,
  facts: Fact | undefined,
): boolean | undefined {
  const { left, operator, right } = test;
  const isBelow = (id: string, ancestor: string): boolean | undefined =>
    program.classById(id)?.ancestors.includes(ancestor);
  for (let fact = facts; fact; fact = fact.before) {
    if (fact.left !== left) continue;
    if (fact.operator === operator && fact.right === right) return fact.holds;
    if (fact.operator === "instanceof") {
      if (fact.holds && right === `${CONSTANT}null`) return false;
      if (operator === "instanceof" && (fact.holds ? isBelow(fact.right, right) : isBelow(right, fact.right)))
        return fact.holds;
    } else if (fact.holds && fact.right === right) return false;
    else if (fact.holds && fact.operator === "==") {
      const [known, other] = [constantIn(fact.right), constantIn(right)];
      if (known !== undefined && other !== undefined) return compare(known, operator, other);
      if (known === null && operator === "instanceof") return false;
    }
  }
  return undefined;
}

/** From where the value comes from: a constant, a new object, `this`. */
function byOrigin(
  world: World,
  frame: Frame,
  guard: Guard,
  operator: Fact["operator"],
  right: string,
): boolean | undefined {
  const { left } = guard;
  if (typeof left === "object" && "version" in left) return undefined;
  const constant = constantIn(right);
  if (guard.operator !== "instanceof" && (constant === undefined || typeof left === "number")) return undefined;
  const known = trace(frame, [left]);
  const outcomes = known.flatMap((each): (boolean | undefined)[] => {
    if (each.kind === "constant" && operator === "instanceof") return [each.value === null ? false : undefined];
    if (each.kind === "constant") return [compare(each.value, operator, constant!)];
    if (operator === "instanceof") {
      const classes = each.kind === "this" ? inheritorsOf(world.program, each.frame.method) : undefined;
      const all =
        each.kind === "new" ? [world.program.classById(each.classId)] : classes?.map(({ receiver }) => receiver);
      return all?.map((receiver) => receiver?.ancestors.includes(right)) ?? [undefined];
    }
    if (constant !== null) return [undefined];
    // A model's comparator is what its constructor was given.
    if (
      each.kind === "loaded" &&
      isModel(each.frame.method) &&
      (each.frame.method.events[each.event] as AccessEvent).field.name === "comparator"
    )
      return classesOf(world, [each])?.map((id) => id === NATURAL_ORDER) ?? [undefined];
    return [["this", "new", "lambda", "reference"].includes(each.kind) ? false : undefined];
  });
  return outcomes.every((outcome) => outcome === outcomes[0]) ? outcomes[0] : undefined;
}

/** What holds on both of two ways. */
function common(a: Fact | undefined, b: Fact | undefined): Fact | undefined {
  while (a && b && a !== b) [a, b] = a.count > b.count ? [a.before, b] : [a, b.before];
  return a && b;
}

/**
 * Cuts the branches of a frame that can go only one way, and notes what holds at its calls. Returns the nodes if it
 * changed any; their visits are then out of date. Without `trustsCallers`, it may also be entered by recursion.
 */
export function applyFacts(world: World, frame: Frame, trustsCallers: boolean): FlowNode[] | undefined {
  const { nodes, method, caller } = frame;
  const inherited = trustsCallers ? caller?.frame.facts?.get(callOf(frame)!) : undefined;
  if (!inherited && !nodes.some(({ guard }) => guard)) return undefined;
  const named = trustsCallers ? frame : { ...frame, caller: undefined, creator: undefined };
  const facts = (frame.facts = new Map<CallEvent, Fact | undefined>());
  const arriving = new Map<number, Fact | undefined>([[0, inherited]]);
  let changed: FlowNode[] | undefined;
  nodes.forEach((node, index) => {
    if (!arriving.has(index)) return;
    const before = arriving.get(index);
    const reach = (to: number, fact: Fact | undefined): unknown =>
      arriving.set(to, arriving.has(to) ? common(arriving.get(to), fact) : fact);
    for (const at of node.events) {
      const event = method.events[at];
      if (!isAccess(event)) facts.set(event, facts.has(event) ? common(facts.get(event), before) : before);
    }
    const { guard, next } = node;
    if (!guard) return next.forEach((to) => reach(to, before));
    const operator = plainOperator(guard) as Fact["operator"];
    const left = nameOf(world, named, guard.left);
    const right = guard.operator === "instanceof" ? guard.classId : nameOf(world, named, guard.right);
    const holds =
      byFacts(world, { left, operator, right }, before) ??
      (trustsCallers ? byOrigin(world, frame, guard, operator, right) : undefined);
    if (holds === undefined) {
      const count = (before?.count ?? 0) + 1;
      return next.forEach((to, edge) =>
        reach(to, { left, operator, right, holds: (edge === 0) !== isNegated(guard), before, count }),
      );
    }
    const to = next[holds === isNegated(guard) ? 1 : 0];
    (changed ??= [...nodes])[index] = { ...node, next: [to], p: [1], branch: undefined, guard: undefined };
    reach(to, before);
  });
  return changed;
}

/** The outcomes of `instanceof` on the receiver of a call. */
export function typeTestsAt(world: World, frame: Frame, call: CallEvent): { classId: string; holds: boolean }[] {
  const tests: Fact[] = [];
  for (let fact = frame.facts?.get(call); fact; fact = fact.before)
    if (fact.operator === "instanceof") tests.push(fact);
  const name = tests.length > 0 ? nameOfArgument(world, frame, call, 0) : undefined;
  return tests.filter(({ left }) => left === name).map(({ right, holds }) => ({ classId: right, holds }));
}
