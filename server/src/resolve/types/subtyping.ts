/** Subtyping and conversions. They compare erasures, and give a type that was not found the benefit of the doubt. */
import type { PrimitiveName } from "../../syntax/type-ref";
import { knownType, type Origin } from "./symbol-table";
import {
  argumentsOf,
  erase,
  isClass,
  isRaw,
  OBJECT,
  PRIMITIVE,
  substitute,
  upperBounds,
  type ClassType,
  type PrimitiveType,
  type Type,
} from "./types";

/** A type seen as one of its supertypes, with that supertype's arguments. */
export function asSuper(type: Type, className: string): ClassType | undefined {
  if (type.kind !== "class") {
    for (const bound of upperBounds(type)) {
      const found = bound.kind === "class" && asSuper(bound, className);
      if (found) return found;
    }
    return undefined;
  }
  const { symbol } = type;
  if (symbol.name === className) return type;
  symbol.origin.table.consult(symbol);
  const ancestor = symbol.ancestry.types.get(className);
  if (!ancestor || (ancestor.args.length === 0 && !ancestor.outer)) return ancestor;
  return isRaw(type) ? ancestor.symbol.rawType : (substitute(ancestor, argumentsOf(type)) as ClassType);
}

const BOXES = new Map(
  Object.entries({
    boolean: "Boolean",
    byte: "Byte",
    short: "Short",
    char: "Character",
    int: "Integer",
    long: "Long",
    float: "Float",
    double: "Double",
  }).map(([primitive, box]) => [primitive as PrimitiveName, `java.lang.${box}`]),
);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [box, PRIMITIVE[primitive]]));
const NUMERIC_RANK: Partial<Record<PrimitiveName, number>> = {
  byte: 1,
  short: 2,
  char: 2,
  int: 3,
  long: 4,
  float: 5,
  double: 6,
};

export function box(type: Type, origin: Origin): Type {
  return type.kind === "primitive" ? knownType(BOXES.get(type.name) ?? OBJECT, origin) : type;
}

export function unbox(type: Type): PrimitiveType | undefined {
  if (type.kind === "primitive") return type;
  const erased = erase(type);
  return erased.kind === "class" ? UNBOXED.get(erased.symbol.name) : undefined;
}

/** JLS 5.6: the type that numeric operands are widened to. */
export function promote(...operands: Type[]): PrimitiveType | undefined {
  let widest = PRIMITIVE.int;
  for (const operand of operands) {
    const primitive = unbox(operand);
    if (!primitive || primitive.name === "boolean") return primitive;
    if (NUMERIC_RANK[primitive.name]! > NUMERIC_RANK[widest.name]!) widest = primitive;
  }
  return widest;
}

const ARRAY_SUPERTYPES = new Set([OBJECT, "java.lang.Cloneable", "java.io.Serializable"]);

export function isSubtype(type: Type, of: Type): boolean {
  if (type === of) return true;
  if (type.kind === "unknown") return type.name === undefined || of.kind !== "primitive";
  if (of.kind === "unknown") return mayExtendUnknown(type, of.name);
  if (type.kind === "primitive" || of.kind === "primitive") {
    if (type.kind !== "primitive" || of.kind !== "primitive") return false;
    return of.name !== "char" && NUMERIC_RANK[type.name]! < NUMERIC_RANK[of.name]!;
  }
  if (type.kind === "null" || (type.kind === "variable" && type.open)) return true;
  if (of.kind !== "class" && of.kind !== "array") return upperBounds(of).every((bound) => isSubtype(type, bound));
  if (type.kind === "array") {
    if (of.kind === "class") return ARRAY_SUPERTYPES.has(of.symbol.name);
    const isExact = type.element.kind === "primitive" || of.element.kind === "primitive";
    return isExact ? type.element === of.element : isSubtype(type.element, of.element);
  }
  if (isClass(of, OBJECT)) return true;
  if (type.kind !== "class") return upperBounds(type).some((bound) => isSubtype(bound, of));
  if (of.kind === "array") return false;
  type.symbol.origin.table.consult(type.symbol);
  const { types, lacksAny } = type.symbol.ancestry;
  return types.has(of.symbol.name) || (lacksAny && !of.symbol.origin.unit && of.symbol.isInterface);
}

/** A class whose supertypes are all known can't extend one that is not. */
function mayExtendUnknown(type: Type, name: string | undefined): boolean {
  if (name === undefined || type.kind === "null") return true;
  return upperBounds(type).some(
    (bound) => bound.kind === "unknown" || (bound.kind === "class" && bound.symbol.ancestry.lacksAny),
  );
}

/** JLS 5.3: subtyping, or boxing or unboxing and then subtyping. */
export function isLooselyConvertible(type: Type, to: Type, origin: Origin): boolean {
  if (isSubtype(type, to)) return true;
  if (type.kind === "primitive") return to.kind !== "primitive" && isSubtype(box(type, origin), to);
  const primitive = to.kind === "primitive" ? unbox(type) : undefined;
  return primitive !== undefined && isSubtype(primitive, to);
}

export function isSameType(a: Type | undefined, b: Type | undefined): boolean {
  if (a === b) return true;
  if (a?.kind === "class" && b?.kind === "class") {
    return (
      a.symbol.name === b.symbol.name &&
      a.args.length === b.args.length &&
      a.args.every((arg, at) => isSameType(arg, b.args[at]))
    );
  }
  if (a?.kind === "array" && b?.kind === "array") return isSameType(a.element, b.element);
  return (
    a?.kind === "wildcard" && b?.kind === "wildcard" && isSameType(a.upper, b.upper) && isSameType(a.lower, b.lower)
  );
}

export function isOpen(type: Type): boolean {
  return type.kind === "variable" && type.open === true;
}

/** JLS 4.10.4 for reference types. A least upper bound can be infinite, so arguments are merged only so deep. */
export function leastUpperBound(a: Type, b: Type, origin: Origin, depth = 2): Type {
  if (b.kind === "null" || isOpen(b) || isSameType(a, b)) return a;
  if (a.kind === "null" || isOpen(a)) return b;
  if (a.kind === "unknown" || b.kind === "unknown") return a.kind === "unknown" ? a : b;
  if (a.kind === "array" && b.kind === "array" && a.element.kind !== "primitive" && b.element.kind !== "primitive") {
    return { kind: "array", element: leastUpperBound(a.element, b.element, origin, depth) };
  }
  const names = upperBounds(a).flatMap((bound) =>
    bound.kind === "class" ? [...bound.symbol.ancestry.types.keys()] : [],
  );
  const shared = [...new Set(names)].flatMap((name) => asSuper(b, name) ?? []);
  const members = shared
    .filter(
      ({ symbol }) => !shared.some((other) => other.symbol !== symbol && other.symbol.ancestry.types.has(symbol.name)),
    )
    .map((fromB): Type => {
      const fromA = asSuper(a, fromB.symbol.name)!;
      if (isRaw(fromA) || isRaw(fromB)) return fromB.symbol.rawType;
      return { ...fromA, args: fromA.args.map((arg, at) => mergeArguments(arg, fromB.args[at], origin, depth)) };
    });
  return members.length > 1 ? { kind: "intersection", members } : (members[0] ?? knownType(OBJECT, origin));
}

function mergeArguments(a: Type, b: Type, origin: Origin, depth: number): Type {
  if (isOpen(b) || isSameType(a, b)) return a;
  if (isOpen(a)) return b;
  const [upperA, upperB] = [a, b].map((arg) => (arg.kind === "wildcard" ? arg.upper : arg));
  return {
    kind: "wildcard",
    upper: upperA && upperB && depth > 0 ? leastUpperBound(upperA, upperB, origin, depth - 1) : undefined,
  };
}
