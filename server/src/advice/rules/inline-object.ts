/** A hot hop to a wrapper that one object owns and never hands out, in a class with many instances. */
import { ATOMICS } from "../../jdk/atomics";
import { ALWAYS_CACHED, BOXES } from "../../jdk/classes";
import { isAccess, type Origin } from "../../flow/graph";
import type { ClassLayout } from "../../layout/layouts";
import { isReferenceType } from "../../protocol/shape";
import type { ClassSummary, FieldSummary, MethodSummary } from "../../index/summary";
import { shortClassName } from "../../present/notation";
import { evidenceOnField, hotMethods } from "../evidence";
import { manyInstances, unlessCounted } from "../instances";
import { type Advice, locate, type Rule } from "../rule";
import { scanOf } from "../scans";
import { heatOf, isInConstructor, type RuleContext, type Use } from "../context";

const MAX_HOLDER_FIELDS = 2;
/** Beside a larger object, a wrapper of 16 or 24 bytes hardly counts. */
const MAX_OWNER_BYTES = 96;
/** Among many objects, a hop to another one is a likely cache miss: the cost of several accesses. */
const HOP_COST = 4;

interface Wrapper {
  id: string;
  fields: string[];
  /** Finishes the message. */
  change: string;
}

export const inlineObject: Rule = {
  name: "inline-object",
  find: (context) =>
    [...context.classes.values()].flatMap((owner) =>
      owner.fields.flatMap((field) => adviceOn(context, owner, field) ?? []),
    ),
};

function adviceOn(context: RuleContext, owner: ClassSummary, field: FieldSummary): Advice | undefined {
  if (!field.nameSpan || field.isExported) return undefined;
  const id = { classId: owner.id, name: field.name };
  const uses = context.usesOf(id);
  if (!uses[0]?.event.field.isReference) return undefined;
  const hops = uses.filter((use) => use.event.kind === "get" && !isInConstructor(use));
  if (!context.isHot(heatOf(hops))) return undefined;
  const wrapper =
    BOXES.has(field.type) && !ALWAYS_CACHED.includes(field.type)
      ? unboxing(context, owner, field, uses)
      : inlining(context, field, uses);
  const instances = wrapper && manyInstances(context, owner);
  const layout = instances && context.layouts.of(owner.id);
  if (!layout || !("fields" in layout)) return undefined;
  const settledBy = unlessCounted(context, owner.id);
  if (settledBy && !(isLight(context, layout, field) && scanOf(context, hops))) return undefined;
  // What threads write is better off in an object of its own.
  const isShared = (name: string): boolean => !!context.threads.sharingOf({ classId: wrapper.id, name })?.likely;
  if (context.threads.hasRivals(id) || (!ATOMICS.has(field.type) && wrapper.fields.some(isShared))) return undefined;

  const type = shortClassName(field.type);
  const { offset } = layout.fields.find(({ classId, name }) => classId === owner.id && name === field.name)!;
  const chain = `${field.name} → ${type}.${wrapper.fields[0]}`;
  return {
    ...locate(owner.file, field.nameSpan),
    class: owner.name,
    message: `Each ${owner.label} reaches ${field.name} through a separate ${type}, ${wrapper.change}`,
    evidence: [
      ...evidenceOnField(context, id, `is at offset ${offset} of ${layout.size} bytes, and starts the chain ${chain}`),
      ...hotMethods(hops, `the hops through ${owner.label}.${field.name}`),
      ...instances,
    ],
    benefit: context.shareOf(HOP_COST * heatOf(hops)),
    settledBy,
  };
}

/** An object that is large, or builds lists and helpers of its own, runs things rather than being one of many. */
function isLight(context: RuleContext, { size, fields }: ClassLayout, wrapper: FieldSummary): boolean {
  const helpers = fields.filter(({ type }) => type !== wrapper.type && !ATOMICS.has(type));
  const isBuilt = (use: Use): boolean => isInConstructor(use) && use.event.storesNewObject === true;
  return size <= MAX_OWNER_BYTES && !helpers.some((field) => context.usesOf(field).some(isBuilt));
}

function inlining(context: RuleContext, field: FieldSummary, uses: Use[]): Wrapper | undefined {
  const id = ownedWrapper(uses);
  if (id === undefined) return undefined;
  const value = ATOMICS.get(id);
  const advising = (fields: string[], step: string): Wrapper => {
    return { id, fields, change: `which it never hands out. ${step}.` };
  };
  if (value) return advising(["value"], `Use a volatile ${value} field, with a VarHandle for atomic updates`);
  const holder = context.classes.get(id);
  if (holder?.name !== field.type || !isTinyHolder(context, holder)) return undefined;
  const names = holder.fields.map(({ name }) => name);
  return advising(names, `Move ${names.join(" and ")} into this class`);
}

/** The class of the object that each constructor makes for the field, if nothing else ever gets hold of that object. */
function ownedWrapper(uses: Use[]): string | undefined {
  const created = new Set<string | undefined>();
  for (const use of uses) {
    const { method, event } = use;
    if (event.kind === "get") {
      if (!event.isDereferenced) return undefined;
      continue;
    }
    const [origin, ...others] = event.value!;
    const source = typeof origin === "number" && others.length === 0 ? method.events[origin] : undefined;
    if (!isInConstructor(use) || source?.kind !== "call" || !event.storesNewObject) return undefined;
    const isStoredTwice = method.events.some(
      (other) => other !== event && isAccess(other) && other.value?.includes(origin),
    );
    if (isStoredTwice) return undefined;
    created.add(source.creates);
  }
  const [id] = created;
  return created.size === 1 ? id : undefined;
}

function isTinyHolder(context: RuleContext, { id, fields }: ClassSummary): boolean {
  const { program } = context.world;
  if (fields.length === 0 || fields.length > MAX_HOLDER_FIELDS) return false;
  // One that leads further, or is or has a subtype, is there for its behaviour.
  if (fields.some(({ type }) => isReferenceType(type))) return false;
  if (program.classById(id)!.ancestors.length > 2 || program.subtypesOf(id).size > 1) return false;
  const methods = program.summaryOf(program.classById(id)!.file)!.methods.filter(({ classId }) => classId === id);
  return !methods.some(handsOutThis);
}

function handsOutThis({ events, returns }: MethodSummary): boolean {
  const values = events.flatMap((event) => (isAccess(event) ? (event.value ?? []) : event.args.flat()));
  return [...returns, ...values].includes("this");
}

/** A number that is never null, and is boxed anew by `++` or `+=`. */
function unboxing(context: RuleContext, owner: ClassSummary, field: FieldSummary, uses: Use[]): Wrapper | undefined {
  const stores = uses.filter(({ event }) => event.kind === "put");
  const isUpdate = ({ method, event }: Use): boolean =>
    uses.some(
      (other) =>
        other.method === method &&
        other.event.kind === "get" &&
        other.event.line === event.line &&
        other.event.column === event.column,
    );
  const updates = stores.filter(isUpdate);
  const isNumber = (use: Use): boolean => use.event.value!.every((origin) => isPrimitive(use.method, origin));
  const isInitialised = (constructor: MethodSummary): boolean =>
    stores.some(({ method, visits }) => method === constructor && visits > 0.99) || delegates(constructor);
  if (updates.length === 0 || !stores.every((use) => updates.includes(use) || isNumber(use))) return undefined;
  if (!context.world.program.methodsOf(owner.id, "<init>").every(isInitialised)) return undefined;
  const change = `which each update allocates again. It is never null: declare it as ${BOXES.get(field.type)}.`;
  return { id: field.type, fields: ["value"], change };
}

function isPrimitive({ events, heading }: MethodSummary, origin: Origin): boolean {
  if (typeof origin === "string") return false;
  if (typeof origin === "number") {
    const event = events[origin];
    return isAccess(event) && !event.field.isReference;
  }
  if ("parameter" in origin) return [...BOXES.values()].includes(heading.parameters[origin.parameter]);
  return "constant" in origin && typeof origin.constant === "number";
}

function delegates({ events, classId }: MethodSummary): boolean {
  return events.some(
    (event) => !isAccess(event) && event.isImplicit && event.name === "<init>" && event.callee?.classId === classId,
  );
}
