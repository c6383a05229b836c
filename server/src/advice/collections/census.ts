/** How many collections a field holds, and how full they are: seen in a heap, inferred from a recording, or assumed. */
import { groups, sum } from "d3-array";
import { emptyGroup } from "../../heap/groups";
import { objectsOf } from "../../heap/report";
import { BOXED_NUMBERS } from "../../jdk/classes";
import { capacityFor, COLLECTION_KINDS, collectionBytes, objectBytes, tableBytes } from "../../jdk/collection-sizes";
import { sizeOfType } from "../../layout/lay-out";
import { heapClassName } from "../../present/heap-wording";
import { counted, roughly } from "../../present/wording";
import type { CollectionGroup, CollectionTotals } from "../../profile/heap";
import { heatOf, type RuleContext } from "../context";
import { evidenceAt, hotMethods } from "../evidence";
import { isCounted, MIN_OBJECTS } from "../instances";
import { heapOf, isWorthSaving, leadPayoff, measuredPayoff, type Payoff, sizesFor } from "../payoff";
import { type Advice, locate } from "../rule";
import type { CollectionField } from "./fields";

/** The collections of one class at one depth. */
export interface Census {
  basis: "heap" | "recording" | "source";
  class: string;
  depth: number;
  groups: CollectionGroup[];
  count: number;
  entries: number;
}

/** A bulk addition that runs less often than this, for each collection, hardly moves the mean. */
const RARELY = 0.1;

export function total(some: CollectionGroup[], figure: keyof CollectionTotals | "count"): number {
  return sum(some, (group) => group[figure]);
}

export function entriesEach({ entries, count }: Pick<CollectionGroup, "entries" | "count">): number {
  return entries / count;
}

function censusOf(basis: Census["basis"], some: CollectionGroup[]): Census {
  const [{ class: name, depth }] = some;
  return { basis, class: name, depth, groups: some, count: total(some, "count"), entries: total(some, "entries") };
}

/** `count` collections, as the field's code creates and fills them. */
function groupOf(context: RuleContext, subject: CollectionField, count: number, entries: number): CollectionGroup {
  const name = subject.createdClass!;
  const [kind, sizes] = [COLLECTION_KINDS.get(name)!, sizesFor(context)];
  const [first] = subject.firstCapacities;
  const capacity = capacityFor(kind, entries, first);
  const widths = (subject.field.boxes.at(0) ?? []).map((box) => sizeOfType(BOXED_NUMBERS.get(box)!, context.settings));
  const all = count * entries;
  return {
    ...{ ...emptyGroup(name, 0), count, entries: all, capacity: count * capacity },
    bytes: count * collectionBytes(kind, entries, sizes, first),
    arrayBytes: count * tableBytes(capacity, sizes),
    numbers: all * widths.length,
    numberBytes: all * sum(widths),
    boxBytes: all * sum(widths, (width) => objectBytes([width, 0], sizes)),
  };
}

/** A recording counts additions, but not what they replace or what is removed, so its sizes are upper bounds. */
function recorded(context: RuleContext, subject: CollectionField): Census | undefined {
  const [made, adds] = [heatOf(subject.stores), heatOf(subject.calls("addsOne"))].map(Math.round);
  const isFollowed = subject.escapes.every(({ how }) => how === "returned");
  const isCopy = subject.creations.some((each) => each!.callee?.parameters.some((type) => /Collection|Map/.test(type)));
  if (made === 0 || !isFollowed || isCopy || heatOf(subject.calls("addsMany")) > RARELY * made) return undefined;
  if (adds >= made) return censusOf("recording", [groupOf(context, subject, made, Math.round(adds / made))]);
  return censusOf(
    "recording",
    [groupOf(context, subject, made - adds, 0), groupOf(context, subject, adds, 1)].filter(({ count }) => count > 0),
  );
}

/** `assumed` gives the entries of a typical one, if the sources suggest that the rule applies. */
export function censusesOf(
  context: RuleContext,
  subject: CollectionField,
  assumed: () => number | undefined,
): Census[] {
  const { createdClass } = subject;
  // The heap may be older than a change of the class.
  const isCurrent = (group: CollectionGroup): boolean =>
    group.depth > 0 || !createdClass || group.class === createdClass;
  // What a library's object holds is the library's business, unless the field's users made it.
  const live =
    subject.liveGroups?.filter(isCurrent).filter((group) => !group.isWrapped || subject.creationNearby(group.class)) ??
    [];
  if (total(live, "count") + total(live, "entries") >= MIN_OBJECTS)
    return groups(live, (group) => `${group.depth} ${group.class}`).map(([, some]) => censusOf("heap", some));
  if (!COLLECTION_KINDS.has(createdClass ?? "")) return [];
  if (subject.stores.some(({ method }) => isCounted(context, method))) return [recorded(context, subject) ?? []].flat();
  const heap = heapOf(context);
  const entries = heap && !heap.countsOnly ? undefined : assumed();
  return entries === undefined ? [] : [censusOf("source", [groupOf(context, subject, 1, entries)])];
}

/**
 * `bytes` is what the change saves over the census. `heat` is of the accesses that it makes cheaper: those count where
 * no heap tells the bytes, and with `isFaster` beside a heap too.
 */
export function payoffOf(
  context: RuleContext,
  subject: CollectionField,
  { basis, count }: Census,
  { bytes, isFaster = false }: { bytes: number; isFaster?: boolean },
): Payoff | undefined {
  const [heap, heat] = [heapOf(context), heatOf([...subject.reads, ...subject.stores])];
  if (bytes <= 0) return undefined;
  if (basis === "heap") return measuredPayoff(context, bytes, isFaster ? heatOf(subject.reads) : 0);
  if (heap && !heap.countsOnly) return isFaster ? measuredPayoff(context, undefined, heat) : undefined;
  // A histogram tells how many of the holders are alive.
  const alive = heap && !subject.isStatic ? objectsOf(heap, context.world.program, subject.owner.id) : undefined;
  const saved = alive === undefined ? undefined : (bytes / count) * Math.min(alive, basis === "source" ? alive : count);
  if (basis === "recording") return measuredPayoff(context, saved, heap && !isFaster ? 0 : heat);
  const mayPay = saved === undefined || isWorthSaving(context, saved) || (isFaster && alive! > 0);
  return mayPay ? leadPayoff(context, heat) : undefined;
}

/** The start of a message: "Item.labels holds 200,000 HashMaps". */
export function holdsText({ label }: CollectionField, { basis, class: name, depth, count }: Census): string {
  const kind = name.endsWith("[]") ? `${heapClassName(name)} array` : heapClassName(name);
  const one = `${/^[AEIOaeio]/.test(kind) ? "an" : "a"} ${kind}`;
  if (basis === "source" || count === 1) return `${label} holds ${one}`;
  if (basis === "recording") return `The run made ${counted(count, kind)} for ${label}`;
  return depth === 0 ? `${label} holds ${counted(count, kind)}` : `Inside ${label} are ${counted(count, kind)}`;
}

export function sizeText(census: Census): string {
  const [each, most] = [entriesEach(census), census.basis === "recording" ? "up to " : ""];
  if (census.count === 1) return `${most}${counted(each, "entry", "entries")}`;
  const mean = each < 1000 ? roughly(each) : Math.round(each).toLocaleString("en-US");
  return `${most}${mean} ${mean === "1" ? "entry" : "entries"} on average`;
}

/** What all advice on a collection has: its place, where it is created, and the code that walks it. */
export function adviceAbout(
  subject: CollectionField,
  census?: Census,
): Pick<Advice, "file" | "line" | "column" | "length" | "class" | "field" | "evidence"> {
  const { owner, field, stores, reads, label } = subject;
  const busiest = stores.toSorted((a, b) => b.heat - a.heat).slice(0, 1);
  const inner = census?.depth ? subject.creationNearby(census.class) : undefined;
  return {
    ...locate(owner.file, field.nameSpan!),
    class: owner.name,
    field: field.name,
    evidence: [
      ...busiest.map((store) => evidenceAt(store, `${store.method.heading.label} sets it`)),
      ...(inner ? [evidenceAt(inner, `${inner.method.heading.label} creates the inner ones`)] : []),
      ...hotMethods(reads, `the uses of ${label}`),
    ],
  };
}
