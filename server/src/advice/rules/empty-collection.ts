/** A collection or an array that each of many objects has, and that mostly stays empty. */
import { arrayBytes, COLLECTION_KINDS } from "../../jdk/collection-sizes";
import { mayChange } from "../../jdk/collections";
import { sizeOfType } from "../../layout/lay-out";
import { percent } from "../../present/notation";
import { counted } from "../../present/wording";
import type { CollectionGroup } from "../../profile/heap";
import { adviceAbout, type Census, censusesOf, holdsText, payoffOf, total } from "../collections/census";
import { lazyArray, remedyFor } from "../collections/empties";
import { type CollectionField, collectionFields } from "../collections/fields";
import { heatOf, isInConstructor, type RuleContext } from "../context";
import { isMassProduced, liveObjects, MIN_OBJECTS, recordedObjects } from "../instances";
import { heapOf, isWorthSaving, leadPayoff, measuredPayoff, type Payoff, savingText, sizesFor } from "../payoff";
import type { Advice, Rule } from "../rule";
import { nameOf, usesOfReads } from "../value-uses";

const MIN_EMPTY = 0.5;
/** An array that is loaded this seldom, for each object, is hardly ever used. */
const MAX_LOADS = 0.1;
/** A smaller array is not worth a test at each use. */
const MIN_ARRAY_BYTES = 48;

export const emptyCollection: Rule = {
  name: "empty-collection",
  changesStorage: true,
  find: (context) =>
    collectionFields(context).flatMap((subject) => {
      const assumed = (): number | undefined => (mayStayEmpty(context, subject) ? 0 : undefined);
      const found = censusesOf(context, subject, assumed).flatMap((census) => adviceOn(context, subject, census) ?? []);
      return found.length > 0 ? found : (unusedArray(context, subject) ?? []);
    }),
};

function mayStayEmpty(context: RuleContext, subject: CollectionField): boolean {
  if (!subject.alwaysCreated || subject.creations.some((each) => each!.args.length > 0)) return false;
  if (!isMassProduced(context, subject.owner) || subject.escapes.length > 0) return false;
  const adds = subject.calls("addsOne", "addsMany");
  return !adds.some(isInConstructor) && !context.isHot(heatOf(adds));
}

/** These get their array with their first entry, so an empty one that has an array was filled once. */
function wasFilled({ creations }: CollectionField, { class: name, capacity }: CollectionGroup): boolean {
  const structure = COLLECTION_KINDS.get(name)?.structure;
  const isSized = creations.some((each) => !each || each.args.length > 0);
  return capacity > 0 && (structure === "hash" || (structure === "array" && !isSized));
}

function adviceOn(context: RuleContext, subject: CollectionField, census: Census): Advice | undefined {
  const all = census.groups.filter((group) => group.entries === 0 && !wasFilled(subject, group));
  // Arrays with no slots and arrays of nulls have different remedies.
  const empty = census.class.endsWith("[]") ? all.toSorted((a, b) => b.bytes - a.bytes).slice(0, 1) : all;
  const [count, bytes] = [total(empty, "count"), total(empty, "bytes")];
  const isAssumed = census.basis === "source";
  if (count < MIN_EMPTY * census.count || (!isAssumed && count < MIN_OBJECTS)) return undefined;
  const payoff = payoffOf(context, subject, census, { bytes });
  const hasSlots = empty[0].capacity > 0 && census.class.endsWith("[]");
  if (!payoff || (census.depth === 0 && isRemedied(context, subject, hasSlots))) return undefined;
  const { step, ...change } = remedyFor(context, subject, census, hasSlots);
  const state = hasSlots ? "hold only nulls" : census.basis === "recording" ? "got no entry" : "are empty";
  const seen = isAssumed
    ? " that each object creates, and that little code adds to"
    : `, and ${percent(count / census.count)} of them ${state}`;
  return {
    ...{ ...adviceAbout(subject, census), ...payoff, ...change },
    message: `${holdsText(subject, census)}${seen}. ${step} to save ${savingText(context, payoff, bytes / count, "empty one")}.`,
  };
}

/** The code already does what would be advised, so the heap is older than it or the collections were emptied. */
function isRemedied(context: RuleContext, subject: CollectionField, hasSlots: boolean): boolean {
  const { stores, reads } = subject;
  if (subject.isArray) return !hasSlots && subject.storesSharedEmpty;
  if (!subject.createdClass || stores.some(isInConstructor)) return false;
  const creators = new Set(stores.map(({ method }) => method));
  const calls = usesOfReads(
    context,
    reads.filter(({ method }) => creators.has(method)),
  ).filter(({ how }) => how === "call");
  return calls.length > 0 && calls.every((call) => mayChange(nameOf(call)));
}

/** A heap doesn't show whether an array of numbers was ever written. A recording shows how seldom it is even loaded. */
function unusedArray(context: RuleContext, subject: CollectionField): Advice | undefined {
  const { owner, field, reads, label, alwaysCreated: created } = subject;
  if (!created || !("length" in created)) return undefined;
  const each = arrayBytes(created.length, sizeOfType(created.element, context.settings), sizesFor(context));
  if (each < MIN_ARRAY_BYTES) return undefined;
  const [made, live, loads] = [recordedObjects(context, owner.id), liveObjects(context, owner.id), heatOf(reads)];
  let payoff: Payoff | undefined;
  if (made === undefined) {
    const isMany = live === undefined ? isMassProduced(context, owner) : isWorthSaving(context, live * each);
    const isLikely = isMany && !reads.some(isInConstructor) && !context.isHot(loads) && subject.escapes.length === 0;
    payoff = isLikely ? leadPayoff(context, heatOf(subject.stores)) : undefined;
  } else if (made >= MIN_OBJECTS && loads <= MAX_LOADS * made)
    payoff = measuredPayoff(context, live && live * each * (1 - loads / made), heapOf(context) ? 0 : made);
  if (!payoff) return undefined;
  const { step, ...change } = lazyArray(subject);
  const seen =
    made === undefined
      ? `Each object creates an array for ${label}, which little code uses`
      : `The run made ${counted(made, "array")} for ${label}, and loaded the field ${counted(Math.round(loads), "time")}`;
  const saving = savingText(context, payoff, each, `unused ${field.name}`);
  return { ...adviceAbout(subject), ...payoff, ...change, message: `${seen}. ${step} to save ${saving}.` };
}
