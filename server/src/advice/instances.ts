/** Whether a class has many objects at once. What makes an object smaller or flatter pays only then. */
import { RESOURCE } from "../jdk/classes";
import { type FlowEvent, isAccess } from "../flow/graph";
import { objectsOf } from "../heap/report";
import type { ClassSummary, FieldSummary, MethodSummary } from "../index/summary";
import { type Evidence, RECORD_COMMAND } from "../protocol/findings";
import { counted } from "../present/wording";
import { evidenceAt, evidenceOnField } from "./evidence";
import type { RuleContext } from "./context";

/** Fewer small objects than this stay in a processor's first-level cache. */
const MIN_RECORDED = 1_000;

interface Holder {
  owner: ClassSummary;
  field: FieldSummary;
}

/** The fields that can hold any number of objects of a class, by its id: arrays, collections and links that code walks. */
function holdersIn(context: RuleContext): Map<string, Holder> {
  return context.world.program.memoUntilChange(holdersIn, undefined, () => {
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

/** The evidence that it has many objects, or nothing. A recording or a heap has counted them; else the sources must suggest it. */
export function manyInstances(context: RuleContext, { id, label }: ClassSummary): Evidence[] | undefined {
  const holder = holdersIn(context).get(id);
  const [made, live] = [recordedObjects(context, id), liveObjects(context, id)];
  const recorded = (made ?? live) === undefined ? undefined : Math.max(made ?? 0, live ?? 0);
  if (recorded === undefined ? !holder || isResource(context, id) : recorded < MIN_RECORDED) return undefined;
  const repeated = [...context.world.program.subtypesOf(id)]
    .map((each) => each.id)
    .sort()
    .flatMap((each) => context.creationsOf(each))
    .filter(({ method, visits }) => visits > 1 || ["method", "lambda"].includes(method.heading.kind))
    .sort((a, b) => b.heat - a.heat)
    .at(0);
  if (!repeated) return undefined;
  const count =
    recorded === undefined
      ? ""
      : `; the ${recorded === live ? "heap has" : "recording saw"} ${counted(recorded, "object")}`;
  const created = evidenceAt(repeated, `${repeated.method.heading.label} creates them${count}`);
  if (!holder) return [created];
  const { owner, field } = holder;
  const verb = field.elements.length > 0 ? "holds" : "links";
  return [...evidenceOnField(context, { classId: owner.id, name: field.name }, `${verb} many ${label}`), created];
}

/** Advice that needs many objects is only a lead until they have been counted. */
export function unlessCounted(context: RuleContext, classId: string): string | undefined {
  return (recordedObjects(context, classId) ?? liveObjects(context, classId)) === undefined
    ? RECORD_COMMAND
    : undefined;
}

function liveObjects({ world: { heap, program }, classes }: RuleContext, classId: string): number | undefined {
  const count = heap ? objectsOf(heap, program, classId) : 0;
  return count > 0 || heap?.classes.has(classes.get(classId)!.name) ? count : undefined;
}

/** One constructor may call another, so the busiest one is the lower bound. */
function recordedObjects({ world }: RuleContext, classId: string): number | undefined {
  const counts = world.program
    .methodsOf(classId, "<init>")
    .flatMap(({ profile }) => (profile?.status === "measured" || profile?.status === "edited" ? profile.count : []));
  return world.useProfile && counts.length > 0 ? Math.max(...counts) : undefined;
}
