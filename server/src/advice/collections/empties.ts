/** How to do without empty collections and arrays, and what stands in the way. */
import { isAccess } from "../../flow/graph";
import type { MethodSummary } from "../../index/summary";
import { COLLECTION_KINDS } from "../../jdk/collection-sizes";
import { heapClassName } from "../../present/heap-wording";
import { ownTargets } from "../../predict/calls/targets";
import { isInConstructor, type RuleContext } from "../context";
import {
  cloneObstacle,
  constantObstacle,
  escapeObstacle,
  formObstacle,
  sitesOf,
  unless,
  unseenUseObstacle,
} from "../obstacles";
import type { Advice } from "../rule";
import { withHelpers } from "../scans";
import { nameOf } from "../value-uses";
import type { Census } from "./census";
import type { CollectionField } from "./fields";

/** `step` starts a sentence that goes on with the saving. */
type Change = Pick<Advice, "sketch" | "remedy" | "obstacle"> & { step: string };

export function remedyFor(context: RuleContext, subject: CollectionField, census: Census, hasSlots: boolean): Change {
  const { owner, field, escapes } = subject;
  const { name, written } = field;
  const sites = sitesOf(context, owner, field);
  if (census.depth > 0)
    return {
      step: "Store a shared empty one or null in their place",
      sketch: `// Where ${name} is filled: keep one shared empty value, and replace it when the first entry comes.`,
      obstacle: "They are elements, so all code that takes one out must be read.",
    };
  if (census.class.endsWith("[]"))
    return hasSlots
      ? lazyArray(subject)
      : {
          step: "Share one empty array",
          sketch: `private static final ${written} EMPTY = {};\n${name} = length == 0 ? EMPTY : …;`,
          ...unless(
            [
              unseenUseObstacle(context, owner, field),
              escapeObstacle(
                field,
                escapes.filter((use) => nameOf(use) !== "arraycopy"),
              ),
              formObstacle(context, owner),
              constantObstacle(context, owner),
            ],
            { kind: "share-empty-array", ...sites },
          ),
        };
  if (!subject.createdClass)
    return {
      step: "Keep a shared empty one in their place",
      sketch: `this.${name} = ${name}.isEmpty() ? Collections.empty${/Map|Set/.exec(census.class)?.[0] ?? "List"}() : ${name};`,
      obstacle: `${name} is given collections that other code made, and may still fill.`,
    };
  const created = heapClassName(census.class);
  const building = context.world.program.methodsOf(owner.id, "<init>").flatMap((each) => withHelpers(context, each));
  const filler = subject.calls("addsOne", "addsMany").find(({ method }) => building.includes(method));
  const nested = callDuringRead(context, subject);
  const helper = subject
    .calls("addsOne", "addsMany", "changes")
    .find(({ event }) => !isAccess(event) && typeof event.receiver[0] !== "number");
  return {
    step: subject.stores.some(isInConstructor) ? "Create it on first use" : "Create it only when something is added",
    sketch: `${written} ${name};  // null while it is empty\nif (${name} == null) ${name} = new ${created}<>();  // before each addition`,
    ...unless(
      [
        !COLLECTION_KINDS.has(census.class) && `Threads may share ${created}, and would race to create it`,
        unseenUseObstacle(context, owner, field),
        escapeObstacle(field, escapes),
        formObstacle(context, owner),
        cloneObstacle(context, owner, field),
        filler && `A constructor fills ${name}, and only a final field shows that safely to other threads`,
        helper && `${helper.method.heading.label} is given ${name}, and changes it`,
        nested && `${nested.heading.label} calls other code while it reads ${name}, which may add to it`,
      ],
      { kind: "create-on-first-use", ...sites },
    ),
  };
}

/** In `names.get(key())`, the collection is chosen before `key` runs. */
function callDuringRead({ world }: RuleContext, subject: CollectionField): MethodSummary | undefined {
  const onlyLoads = ({ events }: MethodSummary): boolean =>
    events.every((event) => isAccess(event) && event.kind === "get");
  return subject.calls("reads").find(({ method, index, event }) => {
    const [read] = isAccess(event) ? [] : event.receiver;
    const between = typeof read === "number" ? ownTargets(world, method).slice(read + 1, index) : [];
    return between.some(
      (targets) => targets === "unknown" || targets.some((each) => each.method && !onlyLoads(each.method)),
    );
  })?.method;
}

export function lazyArray({ field: { name, written } }: CollectionField): Change {
  return {
    step: "Create it on first use",
    sketch: `${written} ${name};  // null until it is written\nif (${name} == null) ${name} = new ${written.replace("[]", "[…]")};  // before each write`,
    obstacle: "Threads that use different elements would race to create the array.",
  };
}
