/** The small objects that a field could do without: atomics, boxes and tiny holders. */
import { capitalized } from "../present/wording";
import { isAccess, type Origin } from "../flow/graph";
import type { ClassSummary, FieldSummary, MethodSummary } from "../index/summary";
import { ATOMICS } from "../jdk/atomics";
import { ALWAYS_CACHED, BOXES } from "../jdk/classes";
import { shortClassName } from "../present/notation";
import { fieldIn } from "../profile/heap";
import { isReferenceType, type ShapeField } from "../protocol/shape";
import { isInConstructor, type RuleContext, type Use } from "./context";
import { cloneObstacle, constantObstacle, formObstacle, sitesOf, unless, unseenUseObstacle } from "./obstacles";
import { heapOf } from "./payoff";
import type { Advice } from "./rule";

const MAX_HOLDER_FIELDS = 2;

export interface Wrapper extends Pick<Advice, "sketch" | "remedy" | "obstacle"> {
  id: string;
  /** Its own, and those that take the field's place. */
  fields: ShapeField[];
  replacement: ShapeField[];
  /** Each holder has one of its own. A box may be shared, or absent. */
  isOwned: boolean;
  /** Even the sources alone show that it costs an allocation or a hop. */
  isCostly: boolean;
  /** What is wrong with it, and what to do. */
  fault: string;
  step: string;
}

export function wrapperOf(
  context: RuleContext,
  owner: ClassSummary,
  field: FieldSummary,
  uses: Use[],
): Wrapper | undefined {
  if (BOXES.has(field.type)) return boxOf(context, owner, field, uses);
  const id = ownedWrapper(uses);
  if (id === undefined) return undefined;
  const common = { id, isOwned: true, isCostly: true, fault: ", which it never hands out" };
  const value = ATOMICS.get(id);
  if (value) {
    const primitive = value === "reference" ? undefined : value;
    // An AtomicBoolean keeps an int.
    const fields = [{ name: "value", type: primitive === "boolean" ? "int" : (primitive ?? "java.lang.Object") }];
    return {
      ...{ ...common, fields, replacement: [{ name: field.name, type: primitive ?? "java.lang.Object" }] },
      step: `Use a volatile ${value} field, with a VarHandle for atomic updates,`,
      sketch: `private volatile ${primitive ?? "V"} ${field.name};  // was ${field.written}\nprivate static final VarHandle HANDLE = …;  // findVarHandle(${shortClassName(owner.name)}.class, "${field.name}", ${primitive ?? "V"}.class)`,
      ...unless(
        [
          unseenUseObstacle(context, owner, field),
          formObstacle(context, owner),
          cloneObstacle(context, owner, field),
          constantObstacle(context, owner),
        ],
        { kind: "volatile-field", primitive, ...sitesOf(context, owner, field) },
      ),
    };
  }
  const holder = context.classes.get(id);
  if (holder?.name !== field.type || !isTinyHolder(context, holder)) return undefined;
  const fields = holder.fields.map(({ name, type }) => ({ name, type }));
  return {
    ...{ ...common, fields, replacement: fields },
    step: `Move ${fields.map(({ name }) => name).join(" and ")} into this class`,
    sketch: `${fields.map(({ name, type }) => `${type} ${name};`).join(" ")}  // in place of ${field.written} ${field.name}`,
    obstacle: `The methods of ${holder.label} must move with its fields.`,
  };
}

/** The class of the object that each constructor makes for the field, if nothing else ever gets hold of that object. */
function ownedWrapper(uses: Use[]): string | undefined {
  const created = new Set<string | undefined>();
  for (const use of uses) {
    const { method, event } = use;
    if (event.kind === "get") {
      if (!event.isDereferenced) return undefined;
      continue;
    }
    const [origin, ...others] = event.value!;
    const source = typeof origin === "number" && others.length === 0 ? method.events[origin] : undefined;
    if (!isInConstructor(use) || source?.kind !== "call" || !event.storesNewObject) return undefined;
    const isStoredTwice = method.events.some(
      (other) => other !== event && isAccess(other) && other.value?.includes(origin),
    );
    if (isStoredTwice) return undefined;
    created.add(source.creates);
  }
  const [id] = created;
  return created.size === 1 ? id : undefined;
}

function isTinyHolder(context: RuleContext, { id, fields }: ClassSummary): boolean {
  const { program } = context.world;
  if (fields.length === 0 || fields.length > MAX_HOLDER_FIELDS) return false;
  // One that leads further, or is or has a subtype, is there for its behaviour.
  if (fields.some(({ type }) => isReferenceType(type))) return false;
  if (program.classById(id)!.ancestors.length > 2 || program.subtypesOf(id).size > 1) return false;
  const methods = program.summaryOf(program.classById(id)!.file)!.methods.filter(({ classId }) => classId === id);
  return !methods.some(handsOutThis);
}

function handsOutThis({ events, returns }: MethodSummary): boolean {
  const values = events.flatMap((event) => (isAccess(event) ? (event.value ?? []) : event.args.flat()));
  return [...returns, ...values].includes("this");
}

function boxOf(context: RuleContext, owner: ClassSummary, field: FieldSummary, uses: Use[]): Wrapper {
  const { name, type, written } = field;
  const primitive = BOXES.get(type)!;
  const stores = uses.filter(({ event }) => event.kind === "put");
  const isUpdate = ({ method, event }: Use): boolean =>
    uses.some(
      (other) =>
        other.method === method &&
        other.event.kind === "get" &&
        other.event.line === event.line &&
        other.event.column === event.column,
    );
  const isNumber = (use: Use): boolean =>
    isUpdate(use) || use.event.value!.every((origin) => isPrimitive(use.method, origin));
  const isInitialised = (constructor: MethodSummary): boolean =>
    stores.some(({ method, visits }) => method === constructor && visits > 0.99) || delegates(constructor);
  const common = { id: type, fields: [{ name: "value", type: primitive }], isOwned: false };
  if (stores.every(isNumber) && context.world.program.methodsOf(owner.id, "<init>").every(isInitialised)) {
    const isCostly = stores.some(isUpdate) && !ALWAYS_CACHED.includes(type);
    // A long or a double that threads race on may be read in halves, where a reference never is.
    const mayTear =
      /^(long|double)$/.test(primitive) &&
      !uses[0].event.field.isVolatile &&
      context.threads.sharingOf(uses[0].event.field);
    const boxed = uses.find(
      (use) =>
        use.event.kind === "get" &&
        !isUnboxed(use) &&
        !stores.some((store) => store.event.line === use.event.line && store.event.column === use.event.column),
    );
    return {
      ...{ ...common, isCostly, replacement: [{ name, type: primitive }] },
      fault: isCostly ? ", which each update allocates again" : "",
      step: `It is never null: declare it as ${primitive}`,
      sketch: `${primitive} ${name};  // was ${written}`,
      ...unless(
        [
          unseenUseObstacle(context, owner, field),
          formObstacle(context, owner),
          mayTear && `Threads share ${name}, and may read half of a ${primitive}`,
          boxed && `${boxed.method.heading.label} uses ${name} as an object`,
        ],
        { kind: "primitive-field", primitive, ...sitesOf(context, owner, field) },
      ),
    };
  }
  if (heapOf(context) && fieldIn(heapOf(context)!, { class: owner.name, name })?.nullShare === 0)
    return {
      ...{ ...common, isCostly: false, fault: "", replacement: [{ name, type: primitive }] },
      step: `It is null in none of them: declare it as ${primitive}`,
      sketch: `${primitive} ${name};  // was ${written}`,
      obstacle: `The sources don't show that ${name} is never null.`,
    };
  const flag = `has${capitalized(name)}`;
  const isFlag = primitive === "boolean";
  return {
    ...{ ...common, isCostly: false, fault: "" },
    replacement: isFlag
      ? [{ name, type: "byte" }]
      : [
          { name, type: primitive },
          { name: flag, type: "boolean" },
        ],
    step: isFlag ? "Keep its three states in a byte" : `Use a ${primitive}, with a flag for null,`,
    sketch: isFlag
      ? `byte ${name};  // 0 for null, 1 for false, 2 for true`
      : `${primitive} ${name}; boolean ${flag};  // was ${written}`,
    obstacle: `${name} can be null, so each use must test for that in the new way.`,
  };
}

function isUnboxed({ method: { events }, event }: Use): boolean {
  const index = events.indexOf(event);
  const next = events.at(index + 1);
  return !!next && isAccess(next) && !!next.isIndirect && next.object[0] === index && next.line === event.line;
}

function isPrimitive({ events, heading }: MethodSummary, origin: Origin): boolean {
  if (typeof origin === "string") return false;
  if (typeof origin === "number") {
    const event = events[origin];
    return isAccess(event) && !event.field.isReference;
  }
  if ("parameter" in origin) return [...BOXES.values()].includes(heading.parameters[origin.parameter]);
  return "constant" in origin && origin.constant !== null;
}

function delegates({ events, classId }: MethodSummary): boolean {
  return events.some(
    (event) => !isAccess(event) && event.isImplicit && event.name === "<init>" && event.callee?.classId === classId,
  );
}
