/** Padding that doesn't isolate its field on the chosen JVM, and `@Contended` that the JVM will ignore. */
import { heedsContended, type PlacedField } from "../../layout/lay-out";
import type { ClassLayout } from "../../layout/layouts";
import { chanceOfSharing, TRANSFER_COST } from "../../layout/lines";
import type { ClassSummary } from "../../index/summary";
import { jvmLabel } from "../../protocol/jvm";
import { percent, shortClassName } from "../../present/notation";
import { evidenceOnField, hotMethods } from "../evidence";
import { paddingIn } from "../padding";
import { type Advice, locate, type Rule } from "../rule";
import { heatOf, isInConstructor, type RuleContext } from "../context";

const MIN_CHANCE = 0.25;

/** `neighbour` is absent where it is the object before or after this one. */
interface Breach {
  field: PlacedField;
  neighbour?: PlacedField;
  padding: PlacedField[];
  chance: number;
}

export const brokenPadding: Rule = {
  name: "broken-padding",
  find(context) {
    const all = [...context.classes.values()].flatMap((owner) => [
      ...ignoredAnnotation(context, owner),
      ...misplacedField(context, owner),
    ]);
    // Every subclass inherits the fault.
    const byPlace = new Map(all.toReversed().map((each) => [`${each.file} ${each.line} ${each.column}`, each]));
    return [...byPlace.values()];
  },
};

function ignoredAnnotation(context: RuleContext, owner: ClassSummary): Advice[] {
  const shape = context.world.program.summaryOf(owner.file)!.shapes.get(owner.id);
  const marked = shape?.fields.filter(({ contended }) => shape.contended || contended !== undefined) ?? [];
  if (marked.length === 0) return [];
  // A benchmark's state may inherit the fields.
  const heirs = [...context.world.program.subtypesOf(owner.id)];
  if (heirs.some(({ id }) => heedsContended(owner.name, context.layouts.jvmOf(id)))) return [];
  const fields = marked.map(({ name }) => ({ classId: owner.id, name }));
  const uses = fields.flatMap((field) => context.usesOf(field)).filter((use) => !isInConstructor(use));
  const layout = context.layouts.of(owner.id);
  const placed = "fields" in layout ? layout.fields.filter(({ classId }) => classId === owner.id) : [];
  const span = (!shape!.contended && context.declarationOf(fields[0])?.nameSpan) || owner.nameSpan;
  const advice = {
    ...locate(owner.file, span),
    class: owner.name,
    message:
      "HotSpot ignores @Contended outside the JDK, so nothing is padded here. " +
      "Run with -XX:-RestrictContended, or pad with byte fields in a superclass and a subclass.",
    evidence: [
      ...placed
        .filter(({ name }) => marked.some((field) => field.name === name))
        .flatMap((field) => evidenceOnField(context, field, `is at offset ${field.offset}`)),
      ...hotMethods(uses, "their accesses"),
    ],
    benefit: context.shareOf(TRANSFER_COST * heatOf(uses)),
  };
  return [advice];
}

function misplacedField(context: RuleContext, owner: ClassSummary): Advice[] {
  const layout = context.layouts.of(owner.id);
  if (!("fields" in layout)) return [];
  const padding = paddingIn(context, layout);
  if (padding.size === 0) return [];
  const breaches = breachesIn(layout, padding).filter(
    (breach) => context.declarationOf(breach.field)?.nameSpan && !isHarmless(context, breach),
  );
  const worst = breaches.sort((a, b) => b.chance - a.chance).at(0);
  if (!worst) return [];
  const { field, neighbour, chance } = worst;
  const declarer = context.classes.get(field.classId)!;
  const [first, last] = [worst.padding[0], worst.padding.at(-1)!];
  const range = `${first.offset} to ${last.offset + last.size}`;
  const other = neighbour ? `${shortClassName(neighbour.class)}.${neighbour.name}` : "the object beside it";
  const uses = context.usesOf(field).filter((use) => !isInConstructor(use));
  const advice = {
    ...locate(declarer.file, context.declarationOf(field)!.nameSpan!),
    class: declarer.name,
    message:
      `On ${jvmLabel(layout.jvm)}, ${field.name} is at offset ${field.offset} and its padding at ${range}, so it ` +
      `shares a cache line with ${other} in ${percent(chance)} of objects. ` +
      `Pad with ${layout.jvm.cacheLine} fields of type byte, in a class of their own: they leave no hole to fill.`,
    evidence: [
      ...evidenceOnField(context, first, `starts the padding, at offset ${first.offset}`),
      ...(neighbour ? evidenceOnField(context, neighbour, `is at offset ${neighbour.offset}`) : []),
      ...hotMethods(uses, `the accesses to ${field.name}`),
    ],
    benefit: context.shareOf(TRANSFER_COST * chance * heatOf(uses)),
  };
  return [advice];
}

/** A final field costs nothing beside a neighbour that all its readers use anyway. */
function isHarmless(context: RuleContext, { field, neighbour }: Breach): boolean {
  if (!field.isFinal || !neighbour) return false;
  const users = new Set(context.usesOf(neighbour).map(({ method }) => method));
  const reads = context.usesOf(field).filter((use) => !isInConstructor(use));
  return reads.length > 0 && reads.every(({ method }) => users.has(method));
}

/** The fields as the source orders them: superclasses first. */
function inDeclaredOrder(layout: ClassLayout): PlacedField[] {
  const inherited = "shape" in layout.base ? inDeclaredOrder(layout.base as ClassLayout) : [];
  const own = new Map(
    layout.fields.filter(({ classId }) => classId === layout.shape.id).map((each) => [each.name, each]),
  );
  return [...inherited, ...layout.shape.fields.flatMap(({ name, isHidden }) => (isHidden ? [] : own.get(name)!))];
}

/** Each run of padding is meant to part the fields declared before it from those after it, or from another object. */
function breachesIn(layout: ClassLayout, padding: Set<PlacedField>): Breach[] {
  const declared = inDeclaredOrder(layout);
  const breaches: Breach[] = [];
  declared.forEach((first, start) => {
    if (!padding.has(first) || padding.has(declared[start - 1])) return;
    const length = declared.slice(start).findIndex((field) => !padding.has(field));
    const run = declared.slice(start, length < 0 ? undefined : start + length).sort((a, b) => a.offset - b.offset);
    const before = declared.slice(0, start).filter((field) => !padding.has(field));
    const after = declared.slice(start).filter((field) => !padding.has(field));
    const middle = run[run.length >> 1].offset;
    const note = (field: PlacedField, offset: number, neighbour?: PlacedField): void => {
      const chance = chanceOfSharing(field.offset, offset, layout.jvm);
      if (chance >= MIN_CHANCE) breaches.push({ field, neighbour, padding: run, chance });
    };
    // What a subclass adds behind the last padding is not what the first was written for.
    const isMeant = (field: PlacedField): boolean =>
      field.classId === after[0].classId ||
      declared.indexOf(field) < declared.findLastIndex((each) => padding.has(each));
    const early = after.filter((field) => field.offset < middle && isMeant(field));
    const late = before.filter(({ offset }) => offset > middle);
    if (before.length === 0) for (const field of early) note(field, -1);
    if (after.length === 0) for (const field of late) note(field, layout.size);
    for (const a of before) {
      for (const b of after) {
        // Fields that nothing writes can share a line at no cost.
        if (a.isFinal && b.isFinal) continue;
        if (late.includes(a)) note(a, b.offset, b);
        else note(b, a.offset, a);
      }
    }
  });
  return breaches;
}
