/** A collection or an array of boxed numbers, with many entries in all. */
import { sum } from "d3-array";
import { ALWAYS_CACHED, BOXED_NUMBERS } from "../../jdk/classes";
import { arrayBytes, COLLECTION_KINDS, type CollectionKind, objectBytes, openSlots } from "../../jdk/collection-sizes";
import { shortClassName } from "../../present/notation";
import { capitalized, counted } from "../../present/wording";
import type { CollectionGroup } from "../../profile/heap";
import type { HeapLayout } from "../../protocol/heap";
import { adviceAbout, type Census, censusesOf, entriesEach, holdsText, payoffOf, total } from "../collections/census";
import { type CollectionField, collectionFields } from "../collections/fields";
import { heatOf, type RuleContext } from "../context";
import { MIN_OBJECTS } from "../instances";
import { savingText, sizesFor } from "../payoff";
import type { Advice, Rule } from "../rule";

/** Of the entries, those that must have a box. The rest may be null. */
const MIN_BOXED = 0.9;
const MAX_REMOVED = 0.5;
/** What a linked hash table needs for each slot, to keep its order. */
const LINK_BYTES = 8;

export const boxedCollection: Rule = {
  name: "boxed-collection",
  changesStorage: true,
  find: (context) =>
    collectionFields(context)
      .filter(({ field }) => field.boxes.length > 0)
      .flatMap((subject) => {
        const assumed = (): number | undefined => (isFilledByLoop(context, subject) ? MIN_OBJECTS : undefined);
        return censusesOf(context, subject, assumed).flatMap((census) => adviceOn(context, subject, census) ?? []);
      }),
};

function isFilledByLoop(context: RuleContext, subject: CollectionField): boolean {
  const allocates = subject.field.boxes[0].some((box) => !ALWAYS_CACHED.includes(box));
  // A static initialiser fills a table of constants.
  const adds = subject.calls("addsOne").filter(({ method }) => method.heading.kind !== "initializer");
  return allocates && context.isHot(heatOf(adds));
}

function adviceOn(context: RuleContext, subject: CollectionField, census: Census): Advice | undefined {
  const kind = COLLECTION_KINDS.get(census.class);
  const { groups, entries, basis } = census;
  if (!subject.field.boxes.at(census.depth)?.length) return undefined;
  if (!kind && !census.class.endsWith("[]")) return undefined;
  if (entries < MIN_OBJECTS || total(groups, "numbers") < MIN_BOXED * entries) return undefined;
  // What a recording saw added and removed again was never there at once.
  if (basis === "recording" && heatOf(subject.calls("changes")) > MAX_REMOVED * entries) return undefined;
  const sizes = sizesFor(context);
  const bytes = sum(groups, (group) => group.bytes + group.boxBytes - unboxedBytes(kind, group, sizes));
  const payoff = payoffOf(context, subject, census, { bytes, isFaster: true });
  if (!payoff) return undefined;

  const boxes = [...new Set(subject.field.boxes[census.depth])].map((box) => shortClassName(box)).join(" and ");
  const amount =
    basis === "source" ? "" : `${basis === "recording" ? "up to " : ""}${counted(entries, "entry", "entries")} `;
  const { remedy, sketch } = changeFor(subject, kind, census);
  return {
    ...adviceAbout(subject, census),
    ...payoff,
    message:
      `${holdsText(subject, census)} with ${amount}${amount ? "of " : ""}boxed ${boxes}. ` +
      `${remedy} would save ${savingText(context, payoff, bytes / entries, "entry")}.`,
    sketch,
    obstacle: "The JDK has no collection of primitives, so each use must move to an array or a library's class.",
  };
}

/** Of the same entries with no boxes and no nodes. An empty one is taken to stay as it is. */
function unboxedBytes(kind: CollectionKind | undefined, group: CollectionGroup, sizes: HeapLayout): number {
  const { count, entries, numbers, numberBytes, capacity, bytes } = group;
  if (entries === 0) return bytes;
  const columns = kind?.columns ?? 1;
  const width = (numberBytes + Math.max(0, columns * entries - numbers) * sizes.reference) / entries;
  if (!kind) return count * arrayBytes(capacity / count, width, sizes);
  const own = objectBytes([kind.structure === "hash" ? 16 : 4, columns], sizes);
  switch (kind.structure) {
    case "array":
    case "ring":
    case "linked":
      return count * (own + arrayBytes(Math.max(capacity, entries) / count, width, sizes));
    case "hash": {
      const slots = openSlots(entriesEach(group));
      const links = kind.keepsOrder ? arrayBytes(slots, LINK_BYTES, sizes) : 0;
      return count * (own + columns * arrayBytes(slots, width / columns, sizes) + links);
    }
    case "tree":
      // Its nodes stay, with the numbers in them.
      return bytes;
  }
}

function changeFor(
  { field: { name, boxes, written } }: CollectionField,
  kind: CollectionKind | undefined,
  { depth }: Census,
): { remedy: string; sketch: string } {
  const primitive = BOXED_NUMBERS.get(boxes[depth][0])!;
  const title = capitalized(primitive);
  const instead = (declarations: string, note: string): string =>
    depth > 0
      ? `// For each of the inner collections of ${written} ${name}: ${note}`
      : `${declarations}  // was ${written}; ${note}`;
  if (!kind)
    return { remedy: `A ${primitive}[]`, sketch: instead(`${primitive}[] ${name};`, `a plain ${primitive}[]`) };
  if (kind.structure === "tree")
    return {
      remedy: "A tree of primitives",
      sketch: instead(`${title}Tree ${name};`, "fastutil's RBTree sets and maps keep numbers in their nodes"),
    };
  if (kind.structure !== "hash")
    return {
      remedy: `A growing ${primitive}[]`,
      sketch: instead(
        `${primitive}[] ${name}; int ${name}Size;`,
        `a ${primitive}[] with a count, or fastutil's ${title}ArrayList`,
      ),
    };
  const order = kind.keepsOrder ? "Linked" : "";
  const [own, library] =
    kind.columns === 1
      ? [`${title}Set`, `${title}${order}OpenHashSet`]
      : ["PrimitiveMap", `${order}OpenHashMap classes`];
  return {
    remedy: "An open-addressing table of primitives",
    sketch: instead(`${own} ${name};`, `one array for each of keys and values, as in fastutil's ${library}`),
  };
}
