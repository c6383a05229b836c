/** What a file's code stores in fields and collections and passes to constructors: how classes travel between methods. */
import { type CallEvent, ELEMENT, type Field, isAccess, type Origin } from "../flow/graph";
import { COLLECTION_METHODS, FACTORIES } from "../jdk/models";
import { fieldKey, type FileIndex, type MethodParts } from "./summary";

/** What is stored is the id of a new object's class, or else starts with one of these. */
export const Stored = { unknown: "?", copyOf: "=", inferred: "~" } as const;
/** The class of a comparator that is `null`. */
export const NATURAL_ORDER = "null";

type Named = Pick<Field, "classId" | "name">;

/** Places beside fields: what the collection in a field holds, and how it compares. */
export const elementsOf = ({ classId, name }: Named): Named => ({ classId, name: `${name} elements` });
export const comparatorOf = ({ classId, name }: Named): Named => ({ classId, name: `${name} comparator` });
const parameterOf = (classId: string, types: string[], index: number): Named => ({
  classId,
  name: `(${types.join()}) ${index}`,
});

export function lambdaId(file: string, index: number): string {
  return `${file} ${index}`;
}

/** The field that a value is loaded from, if it has no other origin. */
export function fieldAt({ events }: MethodParts, [origin, ...others]: readonly Origin[]): Field | undefined {
  const event = typeof origin === "number" && others.length === 0 ? events[origin] : undefined;
  return event?.kind === "get" && event.field.name !== ELEMENT ? event.field : undefined;
}

export function factoryResult({ callee }: CallEvent): string | undefined {
  return callee?.inLibrary && !callee.isVirtual ? FACTORIES.get(`${callee.classId} ${callee.name}`) : undefined;
}

function describe({ events, heading, classId }: MethodParts, origin: Origin): string | [] {
  if (typeof origin === "number") {
    const event = events[origin];
    if (isAccess(event)) return event.field.name === ELEMENT ? Stored.unknown : Stored.copyOf + fieldKey(event.field);
    const made = factoryResult(event);
    return event.creates ?? (made ? Stored.inferred + made : Stored.unknown);
  }
  if (typeof origin === "string") return Stored.unknown;
  if ("constant" in origin) return [];
  if ("lambda" in origin) return Stored.inferred + lambdaId(heading.file, origin.lambda);
  const isGiven = "parameter" in origin && origin.parameter >= 0 && heading.kind === "constructor";
  return isGiven
    ? Stored.copyOf + fieldKey(parameterOf(classId, heading.parameters, origin.parameter))
    : Stored.unknown;
}

export function storesIn(method: MethodParts): FileIndex["stores"] {
  const stores = new Map<string, [string, string]>();
  const add = (place: Named, stored: string): unknown =>
    stores.set(`${fieldKey(place)} ${stored}`, [fieldKey(place), stored]);
  const addAll = (place: Named, origins: Origin[]): void => {
    for (const stored of origins.flatMap((origin) => describe(method, origin))) add(place, stored);
  };
  const addCollection = (field: Field, origin: Origin): void => {
    const source = typeof origin === "number" ? method.events[origin] : undefined;
    const creation = source?.kind === "call" && source.creates && source.callee?.inLibrary ? source : undefined;
    const types = creation?.callee!.parameters;
    if (!types?.every((type) => !type.includes(".") || type.endsWith(".Comparator")))
      add(elementsOf(field), Stored.unknown);
    if (!/(Tree|Sorted|Navigable)(Map|Set)$|Queue$/.test(creation?.creates ?? field.type)) return;
    const given = creation?.args[types!.indexOf("java.util.Comparator")];
    if (given) addAll(comparatorOf(field), given);
    else add(comparatorOf(field), creation ? NATURAL_ORDER : Stored.unknown);
  };
  for (const event of method.events) {
    if (isAccess(event)) {
      const { field, value } = event;
      if (!value || !field.isReference || field.name === ELEMENT) continue;
      addAll(field, value);
      for (const origin of field.type.startsWith("java.util.") ? value : [])
        if (typeof origin !== "object" || !("constant" in origin)) addCollection(field, origin);
    } else if (event.callee?.inLibrary) {
      const field = event.callee.classId.startsWith("java.util.") && fieldAt(method, event.receiver);
      if (field && COLLECTION_METHODS.adds.test(event.name)) addAll(elementsOf(field), event.args.at(-1) ?? []);
      else if (field && COLLECTION_METHODS.addsUnknown.test(event.name)) add(elementsOf(field), Stored.unknown);
    } else if (event.callee && event.name === "<init>") {
      const { classId, parameters } = event.callee;
      parameters.forEach((type, index) => {
        if (/\.|^[A-Z]/.test(type) && !/^java\.lang\.String$|]$/.test(type))
          addAll(parameterOf(classId, parameters, index), event.args[index] ?? []);
      });
    }
  }
  return [...stores.values()];
}
