/** A hot loop that hops to a small value object for each element of an array or a list. */
import { sum } from "d3-array";
import type { ClassSummary } from "../../index/summary";
import { INERT_SUPERCLASSES } from "../../jdk/classes";
import { COLLECTION_METHODS } from "../../jdk/models";
import type { ClassLayout } from "../../layout/layouts";
import { percent } from "../../present/notation";
import { capitalized, counted } from "../../present/wording";
import { adviceAbout, total } from "../collections/census";
import { type CollectionField, collectionFields } from "../collections/fields";
import { heatOf, type RuleContext } from "../context";
import { hotMethods } from "../evidence";
import { countOf, loopAround } from "../instances";
import { leadPayoff, measuredPayoff, savingText, sizesFor } from "../payoff";
import type { Advice, Rule } from "../rule";
import { nameOf, usesOfResult, type ValueUse } from "../value-uses";

const MAX_FIELDS = 4;
/** Fewer lie in a few cache lines, wherever they are. */
const MIN_ELEMENTS = 64;
/** Of the elements, those that nothing else may refer to. */
const MIN_SOLE = 0.9;
const LIST = /^java\.util\.(Array)?List$/;

export const flattenArray: Rule = {
  name: "flatten-array",
  changesStorage: true,
  find: (context) => collectionFields(context).flatMap((subject) => adviceOn(context, subject) ?? []),
};

/** It has a few fields, nearly all numbers, and no subclass. */
function valueLayout({ layouts, world }: RuleContext, { id }: ClassSummary): ClassLayout | undefined {
  const layout = layouts.of(id);
  if (!("fields" in layout) || layout.fields.length > MAX_FIELDS) return undefined;
  const references = layout.fields.filter(({ isReference }) => isReference);
  const isPlain =
    INERT_SUPERCLASSES.slice(0, 2).includes(layout.shape.superclass) && world.program.subtypesOf(id).size === 1;
  const isData = references.length <= 1 && references.length < layout.fields.length && references[0]?.typeId !== id;
  return isPlain && isData && !layout.fields.some(({ isVolatile }) => isVolatile) ? layout : undefined;
}

/** What is done with each element that code takes out. */
function elementUses(context: RuleContext, { uses }: CollectionField): ValueUse[] {
  const next = ({ method, index }: ValueUse): ValueUse[] => usesOfResult(context, method, index);
  const isCall = (use: ValueUse, names: RegExp): boolean => use.how === "call" && names.test(nameOf(use));
  return [...uses, ...uses.filter((use) => isCall(use, /^iterator$/)).flatMap(next)]
    .filter(
      (use) => (use.how === "element" && use.event.kind === "get") || isCall(use, COLLECTION_METHODS.givesElement),
    )
    .flatMap(next);
}

function adviceOn(context: RuleContext, subject: CollectionField): Advice | undefined {
  const { field, label } = subject;
  const isFlat = subject.isArray ? !field.type.endsWith("[][]") : LIST.test(field.type);
  const element = isFlat && field.elements.length === 1 ? context.classes.get(field.elements[0]) : undefined;
  const layout = element && valueLayout(context, element);
  if (!element || !layout) return undefined;
  const groups = subject.liveGroups?.filter(({ depth }) => depth === 0) ?? [];
  const [entries, sole] = [total(groups, "entries"), total(groups, "soleObjects")];
  const isLive = entries >= MIN_ELEMENTS;
  const count = isLive ? entries : countOf(context, element.id);
  if ((count ?? Infinity) < MIN_ELEMENTS || (isLive && sole < MIN_SOLE * entries)) return undefined;
  const uses = elementUses(context, subject);
  // Where no heap shows that each has one owner, a copy must be as good as the object.
  if (
    !isLive &&
    !(layout.fields.every(({ isFinal, isReference }) => isFinal && !isReference) && subject.escapes.length === 0)
  )
    return undefined;
  const hops = uses.filter(({ how }) => how === "field" || how === "call");
  const heat = heatOf(hops);
  if (!context.isHot(heat) || !hops.some(({ method, event }) => loopAround(method, event))) return undefined;

  const { reference, arrayBase } = sizesFor(context);
  const width = sum(layout.fields, ({ size }) => size);
  const added =
    total(groups, "capacity") * (width - reference) +
    total(groups, "count") * (layout.fields.length - 1) * (arrayBase + reference);
  const bytes = isLive ? total(groups, "soleObjectBytes") - added : undefined;
  if (bytes !== undefined && bytes <= 0) return undefined;
  const payoff = count === undefined ? leadPayoff(context, heat) : measuredPayoff(context, bytes, heat);
  if (!payoff) return undefined;
  const share = context.world.useProfile
    ? `, in ${percent(Math.min(1, context.shareOf(heat)))} of the run's field accesses`
    : "";
  const about = adviceAbout(subject);
  return {
    ...{ ...about, ...payoff },
    message:
      `Loops hop from ${label} to a separate ${element.label} for each ${isLive ? `of ${counted(entries, "element")}` : "element"}${share}. ` +
      `An array for each of its fields needs no hop and no new object, and would save ${savingText(context, payoff, layout.size + reference - width, "element")}.`,
    evidence: [...about.evidence.slice(0, 1), ...hotMethods(hops, "the hops")],
    sketch: element.fields.map(({ name, written }) => `${written}[] ${field.name}${capitalized(name)};`).join("\n"),
    obstacle: `Each use of an element, and each method of ${element.label}, must be written anew over an index.`,
  };
}
