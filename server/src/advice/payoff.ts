/** Whether a change to what objects hold saves enough to be worth a finding, and how to say what it saves. */
import { sum } from "d3-array";
import { layoutOfSettings, settingsOfLayout } from "../heap/sizes";
import type { ClassSummary } from "../index/summary";
import { type Layout, layOut } from "../layout/lay-out";
import { type ClassLayout, Layouts } from "../layout/layouts";
import { heapShare, size } from "../present/heap-wording";
import type { Heap } from "../profile/heap";
import { RECORD_COMMAND } from "../protocol/findings";
import type { HeapLayout } from "../protocol/heap";
import type { ShapeField } from "../protocol/shape";
import type { RuleContext } from "./context";
import type { Advice } from "./rule";

/** Of the heap, or of the accesses that a profile saw. */
const MIN_SHARE = 0.01;

export type Payoff = Pick<Advice, "benefit" | "savedBytes" | "settledBy">;

/** The loaded heap, unless it is another program's. */
export function heapOf(context: RuleContext): Heap | undefined {
  const { heap } = context.world;
  return context.memo(heapOf, heap, () =>
    [...(heap?.classes.values() ?? [])].some(({ objects, statics }) => objects + statics.length > 0) ? heap : undefined,
  );
}

/** Sizes are those of the JVM that wrote the heap, and else of the chosen one. */
export function sizesFor(context: RuleContext): HeapLayout {
  return heapOf(context)?.layout ?? layoutOfSettings(context.settings);
}

export function isWorthSaving(context: RuleContext, bytes: number | undefined): boolean {
  const heap = heapOf(context);
  return heap !== undefined && bytes !== undefined && bytes >= MIN_SHARE * heap.bytes;
}

/** For what has been counted. `heat` is of the accesses that the change would make cheaper. */
export function measuredPayoff(context: RuleContext, bytes: number | undefined, heat: number): Payoff | undefined {
  const ofAccesses = context.world.useProfile ? context.shareOf(heat) : 0;
  if (!isWorthSaving(context, bytes) && ofAccesses < MIN_SHARE) return undefined;
  if (bytes === undefined) return { benefit: ofAccesses };
  return { benefit: Math.max(ofAccesses, bytes / heapOf(context)!.bytes), savedBytes: Math.round(bytes) };
}

export function leadPayoff(context: RuleContext, heat: number): Payoff {
  return { benefit: context.shareOf(heat), settledBy: RECORD_COMMAND };
}

/** "4.8 MB (9% of the heap)", or else "24 bytes in each object". */
export function savingText(context: RuleContext, { savedBytes }: Payoff, bytesEach: number, unit = "object"): string {
  return savedBytes === undefined
    ? `${size(bytesEach)} for each ${unit}`
    : `${size(savedBytes)} (${heapShare(savedBytes, heapOf(context)!.bytes)})`;
}

function layoutsOfHeap(context: RuleContext): Layouts {
  const { world, settings, layouts } = context;
  const layout = heapOf(context)?.layout;
  if (!layout) return layouts;
  return context.memo(
    layoutsOfHeap,
    layout,
    () => new Layouts(world.program, { ...settings, ...settingsOfLayout(layout) }),
  );
}

type FieldChange = (fields: ShapeField[]) => ShapeField[];

/** Of a class, or a subclass of it, whose own fields are changed on paper. */
function changed(layout: Layout | ClassLayout, classId: string, change: FieldChange): Layout {
  if (!("shape" in layout)) return layout;
  const { shape, base, jvm } = layout;
  return shape.id === classId
    ? layOut({ ...shape, fields: change(shape.fields) }, base, jvm)
    : layOut(shape, changed(base, classId, change), jvm);
}

export interface Shrinking {
  /** Of the class's own objects. */
  before: number;
  after: number;
  /** Over the heap's objects, those of subclasses too. Absent without a heap. */
  bytes?: number;
}

/** What a change to a class's fields takes off its objects. Alignment may swallow it in one subclass and not another. */
export function shrinking(
  context: RuleContext,
  { id }: ClassSummary,
  after: FieldChange,
  before: FieldChange = (fields) => fields,
): Shrinking | undefined {
  const [layouts, heap] = [layoutsOfHeap(context), heapOf(context)];
  const sizesOf = (classId: string): [number, number] | undefined => {
    const layout = layouts.of(classId);
    return "fields" in layout ? [changed(layout, id, before).size, changed(layout, id, after).size] : undefined;
  };
  const own = sizesOf(id);
  const bytes = sum(heap ? context.world.program.subtypesOf(id) : [], (subtype) => {
    const objects = heap!.classes.get(context.classes.get(subtype.id)?.name ?? "")?.objects;
    const [old, now] = (objects && sizesOf(subtype.id)) || [0, 0];
    return (objects ?? 0) * (old - now);
  });
  return own && { before: own[0], after: own[1], bytes: heap && bytes };
}
