/** An object that one field leads to, or a reference, that the many objects of a class could do without. */
import { sum } from "d3-array";
import { ATOMICS } from "../../jdk/atomics";
import { ALWAYS_CACHED } from "../../jdk/classes";
import { objectBytes } from "../../jdk/collection-sizes";
import { sizeOfType } from "../../layout/lay-out";
import type { ClassLayout } from "../../layout/layouts";
import type { ClassSummary, FieldSummary } from "../../index/summary";
import { percent, shortClassName } from "../../present/notation";
import { counted } from "../../present/wording";
import { fieldIn } from "../../profile/heap";
import type { ShapeField } from "../../protocol/shape";
import { evidenceOnField, hotMethods } from "../evidence";
import { countOf, isMassProduced, liveObjects, manyInstances, recordedObjects } from "../instances";
import { formObstacle, unless } from "../obstacles";
import { heapOf, leadPayoff, measuredPayoff, type Payoff, savingText, shrinking, sizesFor } from "../payoff";
import { type Advice, locate, type Rule } from "../rule";
import { scanOf } from "../scans";
import { type Wrapper, wrapperOf } from "../wrappers";
import { heatOf, isInConstructor, type RuleContext, type Use } from "../context";

/** Beside a larger object, a wrapper of 16 or 24 bytes hardly counts. */
const MAX_OWNER_BYTES = 96;
/** A hop to an object on another page is a likely cache miss: the cost of several accesses. */
const HOP_COST = 4;
const MIN_FAR = 0.5;
const OUTER = /^this\$\d+$/;

export const inlineObject: Rule = {
  name: "inline-object",
  changesStorage: true,
  find: (context) =>
    [...context.classes.values()].flatMap((owner) => [
      ...owner.fields.flatMap((field) => adviceOn(context, owner, field) ?? []),
      ...(owner.ignoresOuter ? [unusedOuter(context, owner) ?? []].flat() : []),
    ]),
};

/** "Each of 20,000 Window objects" */
function eachText(context: RuleContext, { id, label }: ClassSummary): string {
  const count = liveObjects(context, id) || recordedObjects(context, id);
  return count ? `Each of ${counted(count, `${label} object`)}` : `Each ${label}`;
}

function adviceOn(context: RuleContext, owner: ClassSummary, field: FieldSummary): Advice | undefined {
  if (!field.nameSpan || field.isExported) return undefined;
  const id = { classId: owner.id, name: field.name };
  const uses = context.usesOf(id);
  if (!uses[0]?.event.field.isReference) return undefined;
  const wrapper = wrapperOf(context, owner, field, uses);
  const instances = wrapper && manyInstances(context, owner);
  const layout = instances && context.layouts.of(owner.id);
  if (!wrapper || !layout || !("fields" in layout)) return undefined;
  // What threads write is better off in an object of its own.
  const isShared = ({ name }: ShapeField): boolean =>
    !!context.threads.sharingOf({ classId: wrapper.id, name })?.likely;
  if (context.threads.hasRivals(id) || (!ATOMICS.has(field.type) && wrapper.fields.some(isShared))) return undefined;

  const hops = uses.filter((use) => use.event.kind === "get" && !isInConstructor(use));
  const isCached = ALWAYS_CACHED.includes(field.type);
  const { each, bytes, far } = savingOf(context, owner, field, wrapper);
  const heat = heatOf(hops);
  let payoff: Payoff | undefined;
  if (countOf(context, owner.id) === undefined) {
    const isLikely = isCached
      ? each > 0 && isMassProduced(context, owner)
      : wrapper.isCostly && context.isHot(heat) && isLight(context, layout, field) && scanOf(context, hops);
    payoff = isLikely ? leadPayoff(context, HOP_COST * heat) : undefined;
  } else {
    // Beside a heap, accesses count only where the change makes them quicker: a far hop, or a box made anew.
    const isQuicker = heapOf(context)
      ? far > 0 || (wrapper.isCostly && !wrapper.isOwned)
      : each > 0 && (wrapper.isCostly || isCached);
    payoff = measuredPayoff(context, bytes, isQuicker ? heat : 0);
  }
  if (!payoff) return undefined;

  const type = shortClassName(field.type);
  const { offset } = layout.fields.find(({ classId, name }) => classId === owner.id && name === field.name)!;
  const chain = `${field.name} → ${type}.${wrapper.fields[0].name}`;
  const { sketch, remedy, obstacle } = wrapper;
  const time =
    far && context.isHot(heat)
      ? ` For ${percent(far)} of them it lies on another page, so each hop is a likely cache miss.`
      : "";
  const seen = isCached
    ? `keeps ${field.name} as a reference to a ${type}`
    : `reaches ${field.name} through a separate ${type}${wrapper.fault}`;
  return {
    ...{ ...locate(owner.file, field.nameSpan), class: owner.name, field: field.name },
    message: `${eachText(context, owner)} ${seen}. ${wrapper.step} to save ${savingText(context, payoff, each)}.${time}`,
    evidence: [
      ...evidenceOnField(context, id, `is at offset ${offset} of ${layout.size} bytes, and starts the chain ${chain}`),
      ...hotMethods(hops, `the hops through ${owner.label}.${field.name}`),
      ...instances,
    ],
    ...{ ...payoff, sketch, remedy, obstacle },
  };
}

/** In bytes, for each object and over the heap. `far` is the share of wrappers on other pages, if it is most of them. */
function savingOf(
  context: RuleContext,
  owner: ClassSummary,
  { name, type }: FieldSummary,
  { fields, replacement, isOwned }: Wrapper,
): { each: number; bytes?: number; far: number } {
  const shrunk = shrinking(context, owner, (all) => all.flatMap((each) => (each.name === name ? replacement : each)))!;
  const isCached = ALWAYS_CACHED.includes(type);
  const size = isCached
    ? 0
    : objectBytes([sum(fields, (each) => sizeOfType(each.type, context.settings)), 0], sizesFor(context));
  const each = shrunk.before - shrunk.after + size;
  const heap = heapOf(context);
  if (!heap) return { each, far: 0 };
  const { ownedBytes = 0, distance } = fieldIn(heap, { class: owner.name, name }) ?? {};
  // Of boxes, only a dump tells how many the holders have to themselves.
  const bytes = shrunk.bytes! + (isOwned ? liveObjects(context, owner.id)! * size : ownedBytes);
  const far = isCached ? 0 : (distance?.elsewhere ?? 0);
  return { each, bytes: bytes > 0 ? bytes : undefined, far: far >= MIN_FAR ? far : 0 };
}

/** An object that is large, or builds lists and helpers of its own, runs things rather than being one of many. */
function isLight(context: RuleContext, { size, fields }: ClassLayout, wrapper: FieldSummary): boolean {
  const helpers = fields.filter(({ type }) => type !== wrapper.type && !ATOMICS.has(type));
  const isBuilt = (use: Use): boolean => isInConstructor(use) && use.event.storesNewObject === true;
  return size <= MAX_OWNER_BYTES && !helpers.some((field) => context.usesOf(field).some(isBuilt));
}

/** Whether javac kept the reference depends on its target, so a heap's word counts above the settings'. */
function unusedOuter(context: RuleContext, owner: ClassSummary): Advice | undefined {
  const declared = heapOf(context)?.classes.get(owner.name)?.declared ?? owner.fields.map(({ name }) => name);
  const name = declared.find((each) => OUTER.test(each));
  const instances = name && manyInstances(context, owner);
  const without = (fields: ShapeField[]): ShapeField[] => fields.filter((field) => field.name !== name);
  const shrunk =
    instances &&
    shrinking(context, owner, without, (fields) => [...without(fields), { name, type: "java.lang.Object" }]);
  if (!shrunk || shrunk.after >= shrunk.before) return undefined;
  const creations = context.creationsOf(owner.id);
  const heat = heatOf(creations);
  const isCounted = countOf(context, owner.id) !== undefined;
  const payoff = isCounted
    ? measuredPayoff(context, shrunk.bytes, heapOf(context) ? 0 : heat)
    : leadPayoff(context, heat);
  if (!payoff) return undefined;
  const simple = shortClassName(owner.name);
  return {
    ...{ ...locate(owner.file, owner.nameSpan), class: owner.name, field: name, evidence: instances, ...payoff },
    message:
      `${eachText(context, owner)} keeps a reference to its outer instance, which it never uses. ` +
      `As a static class it takes ${shrunk.after} bytes instead of ${shrunk.before}` +
      (payoff.savedBytes === undefined ? "." : `, which saves ${savingText(context, payoff, 0)}.`),
    sketch: `static class ${/^\p{L}[^$]*$/u.test(simple) ? simple : "Named"} { … }`,
    ...unless(
      [
        formObstacle(context, owner),
        context.world.program.subtypesOf(owner.id).size > 1 &&
          `The subclasses of ${owner.label} pass it an outer instance`,
      ],
      { kind: "static-class", creations: creations.map(({ method, event }) => locate(method.heading.file, event)) },
    ),
  };
}
