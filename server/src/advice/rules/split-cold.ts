/** A large, numerous object whose hot fields would fit a cache line without its cold ones. */
import { layOut, type PlacedField } from "../../locality/layout/lay-out";
import type { ClassLayout } from "../../locality/layout/layouts";
import type { ClassSummary } from "../../predict/summary";
import { percent } from "../../protocol/notation";
import { evidenceAt, evidenceOnField, hotMethods } from "../evidence";
import { manyInstances, unlessCounted } from "../instances";
import { bytesOf, paddingIn } from "../padding";
import { type Advice, locate, type Rule } from "../rule";
import { scanOf } from "../scans";
import { heatOf, isInConstructor, type Subject, type Use } from "../subject";

/** A field is hot from this share of the hottest one's accesses. */
const LEAST_RELATIVE_HEAT = 0.2;
/** An estimate counts every getter and setter as run, so it leaves cold fields a larger share than a profile does. */
const LEAST_HOT_SHARE = { estimated: 0.6, measured: 0.9 };
const MIN_LINES = 2;
const MOST_NAMED = 6;

export const splitCold: Rule = {
  name: "split-cold",
  find: (subject) => [...subject.classes.values()].flatMap((owner) => adviceOn(subject, owner) ?? []),
};

function adviceOn(subject: Subject, owner: ClassSummary): Advice | undefined {
  const layout = subject.layouts.of(owner.id);
  if (!("fields" in layout) || layout.size < MIN_LINES * layout.jvm.cacheLine) return undefined;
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
  if (size > layout.jvm.cacheLine) return undefined;
  const instances = manyInstances(subject, owner);
  const scan = instances && scanOf(subject, hotUses);
  if (!scan) return undefined;
  if ([hot, cold].some((part) => part.some((a) => part.some((b) => subject.threads.pullApart(a, b))))) return undefined;

  return {
    ...locate(owner.file, owner.nameSpan),
    class: owner.name,
    message:
      `${percent(share)} of the accesses to ${owner.label} go to ${namesOf(hot)}: ${bytesOf(hot)} of its ${layout.size} ` +
      `bytes. Move ${namesOf(cold)} into an object of their own, made only when needed, and it shrinks to ${size} bytes.`,
    evidence: [
      evidenceAt(scan, `${scan.method.heading.label} goes through many of them`),
      ...hot.flatMap((field) => evidenceOnField(subject, field, `is hot, at offset ${field.offset}`)),
      ...hotMethods(hotUses, "the hot accesses"),
      ...instances,
    ],
    benefit: subject.shareOf(heatOf(hotUses) * (1 - size / layout.size)),
    settledBy: unlessCounted(subject, owner.id),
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
