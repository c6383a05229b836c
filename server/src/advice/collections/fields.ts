/** The fields that hold a collection or an array: what is stored in them, and what code does with that. */
import { type CallEvent, isAccess, type Origin } from "../../flow/graph";
import type { ClassSummary, FieldSummary, MethodSummary } from "../../index/summary";
import { plainName } from "../../jdk/classes";
import { ANY_COLLECTION, OPERATIONS, SHARED_EMPTY } from "../../jdk/collections";
import type { CollectionGroup } from "../../profile/heap";
import type { Created } from "../../protocol/shape";
import type { RuleContext, Use } from "../context";
import { heapOf } from "../payoff";
import { isEscape, nameOf, usesOfReads, type ValueUse } from "../value-uses";

export class CollectionField {
  readonly id: { classId: string; name: string };
  readonly reads: Use[];
  /** Without those of null or a shared empty collection. */
  readonly stores: Use[];
  /** From a heap dump that has the field. */
  readonly liveGroups?: CollectionGroup[];
  private known?: ValueUse[];

  constructor(
    private readonly context: RuleContext,
    readonly owner: ClassSummary,
    readonly field: FieldSummary,
    readonly isStatic: boolean,
  ) {
    this.id = { classId: owner.id, name: field.name };
    const uses = context.usesOf(this.id);
    this.reads = uses.filter(({ event }) => event.kind === "get");
    this.stores = uses.filter(
      ({ method, event }) => event.kind === "put" && !event.value!.every((origin) => isNothing(method, origin)),
    );
    const { fields = [], statics = [] } = heapOf(context)?.classes.get(owner.name) ?? {};
    const own = isStatic ? statics : fields.filter((each) => each.class === owner.name);
    this.liveGroups = own.find(({ name }) => name === field.name)?.groups;
  }

  get label(): string {
    return `${this.owner.label}.${this.field.name}`;
  }

  get isArray(): boolean {
    return this.field.type.endsWith("[]");
  }

  /** For each store, the `new` that it stores, if it is just that. */
  get creations(): (CallEvent | undefined)[] {
    return this.stores.map(({ method, event: { value = [] } }) => {
      const [origin, ...others] = value.filter((each) => !isNothing(method, each));
      const source = typeof origin === "number" && others.length === 0 ? method.events[origin] : undefined;
      return source && !isAccess(source) && source.creates ? source : undefined;
    });
  }

  /** The class of all that it ever holds. */
  get createdClass(): string | undefined {
    const classes = new Set(this.creations.map((each) => each && plainName(each.creates!)));
    return classes.size === 1 ? [...classes][0] : undefined;
  }

  /** For each store, the constant that its `new` is given. */
  get firstCapacities(): (number | undefined)[] {
    return this.creations.map((creation) => {
      const [given] = creation?.args.at(0) ?? [];
      return typeof given === "object" && "constant" in given ? Number(given.constant) : undefined;
    });
  }

  get storesSharedEmpty(): boolean {
    return this.context
      .usesOf(this.id)
      .some(({ method, event }) =>
        event.value?.some((origin) => typeof origin === "number" && isNothing(method, origin)),
      );
  }

  /** What every constructor creates for it. */
  get alwaysCreated(): Created | undefined {
    const layout = this.isStatic ? undefined : this.context.layouts.of(this.owner.id);
    const shape = layout && "shape" in layout ? layout.shape : undefined;
    return shape?.fields.find(({ name }) => name === this.field.name)?.created?.[0];
  }

  /** A `new` of a class, in a method that uses the field or in one of its lambdas. */
  creationNearby(name: string): Pick<Use<CallEvent>, "method" | "event"> | undefined {
    const users = new Set([...this.reads, ...this.stores].map(({ method }) => method));
    for (const method of users)
      for (const event of method.events) {
        if (isAccess(event)) continue;
        if (event.creates && plainName(event.creates) === name) return { method, event };
        for (const origin of event.args.flat())
          if (typeof origin === "object" && "lambda" in origin) users.add(method.unit.methods[origin.lambda]);
      }
    return undefined;
  }

  get uses(): ValueUse[] {
    return (this.known ??= usesOfReads(this.context, this.reads));
  }

  get escapes(): ValueUse[] {
    return this.uses.filter(isEscape);
  }

  calls(...kinds: (keyof typeof OPERATIONS)[]): ValueUse[] {
    return kinds.flatMap((kind) => this.uses.filter((use) => use.how === "call" && OPERATIONS[kind].test(nameOf(use))));
  }
}

function isNothing({ events }: MethodSummary, origin: Origin): boolean {
  if (typeof origin !== "number") return typeof origin === "object" && "constant" in origin;
  const event = events[origin];
  if (isAccess(event)) return event.field.isStatic && SHARED_EMPTY.test(event.field.name);
  return event.args.length === 0 && /^(empty[A-Z]\w*|of)$/.test(event.name);
}

export function collectionFields(context: RuleContext): CollectionField[] {
  return context.memo(collectionFields, undefined, () =>
    [...context.classes.values()].flatMap((owner) => {
      const hasLive = heapOf(context)?.classes.has(owner.name);
      const among = (fields: FieldSummary[], isStatic: boolean): CollectionField[] =>
        fields
          .filter(({ nameSpan, type }) => nameSpan && (hasLive || type.endsWith("[]") || ANY_COLLECTION.test(type)))
          .map((field) => new CollectionField(context, owner, field, isStatic));
      return [...among(owner.fields, false), ...among(owner.staticFields, true)];
    }),
  );
}
