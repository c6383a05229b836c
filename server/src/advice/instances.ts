/** Whether a class has many objects at once. What makes an object smaller or flatter pays only then. */
import { max } from "d3-array";
import { RESOURCE } from "../jdk/classes";
import { OPERATIONS } from "../jdk/collections";
import { type CallEvent, ELEMENT, type FlowEvent, isAccess } from "../flow/graph";
import { objectsOf } from "../heap/report";
import type { ClassSummary, FieldSummary, LoopPass, MethodSummary } from "../index/summary";
import type { Evidence } from "../protocol/findings";
import { counted } from "../present/wording";
import { evidenceAt, evidenceOnField } from "./evidence";
import type { RuleContext, Use } from "./context";
import { heapOf } from "./payoff";
import { nameOf, usesOfResult, type ValueUse } from "./value-uses";

/** Fewer small objects than this stay in a processor's first-level cache. */
export const MIN_OBJECTS = 1_000;

interface Holder {
  owner: ClassSummary;
  field: FieldSummary;
}

/** The fields that can hold any number of objects of a class, by its id: arrays, collections and links that code walks. */
function holdersIn(context: RuleContext): Map<string, Holder> {
  return context.memo(holdersIn, undefined, () => {
    const holders = new Map<string, Holder>();
    for (const owner of context.classes.values()) {
      for (const field of owner.fields) {
        const held = field.type === owner.name && isWalked(context, { owner, field }) ? [owner.id] : field.elements;
        for (const id of held) if (field.nameSpan && !holders.has(id)) holders.set(id, { owner, field });
      }
    }
    return holders;
  });
}

function isWalked(context: RuleContext, { owner, field }: Holder): boolean {
  return context.usesOf({ classId: owner.id, name: field.name }).some(({ method, event }) => isStep(method, event));
}

/** It reads a link from the result of an earlier run of itself. */
export function isStep({ events }: MethodSummary, event: FlowEvent): boolean {
  return isAccess(event) && event.object.some((origin) => typeof origin === "number" && events[origin] === event);
}

function isResource({ world, layouts }: RuleContext, classId: string): boolean {
  const layout = layouts.of(classId);
  const held = "fields" in layout ? layout.fields.map(({ type, typeId }) => typeId ?? type) : [];
  const ancestorsOf = (id: string): string[] => world.program.classById(id)?.ancestors ?? [id];
  return [classId, ...held].flatMap(ancestorsOf).some((name) => RESOURCE.test(name));
}

/** The busiest `new` of a class or a subclass that may run again and again. */
function repeatedCreation(context: RuleContext, classId: string): Use<CallEvent> | undefined {
  return [...context.world.program.subtypesOf(classId)]
    .map((each) => each.id)
    .sort()
    .flatMap((each) => context.creationsOf(each))
    .filter(({ method, visits }) => visits > 1 || ["method", "lambda"].includes(method.heading.kind))
    .sort((a, b) => b.heat - a.heat)
    .at(0);
}

export function loopAround(method: MethodSummary, event: FlowEvent): LoopPass | undefined {
  const index = method.events.indexOf(event);
  return method.loops?.find(({ events }) => events.includes(index));
}

/** A loop puts each new one into an array or a collection. */
function isCollected(context: RuleContext, { method, event, visits }: Use<CallEvent>): boolean {
  const keeps = (use: ValueUse): boolean =>
    use.how === "stored" ? nameOf(use) === ELEMENT : use.how === "passed" && OPERATIONS.addsOne.test(nameOf(use));
  const isRepeated = visits > 1 || loopAround(method, event) !== undefined;
  return isRepeated && usesOfResult(context, method, method.events.indexOf(event)).some(keeps);
}

/** The evidence that it has many objects, or nothing. A recording or a heap has counted them; else the sources must suggest it. */
export function manyInstances(context: RuleContext, { id, label }: ClassSummary): Evidence[] | undefined {
  const [holder, count, repeated] = [holdersIn(context).get(id), countOf(context, id), repeatedCreation(context, id)];
  const isLikely = (): boolean =>
    !!repeated && (!!holder || isCollected(context, repeated)) && !isResource(context, id);
  if (count === undefined ? !isLikely() : count < MIN_OBJECTS) return undefined;
  const source = count === liveObjects(context, id) ? "heap has" : "recording saw";
  const note = count === undefined ? "" : `; the ${source} ${counted(count, "object")}`;
  const created = repeated ? [evidenceAt(repeated, `${repeated.method.heading.label} creates them${note}`)] : [];
  if (!holder) return created;
  const { owner, field } = holder;
  const verb = field.elements.length > 0 ? "holds" : "links";
  return [...evidenceOnField(context, { classId: owner.id, name: field.name }, `${verb} many ${label}`), ...created];
}

/** The sources suggest many objects, and a loop makes them. */
export function isMassProduced(context: RuleContext, owner: ClassSummary): boolean {
  const heat = repeatedCreation(context, owner.id)?.heat ?? 0;
  return context.isHot(heat) && manyInstances(context, owner) !== undefined;
}

/** Created or alive, whichever is more. Advice that needs many objects is only a lead until they have been counted. */
export function countOf(context: RuleContext, classId: string): number | undefined {
  const [made, live] = [recordedObjects(context, classId), liveObjects(context, classId)];
  return (made ?? live) === undefined ? undefined : Math.max(made ?? 0, live ?? 0);
}

export function liveObjects(context: RuleContext, classId: string): number | undefined {
  const heap = heapOf(context);
  return heap && objectsOf(heap, context.world.program, classId);
}

/** A recording has its calls. */
export function isCounted({ world }: RuleContext, { profile }: MethodSummary): boolean {
  return world.useProfile && (profile?.status === "measured" || profile?.status === "edited");
}

/** One constructor may call another, so the busiest one is the lower bound. */
export function recordedObjects(context: RuleContext, classId: string): number | undefined {
  const constructors = context.world.program.methodsOf(classId, "<init>").filter((each) => isCounted(context, each));
  return max(constructors, ({ profile }) => profile!.count);
}
