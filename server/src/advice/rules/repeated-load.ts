/** A chain of loads that a hot loop repeats unchanged, where the JIT can't be expected to hoist it. */
import { ATOMIC_ARRAY } from "../../jdk/atomics";
import { DESERIALIZER } from "../../jdk/classes";
import { type AccessEvent, type Field, isAccess, isFieldAccess, type Origin } from "../../flow/graph";
import type { LoopPass, MethodSummary } from "../../index/summary";
import { roughly } from "../../present/wording";
import { isSetBeforeEscape } from "../construction";
import { evidenceAt, evidenceOnField } from "../evidence";
import { measuredPayoff } from "../payoff";
import { onlyReports } from "../reporting";
import { type Advice, locate, type Remedy, type Rule } from "../rule";
import { isInConstructor, type RuleContext } from "../context";
import { soleTarget, sumOf, workOfEvent } from "../work";

/** What the loop does less often than this, the JIT may leave out of the compiled loop. */
const USUALLY = 0.5;
/** Loads beside costlier work are hidden by it. */
const MIN_SHARE_OF_WORK = 0.25;
/** With a call in the loop, the local lives on the stack and is itself a load. */
const MIN_LOADS = { acquires: 2, callsOut: 3 };
const MIN_PASSES = 4;

interface Chain {
  /** The event that gives its last field. */
  index: number;
  fields: Field[];
  root: Origin;
  chance: number;
}

export const repeatedLoad: Rule = {
  name: "repeated-load",
  find: (context) =>
    context.methods
      .filter(({ heading }) => !heading.stale && heading.kind !== "initializer")
      .flatMap((method) => method.loops?.flatMap((loop) => adviceOn(context, method, loop) ?? []) ?? []),
};

function adviceOn(context: RuleContext, method: MethodSummary, loop: LoopPass): Advice | undefined {
  const chains = unchangedChains(context, method, loop).filter(({ chance }) => chance >= USUALLY);
  if (chains.length === 0) return undefined;
  const parts = loop.events.map((index) => workOfEvent(context, method, index));
  const work = sumOf(parts, loop.chances);
  const kind = work.acquires >= USUALLY ? "acquires" : "callsOut";
  const barrierAt = parts.findIndex((part, at) => part[kind] * loop.chances[at] >= USUALLY);
  if (barrierAt < 0) return undefined;
  const barrier = method.events[loop.events[barrierAt]];

  // A loop that only watches a flag is waiting, and gains nothing by waiting faster.
  const watched = isAccess(barrier) ? barrier.object : barrier.receiver;
  const [chain] = chains
    .filter((each) => loadsOf(each) >= MIN_LOADS[kind] && (isIndexed(each) || !watched.includes(each.index)))
    .sort((a, b) => loadsOf(b) * b.chance - loadsOf(a) * a.chance);
  const saved = chains.reduce((sum, each) => sum + each.chance * (1 + Number(isIndexed(each))), 0);
  if (!chain || saved < MIN_SHARE_OF_WORK * work.cost) return undefined;
  const heat = context.heatAt(method, chain.index) * loadsOf(chain);
  const visits = context.visitsOf(method)[chain.index];
  const isCounted = loop.isHinted || method.profile?.status === "measured";
  // A search may end at its first pass.
  if (!context.isHot(heat) || (isCounted ? visits < MIN_PASSES : loop.isSearch)) return undefined;
  // A profile tells what runs. Without one, names must.
  const payoff = context.world.useProfile
    ? measuredPayoff(context, undefined, heat)
    : !onlyReports(context, method) && { benefit: context.shareOf(heat) };
  if (!payoff) return undefined;
  if (chain.fields.some((field) => !field.isFinal && context.threads.sharingOf(field))) return undefined;

  const text = chain.fields.map(({ name }) => name).join(".");
  const name = isAccess(barrier) ? barrier.field.name : `${barrier.name}(…)`;
  const read = `the volatile read ${isAccess(barrier) ? "of" : "in"} ${name}`;
  const cause = kind === "acquires" ? read : `the call of ${name}, which is too large to inline,`;
  const times = isCounted ? `about ${roughly(visits)} times in a call` : "at every pass";
  const event = method.events[chain.index];
  return {
    ...locate(method.heading.file, event),
    class: method.heading.class,
    field: chain.fields[0].class === method.heading.class ? chain.fields[0].name : undefined,
    message: `Each pass of this loop loads ${text} again: ${cause} keeps the JIT from hoisting it. Read it into a local before the loop.`,
    evidence: [
      evidenceAt({ method, event: barrier }, `After ${name}, the JIT loads every field anew, even a final one`),
      evidenceAt({ method, event }, `${method.heading.label} loads it ${times}`),
      ...chain.fields.flatMap((field) => evidenceOnField(context, field, "is set only by constructors")),
    ],
    ...payoff,
    remedy: remedyFor(context, method, chain),
  };
}

function isIndexed({ fields }: Chain): boolean {
  const { type } = fields.at(-1)!;
  return type.endsWith("[]") || ATOMIC_ARRAY.test(type);
}

/** An array's length is loaded and checked again with it. */
function loadsOf(chain: Chain): number {
  return chain.fields.length + Number(isIndexed(chain));
}

/** Those that start at an object from before the loop, and pass only fields that never change. */
function unchangedChains(context: RuleContext, method: MethodSummary, { events, chances }: LoopPass): Chain[] {
  const inLoop = new Set(events);
  const chains = new Map<number, Chain>();
  events.forEach((index, at) => {
    const event = method.events[index];
    const [origin, ...others] = isAccess(event) ? event.object : event.receiver;
    if (origin === undefined || origin === "other" || others.length > 0) return;
    const source = typeof origin === "number" ? method.events[origin] : event;
    if ([event, source].some((each) => isAccess(each) && !isFieldAccess(each))) return;
    const before = typeof origin === "number" && inLoop.has(origin) ? chains.get(origin) : { fields: [], root: origin };
    const field =
      before && (isAccess(event) ? event.kind === "get" && event.field : getterField(context, method, index));
    if (field && neverChanges(context, field))
      chains.set(index, { index, fields: [...before.fields, field], root: before.root, chance: chances[at] });
  });
  return [...chains.values()];
}

function getterField(context: RuleContext, method: MethodSummary, index: number): Field | undefined {
  const { events = [], returns = [] } = soleTarget(context, method, index) ?? {};
  const [read] = events;
  const isGetter = events.length === 1 && returns.length === 1 && returns[0] === 0;
  return isGetter && isAccess(read) && read.object[0] === "this" ? read.field : undefined;
}

/** Any other field may be one that another thread changes, and that the volatile read is there to see. */
function neverChanges(context: RuleContext, field: Field): boolean {
  if (field.isFinal) return true;
  if (field.isVolatile || context.declarationOf(field)?.isExported !== false) return false;
  return context.memo(neverChanges, field, () => {
    const stores = context.usesOf(field).filter(({ event }) => event.kind === "put");
    return stores.length > 0 && stores.every((use) => isInConstructor(use) && use.event.object[0] === "this");
  });
}

/** Only a load from `this` can't throw, and so can move ahead of a loop that may never reach it. */
function remedyFor(context: RuleContext, method: MethodSummary, { fields, root, index }: Chain): Remedy | undefined {
  const [field] = fields;
  if (fields.length > 1 || root !== "this" || method.heading.kind !== "method") return undefined;
  // Deserialisation sets final fields in the middle of a method.
  if (method.heading.parameters.some((type) => DESERIALIZER.test(type))) return undefined;
  if (
    !isAccess(method.events[index]) ||
    !field.isFinal ||
    field.classId !== method.classId ||
    !isSetBeforeEscape(context, field)
  )
    return undefined;
  const reads = method.events.filter((event): event is AccessEvent => isAccess(event) && event.field === field);
  return { kind: "hold-in-local", field: field.name, reads };
}
