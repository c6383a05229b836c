/** A large, numerous object whose hot fields would fit a cache line without its cold ones. */
import { layOut, type PlacedField } from "../../layout/lay-out";
import type { ClassLayout } from "../../layout/layouts";
import type { ClassSummary } from "../../index/summary";
import { percent } from "../../present/notation";
import { evidenceAt, evidenceOnField, hotMethods } from "../evidence";
import { manyInstances, unlessCounted } from "../instances";
import { bytesOf, paddingIn } from "../padding";
import { type Advice, locate, type Rule } from "../rule";
import { scanOf } from "../scans";
import { heatOf, isInConstructor, type RuleContext, type Use } from "../context";

/** A field is hot from this share of the hottest one's accesses. */
const MIN_RELATIVE_HEAT = 0.2;
/** An estimate counts every getter and setter as run, so it leaves cold fields a larger share than a profile does. */
const MIN_HOT_SHARE = { estimated: 0.6, measured: 0.9 };
const MIN_LINES = 2;
const MAX_NAMED = 6;

export const splitCold: Rule = {
  name: "split-cold",
  find: (context) => [...context.classes.values()].flatMap((owner) => adviceOn(context, owner) ?? []),
};

function adviceOn(context: RuleContext, owner: ClassSummary): Advice | undefined {
  const layout = context.layouts.of(owner.id);
  if (!("fields" in layout) || layout.size < MIN_LINES * layout.jvm.cacheLine) return undefined;
  if (layout.padding.length > 0 || paddingIn(context, layout).size > 0) return undefined;
  const usesOf = (field: PlacedField): Use[] => context.usesOf(field).filter((use) => !isInConstructor(use));
  const heats = new Map(layout.fields.map((field) => [field, heatOf(usesOf(field))]));
  const hottest = Math.max(...heats.values());
  const hot = layout.fields.filter((field) => heats.get(field)! >= MIN_RELATIVE_HEAT * hottest);
  const cold = layout.fields.filter(
    (field) => !hot.includes(field) && field.classId === owner.id && isMovable(context, field),
  );
  const hotUses = hot.flatMap(usesOf);
  const share = heatOf(hotUses) / heatOf(layout.fields.flatMap(usesOf));
  const leastShare = MIN_HOT_SHARE[context.world.useProfile ? "measured" : "estimated"];
  if (!context.isHot(hottest) || share < leastShare) return undefined;
  const size = sizeWithout(context, layout, cold);
  if (size > layout.jvm.cacheLine) return undefined;
  const instances = manyInstances(context, owner);
  const scan = instances && scanOf(context, hotUses);
  if (!scan) return undefined;
  if ([hot, cold].some((part) => part.some((a) => part.some((b) => context.threads.pullApart(a, b))))) return undefined;

  return {
    ...locate(owner.file, owner.nameSpan),
    class: owner.name,
    message:
      `${percent(share)} of the accesses to ${owner.label} go to ${namesOf(hot)}: ${bytesOf(hot)} of its ${layout.size} ` +
      `bytes. Move ${namesOf(cold)} into an object of their own, made only when needed, and it shrinks to ${size} bytes.`,
    evidence: [
      evidenceAt(scan, `${scan.method.heading.label} goes through many of them`),
      ...hot.flatMap((field) => evidenceOnField(context, field, `is hot, at offset ${field.offset}`)),
      ...hotMethods(hotUses, "the hot accesses"),
      ...instances,
    ],
    benefit: context.shareOf(heatOf(hotUses) * (1 - size / layout.size)),
    settledBy: unlessCounted(context, owner.id),
  };
}

/** What the sources don't show all uses of may not be cold, and a volatile field may have a handle on it. */
function isMovable(context: RuleContext, field: PlacedField): boolean {
  return !field.isHidden && !field.isVolatile && context.declarationOf(field)?.isExported === false;
}

function sizeWithout({ settings }: RuleContext, { shape, base }: ClassLayout, cold: PlacedField[]): number {
  const kept = shape.fields.filter(({ name }) => !cold.some((field) => field.name === name));
  return layOut({ ...shape, fields: [...kept, { name: "cold", type: "java.lang.Object" }] }, base, settings).size;
}

function namesOf(fields: PlacedField[]): string {
  const names = fields.slice(0, MAX_NAMED).map(({ name }) => name);
  return names.join(", ") + (fields.length > MAX_NAMED ? ` and ${fields.length - MAX_NAMED} more` : "");
}
