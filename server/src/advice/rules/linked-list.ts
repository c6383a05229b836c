/** A `LinkedList` that is only appended to, iterated or used as a queue. */
import { sum } from "d3-array";
import { type CallEvent, isAccess } from "../../flow/graph";
import { ARRAY_DEQUE, ARRAY_LIST, COLLECTION_KINDS, collectionBytes, LINKED_LIST } from "../../jdk/collection-sizes";
import { LIST_OPERATIONS } from "../../jdk/collections";
import { bestCapacity, tablesWith } from "../collections/capacity";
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
import { heatOf, type RuleContext } from "../context";
import { isMassProduced, MIN_OBJECTS } from "../instances";
import { escapeObstacle, formObstacle, sitesOf, unless, unseenUseObstacle } from "../obstacles";
import { savingText, sizesFor } from "../payoff";
import type { Advice, Rule } from "../rule";
import { nameOf, usesOfResult, type ValueUse } from "../value-uses";

const REPLACEMENTS = { ArrayList: ARRAY_LIST, ArrayDeque: ARRAY_DEQUE };
type Replacement = keyof typeof REPLACEMENTS;
/** For a lead. */
const TYPICAL_ENTRIES = 10;

export const linkedList: Rule = {
  name: "linked-list",
  changesStorage: true,
  find: (context) =>
    collectionFields(context).flatMap((subject) => {
      const isBusy = (): boolean => context.isHot(heatOf(subject.reads)) || isMassProduced(context, subject.owner);
      const assumed = (): number | undefined =>
        subject.createdClass === LINKED_LIST && isBusy() ? TYPICAL_ENTRIES : undefined;
      return censusesOf(context, subject, assumed)
        .filter((census) => census.class === LINKED_LIST && census.depth === 0)
        .flatMap((census) => adviceOn(context, subject, census) ?? []);
    }),
};

/** `remove(0)` takes the head, as a queue's `remove()` does. */
function operationOf({ name, args }: CallEvent): string {
  const [[origin] = []] = args;
  const takesHead = name === "remove" && typeof origin === "object" && "constant" in origin && origin.constant === 0;
  return takesHead ? "removeFirst/0" : `${name}/${args.length}`;
}

function editsThroughIterator(context: RuleContext, use: ValueUse): boolean {
  const edits = (each: ValueUse): boolean => each.how !== "call" || /^(remove|add)$/.test(nameOf(each));
  // One that is returned serves an `Iterable`.
  const uses = /iterator$/i.test(nameOf(use)) ? usesOfResult(context, use.method, use.index) : [];
  return uses.some((each) => each.how !== "returned" && edits(each));
}

function replacementFor(context: RuleContext, subject: CollectionField): Replacement | undefined {
  const isWrapped = (use: ValueUse): boolean => use.how === "returned" || nameOf(use).startsWith("unmodifiable");
  if (!subject.escapes.every(isWrapped)) return undefined;
  const calls = subject.uses.filter(({ how }) => how === "call");
  if (calls.some((use) => editsThroughIterator(context, use))) return undefined;
  const special = calls
    .flatMap(({ event }) => (isAccess(event) ? [] : operationOf(event)))
    .filter((operation) => !LIST_OPERATIONS.either.test(operation));
  const choices: Replacement[] = /(Queue|Deque)$/.test(subject.field.type)
    ? ["ArrayDeque"]
    : ["ArrayList", "ArrayDeque"];
  return choices.find((choice) => special.every((operation) => LIST_OPERATIONS[choice].test(operation)));
}

function adviceOn(context: RuleContext, subject: CollectionField, census: Census): Advice | undefined {
  const { groups, entries, basis } = census;
  const by = basis === "source" || entries >= MIN_OBJECTS ? replacementFor(context, subject) : undefined;
  if (!by) return undefined;
  const [kind, sizes] = [COLLECTION_KINDS.get(REPLACEMENTS[by])!, sizesFor(context)];
  const smaller =
    basis === "heap" ? bestCapacity(kind, groups, sizes, (group) => tablesWith(kind, [group], sizes)) : undefined;
  const after =
    sum(groups, (group) => group.count * collectionBytes(kind, entriesEach(group), sizes)) - (smaller?.bytes ?? 0);
  const bytes = total(groups, "bytes") - after;
  const payoff = payoffOf(context, subject, census, { bytes, isFaster: true });
  if (!payoff) return undefined;

  const { owner, field, escapes } = subject;
  const capacity = smaller?.capacity;
  const use = by === "ArrayList" ? "appended to and read" : "used as a queue or a stack";
  return {
    ...{ ...adviceAbout(subject), ...payoff },
    message:
      `${holdsText(subject, census)}${basis === "source" ? "" : ` with ${sizeText(census)}`}, only ${use}. ` +
      `An ${by} needs no node for each entry, and would save ${savingText(context, payoff, bytes / entries, "entry")}.`,
    sketch: `${field.name} = new ${by}<>(${capacity ?? ""});`,
    ...unless(
      [
        subject.createdClass !== LINKED_LIST && `Other code creates the lists of ${field.name}`,
        unseenUseObstacle(context, owner, field),
        escapeObstacle(
          field,
          escapes.filter((each) => !nameOf(each).startsWith("unmodifiable")),
        ),
        !subject.isStatic && formObstacle(context, owner),
      ],
      { kind: "replace-linked-list", by, capacity, ...sitesOf(context, owner, field) },
    ),
  };
}
