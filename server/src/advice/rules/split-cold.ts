/** Fields that many objects would be better off without: those that are nearly always null, or cold beside hot ones. */
import { greatest, sum } from "d3-array";
import { objectBytes } from "../../jdk/collection-sizes";
import { layOut, type PlacedField } from "../../layout/lay-out";
import type { ClassLayout } from "../../layout/layouts";
import type { ClassSummary, FieldSummary } from "../../index/summary";
import { percent } from "../../present/notation";
import { counted } from "../../present/wording";
import { fieldIn } from "../../profile/heap";
import { evidenceAt, evidenceOnField, hotMethods } from "../evidence";
import { countOf, manyInstances, recordedObjects } from "../instances";
import { bytesOf, paddingIn } from "../padding";
import { heapOf, leadPayoff, measuredPayoff, savingText, shrinking, sizesFor } from "../payoff";
import { type Advice, locate, type Rule } from "../rule";
import { scanOf } from "../scans";
import { heatOf, isInConstructor, type RuleContext, type Use } from "../context";

/** A field is hot from this share of the hottest one's accesses. */
const MIN_RELATIVE_HEAT = 0.2;
/** An estimate counts every getter and setter as run, so it leaves cold fields a larger share than a profile does. */
const MIN_HOT_SHARE = { estimated: 0.6, measured: 0.9 };
const MIN_LINES = 2;
const MAX_NAMED = 6;
/** Of the objects, those that may have a rare field set, or write it once they are made. */
const MAX_SET = 0.1;
const COLD = { name: "cold", type: "java.lang.Object" };

export const splitCold: Rule = {
  name: "split-cold",
  find: (context) =>
    [...context.classes.values()].flatMap((owner) => nullFields(context, owner) ?? coldFields(context, owner) ?? []),
};

/** The fields are taken to be set in different objects, so the saving is a lower bound. */
function nullFields(context: RuleContext, owner: ClassSummary): Advice | undefined {
  const [heap, layout] = [heapOf(context), context.layouts.of(owner.id)];
  if (!heap?.classes.has(owner.name) || !("fields" in layout)) return undefined;
  const made = recordedObjects(context, owner.id);
  // One that most objects set and clear again is working state.
  const isRare = (field: PlacedField): boolean =>
    made === undefined || heatOf(context.usesOf(field).filter(setsLater)) <= MAX_SET * made;
  const rare = layout.fields
    .filter((field) => field.classId === owner.id && isMovable(context, field) && isRare(field))
    .flatMap((field) => {
      const figures = fieldIn(heap, field);
      return figures && 1 - figures.nullShare <= MAX_SET
        ? { field, holders: figures.holders, set: 1 - figures.nullShare }
        : [];
    })
    .sort((a, b) => a.set - b.set);
  const instances = rare.length > 1 ? manyInstances(context, owner) : undefined;
  if (!instances) return undefined;
  const choices = rare.slice(1).map((_, last) => {
    const moved = rare.slice(0, last + 2);
    const isKept = ({ name }: { name: string }): boolean => !moved.some(({ field }) => field.name === name);
    const shrunk = shrinking(context, owner, (fields) => [...fields.filter(isKept), COLD])!;
    const added = sum(moved, ({ set, holders }) => set * holders) * objectBytes([0, moved.length], sizesFor(context));
    return { moved, shrunk, bytes: shrunk.bytes! - added };
  });
  const { moved, shrunk, bytes } = greatest(choices, (choice) => choice.bytes)!;
  const payoff = measuredPayoff(context, bytes, 0);
  if (!payoff) return undefined;
  const fields = moved.map(({ field }) => field);
  return {
    ...{ ...locate(owner.file, owner.nameSpan), class: owner.name, ...payoff, ...movingOut(context, fields) },
    message:
      `${namesOf(fields)} are null in at least ${percent(1 - moved.at(-1)!.set)} of ${counted(moved[0].holders, `${owner.label} object`)}. ` +
      `Move them into an object of their own, made only when needed, to save ${savingText(context, payoff, shrunk.before - shrunk.after)}.`,
    evidence: [
      ...moved
        .slice(0, MAX_NAMED)
        .flatMap(({ field, set }) => evidenceOnField(context, field, `is null in ${percent(1 - set)} of them`)),
      ...instances,
    ],
  };
}

function setsLater(use: Use): boolean {
  return use.event.kind === "put" && !isInConstructor(use);
}

function movingOut(context: RuleContext, fields: PlacedField[]): Pick<Advice, "coldFields" | "sketch" | "obstacle"> {
  const declared = fields.map((field): FieldSummary => context.declarationOf(field)!);
  const members = declared.map(({ written, name }) => `    ${written} ${name};`);
  return {
    coldFields: fields.map(({ name }) => name),
    sketch: ["static final class Rare {", ...members, "}", "Rare rare;  // null until one of them is set"].join("\n"),
    obstacle:
      "Each use of those fields must go through the new object, which changes the serial form and what a clone shares.",
  };
}

function coldFields(context: RuleContext, owner: ClassSummary): Advice | undefined {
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

  const heat = heatOf(hotUses) * (1 - size / layout.size);
  // How many objects would need the cold part is not known, so no bytes are promised.
  const isMeasured = countOf(context, owner.id) !== undefined && context.world.useProfile;
  const payoff = !isMeasured ? leadPayoff(context, heat) : measuredPayoff(context, undefined, heat);
  if (!payoff) return undefined;

  return {
    ...{ ...locate(owner.file, owner.nameSpan), class: owner.name, ...payoff, ...movingOut(context, cold) },
    message:
      `${percent(share)} of the accesses to ${owner.label} go to ${namesOf(hot)}: ${bytesOf(hot)} of its ${layout.size} ` +
      `bytes. Move ${namesOf(cold)} into an object of their own, made only when needed, and it shrinks to ${size} bytes.`,
    evidence: [
      evidenceAt(scan, `${scan.method.heading.label} goes through many of them`),
      ...hot.flatMap((field) => evidenceOnField(context, field, `is hot, at offset ${field.offset}`)),
      ...hotMethods(hotUses, "the hot accesses"),
      ...instances,
    ],
  };
}

/** What the sources don't show all uses of may not be cold, and a volatile field may have a handle on it. */
function isMovable(context: RuleContext, field: PlacedField): boolean {
  return !field.isHidden && !field.isVolatile && context.declarationOf(field)?.isExported === false;
}

function sizeWithout({ settings }: RuleContext, { shape, base }: ClassLayout, cold: PlacedField[]): number {
  const kept = shape.fields.filter(({ name }) => !cold.some((field) => field.name === name));
  return layOut({ ...shape, fields: [...kept, COLD] }, base, settings).size;
}

function namesOf(fields: PlacedField[]): string {
  const names = fields.slice(0, MAX_NAMED).map(({ name }) => name);
  return names.join(", ") + (fields.length > MAX_NAMED ? ` and ${fields.length - MAX_NAMED} more` : "");
}
