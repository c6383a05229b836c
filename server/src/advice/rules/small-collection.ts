/** A collection of a few entries in each of many objects: mostly nodes, or mostly spare capacity. */
import { sum } from "d3-array";
import { arrayBytes, COLLECTION_KINDS, type CollectionKind } from "../../jdk/collection-sizes";
import { OPERATIONS } from "../../jdk/collections";
import { heapClassName, size } from "../../present/heap-wording";
import { percent } from "../../present/notation";
import { bestCapacity } from "../collections/capacity";
import {
  adviceAbout,
  type Census,
  censusesOf,
  entriesEach,
  holdsText,
  payoffOf,
  sizeText,
  total,
} from "../collections/census";
import { type CollectionField, collectionFields } from "../collections/fields";
import { isInConstructor, type RuleContext } from "../context";
import { isMassProduced, loopAround, MIN_OBJECTS } from "../instances";
import { escapeObstacle, type Obstacle, sitesOf, unless, unseenUseObstacle } from "../obstacles";
import { savingText, sizesFor } from "../payoff";
import type { Advice, Rule } from "../rule";
import { nameOf, type ValueUse } from "../value-uses";

/** Up to this many, comparing each key in turn is about as quick as hashing. */
const FEW = 8;
/** Of the collections, those that must have few entries; and of the slots, those that must be spare. */
const MOSTLY = 0.5;
/** With fewer in use, the waste is in the empty ones. */
const MIN_USED = 0.1;

export const smallCollection: Rule = {
  name: "small-collection",
  changesStorage: true,
  find: (context) =>
    collectionFields(context).flatMap((subject) =>
      censusesOf(context, subject, () => fixedEntries(context, subject)).flatMap(
        (census) => adviceOn(context, subject, census) ?? [],
      ),
    ),
};

/** How many entries each one gets, if all are added one by one as its object is made. */
function fixedEntries(context: RuleContext, subject: CollectionField): number | undefined {
  const structure = COLLECTION_KINDS.get(subject.createdClass!)!.structure;
  if (!subject.alwaysCreated || (structure !== "hash" && structure !== "tree")) return undefined;
  if (!isMassProduced(context, subject.owner) || subject.calls("addsMany").length > 0) return undefined;
  const isOncePerObject = (add: ValueUse): boolean => {
    const loop = loopAround(add.method, add.event);
    const creates = (index: number): boolean =>
      (add.method.events[index] as { creates?: string }).creates === subject.owner.id;
    return loop ? loop.events.some(creates) : isInConstructor(add);
  };
  const adds = subject.calls("addsOne");
  return adds.length > 0 && adds.length <= FEW && adds.every(isOncePerObject) ? adds.length : undefined;
}

function adviceOn(context: RuleContext, subject: CollectionField, census: Census): Advice | undefined {
  const kind = COLLECTION_KINDS.get(census.class);
  const few = census.groups.filter((group) => entriesEach(group) <= FEW);
  if (!kind || (census.basis !== "source" && census.count < MIN_OBJECTS)) return undefined;
  if (total(few, "count") < MOSTLY * census.count) return undefined;
  if (
    total(
      few.filter(({ entries }) => entries > 0),
      "count",
    ) <
    MIN_USED * census.count
  )
    return undefined;
  const sizes = sizesFor(context);
  const hasNodes = kind.structure === "hash" || kind.structure === "tree";
  const flat = hasNodes
    ? sum(
        few,
        (group) =>
          group.bytes -
          (group.entries && group.count * arrayBytes(entriesEach(group) * kind.columns, sizes.reference, sizes)),
      )
    : 0;
  const spare = 1 - total(few, "entries") / total(few, "capacity");
  const best = spare >= MOSTLY ? bestCapacity(kind, census.groups, sizes) : undefined;
  const { firstCapacities } = subject;
  const isTaken =
    census.depth === 0 && firstCapacities.length > 0 && firstCapacities.every((each) => each === best?.capacity);
  const smaller = isTaken ? undefined : best;
  const obstacles = capacityObstacles(context, subject, census, kind);
  const seen = `${holdsText(subject, census)} with ${sizeText(census)}`;
  const what = kind.columns === 2 ? "keys and values" : "elements";

  // A change that can be made for the user comes first, if it is worth making.
  const quick = smaller && !(hasNodes && obstacles.some(Boolean)) && payoffOf(context, subject, census, smaller);
  if (quick) {
    const { capacity, bytes } = smaller;
    const further =
      quick.savedBytes === undefined ? `${size(flat / census.count)} each` : size((flat * quick.savedBytes) / bytes);
    return {
      ...{ ...adviceAbout(subject, census), ...quick },
      message:
        `${seen}, so ${percent(spare)} of the small ones' slots are spare. ` +
        `A first capacity of ${capacity} would save ${savingText(context, quick, bytes / census.count, "of them")}.` +
        (flat > bytes ? ` A plain array of the ${what}, searched in turn, would save ${further}.` : ""),
      sketch: `new ${heapClassName(census.class)}<>(${capacity})  // wherever one is created for ${subject.field.name}`,
      ...unless(obstacles, { kind: "first-capacity", capacity, ...sitesOf(context, subject.owner, subject.field) }),
    };
  }
  const payoff = payoffOf(context, subject, census, { bytes: flat });
  const { name, written } = subject.field;
  return (
    payoff && {
      ...{ ...adviceAbout(subject, census), ...payoff },
      message: `${seen}. For those with up to ${FEW}, a plain array of the ${what}, searched in turn, would save ${savingText(context, payoff, flat / census.count, "of them")}.`,
      sketch:
        census.depth > 0
          ? `// Inside ${written} ${name}: an Object[] of the ${what}, and a ${heapClassName(census.class)} past ${FEW} entries.`
          : `Object[] ${name};  // the ${what}, or null; a ${heapClassName(census.class)} past ${FEW} entries`,
      obstacle: "Each use must be written anew, and the order of iteration would change.",
    }
  );
}

function capacityObstacles(
  context: RuleContext,
  subject: CollectionField,
  { depth }: Census,
  kind: CollectionKind,
): Obstacle[] {
  const { owner, field } = subject;
  if (depth > 0 || !subject.createdClass) return [`Other code creates the collections of ${field.name}`];
  const isSized = subject.creations.some((each) =>
    each!.args.flat().some((origin) => typeof origin !== "object" || !("constant" in origin)),
  );
  if (isSized) return [`Some collections of ${field.name} get their size from a variable or from what they copy`];
  if (kind.structure !== "hash" || kind.keepsOrder) return [];
  const ordered = subject.uses.find((use) => use.how !== "call" || !OPERATIONS.ignoresOrder.test(nameOf(use)));
  return [
    unseenUseObstacle(context, owner, field),
    escapeObstacle(field, subject.escapes),
    ordered && `${ordered.method.heading.label} would see the entries in another order`,
  ];
}
