/** A large, numerous object whose hot fields would fit a cache line without its cold ones. */
import { group } from "d3-array";
import { type FlowEvent, isAccess } from "../../flow/graph";
import { layOut, type PlacedField } from "../../locality/layout/lay-out";
import type { ClassLayout } from "../../locality/layout/layouts";
import type { ClassSummary, MethodSummary } from "../../predict/summary";
import { CACHE_LINE } from "../../protocol/jvm";
import { percent } from "../../protocol/notation";
import { evidenceAt, evidenceOnField, hotMethods } from "../evidence";
import { isStep, manyInstances } from "../instances";
import { bytesOf, paddingIn } from "../padding";
import { type Advice, locate, type Rule } from "../rule";
import { heatOf, isInConstructor, type Subject, type Use } from "../subject";
import { soleTarget } from "../work";

/** A field is hot from this share of the hottest one's accesses. */
const LEAST_RELATIVE_HEAT = 0.2;
/** An estimate counts every getter and setter as run, so it leaves cold fields a larger share than a profile does. */
const LEAST_HOT_SHARE = { estimated: 0.6, measured: 0.9 };
/** Of the accesses to the hot fields, those that loops over many objects must make. */
const LEAST_SCANNED = 0.5;
const LEAST_SIZE = 2 * CACHE_LINE;
const MOST_NAMED = 6;

type Scan = Omit<Use<FlowEvent>, "visits">;

export const splitCold: Rule = {
  name: "split-cold",
  find: (subject) => [...subject.classes.values()].flatMap((owner) => adviceOn(subject, owner) ?? []),
};

function adviceOn(subject: Subject, owner: ClassSummary): Advice | undefined {
  const layout = subject.layouts.of(owner.id);
  if (!("fields" in layout) || layout.size < LEAST_SIZE) return undefined;
  if (layout.padding.length > 0 || paddingIn(subject, layout).size > 0) return undefined;
  const usesOf = (field: PlacedField): Use[] => subject.usesOf(field).filter((use) => !isInConstructor(use));
  const heats = new Map(layout.fields.map((field) => [field, heatOf(usesOf(field))]));
  const hottest = Math.max(...heats.values());
  const hot = layout.fields.filter((field) => heats.get(field)! >= LEAST_RELATIVE_HEAT * hottest);
  const cold = layout.fields.filter(
    (field) => !hot.includes(field) && field.classId === owner.id && isMovable(subject, field),
  );
  const hotUses = hot.flatMap(usesOf);
  const share = heatOf(hotUses) / heatOf(layout.fields.flatMap(usesOf));
  const leastShare = LEAST_HOT_SHARE[subject.world.useProfile ? "measured" : "estimated"];
  if (!subject.isHot(hottest) || share < leastShare) return undefined;
  const size = sizeWithout(subject, layout, cold);
  if (size > CACHE_LINE) return undefined;
  const instances = manyInstances(subject, owner);
  const scan = instances && scanOf(subject, hotUses);
  if (!scan) return undefined;
  if ([hot, cold].some((part) => part.some((a) => part.some((b) => subject.threads.pullApart(a, b))))) return undefined;

  return {
    ...locate(owner.file, owner.nameSpan),
    class: owner.name,
    message:
      `${percent(share)} of the accesses to ${owner.label} go to ${namesOf(hot)}: ${bytesOf(hot)} of its ${layout.size} ` +
      `bytes. Move ${namesOf(cold)} into an object of their own, and it shrinks to ${size} bytes.`,
    evidence: [
      evidenceAt(scan, `${scan.method.heading.label} goes through many of them`),
      ...hot.flatMap((field) => evidenceOnField(subject, field, `is hot, at offset ${field.offset}`)),
      ...hotMethods(hotUses, "the hot accesses"),
      ...instances,
    ],
    benefit: subject.shareOf(heatOf(hotUses) * (1 - size / layout.size)),
  };
}

/** What the sources don't show all uses of may not be cold, and a volatile field may have a handle on it. */
function isMovable(subject: Subject, field: PlacedField): boolean {
  return !field.isHidden && !field.isVolatile && subject.declarationOf(field)?.isExported === false;
}

function sizeWithout({ settings }: Subject, { shape, base }: ClassLayout, cold: PlacedField[]): number {
  const kept = shape.fields.filter(({ name }) => !cold.some((field) => field.name === name));
  return layOut({ ...shape, fields: [...kept, { name: "cold", type: "java.lang.Object" }] }, base, settings).size;
}

function namesOf(fields: PlacedField[]): string {
  const names = fields.slice(0, MOST_NAMED).map(({ name }) => name);
  return names.join(", ") + (fields.length > MOST_NAMED ? ` and ${fields.length - MOST_NAMED} more` : "");
}

/** The busiest loop that takes another object at each pass, if such loops are what makes the fields hot. */
function scanOf(subject: Subject, hotUses: Use[]): Scan | undefined {
  const byAccess = new Map<FlowEvent, Use>(hotUses.map((use) => [use.event, use]));
  const onThis = group(
    hotUses.filter(({ event }) => event.object[0] === "this"),
    ({ method }) => method,
  );
  const scanned = new Set<Use>();
  let busiest: Scan | undefined;
  for (const { method, index } of stepsThroughObjects(subject)) {
    const event = method.events[index];
    const uses = [
      (isAccess(event) ? byAccess.get(event) : onThis.get(soleTarget(subject, method, index)!)) ?? [],
    ].flat();
    const heat = uses.length > 0 ? subject.heatAt(method, index) : 0;
    if (!subject.isHot(heat)) continue;
    for (const use of uses) scanned.add(use);
    if (heat > (busiest?.heat ?? 0)) busiest = { method, event, heat };
  }
  // One busy object stays in the cache at any size.
  return heatOf([...scanned]) >= LEAST_SCANNED * heatOf(hotUses) ? busiest : undefined;
}

/** The events in loops whose object is another one at each pass. */
function stepsThroughObjects({ methods, world }: Subject): { method: MethodSummary; index: number }[] {
  return world.program.memo(stepsThroughObjects, undefined, () =>
    methods.flatMap((method) =>
      (method.loops ?? []).flatMap(({ events }) => {
        const loop = new Set(events);
        return events.filter((index) => takesAnother(method, loop, index)).map((index) => ({ method, index }));
      }),
    ),
  );
}

/** Its object is an array's element, the next link, or what a library gives in the loop. */
function takesAnother(method: MethodSummary, loop: Set<number>, index: number): boolean {
  const event = method.events[index];
  const origins = isAccess(event) ? event.object : event.receiver;
  if (origins.length > 1 && origins.includes("other")) return true;
  return origins.some((origin) => {
    const source = typeof origin === "number" && loop.has(origin) ? method.events[origin] : undefined;
    return source && (isAccess(source) ? isStep(method, source) : source.callee?.inLibrary === true && !source.creates);
  });
}
