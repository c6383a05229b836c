/** Java's types, as far as naming the right field needs them. */
import { PRIMITIVE_NAMES, type PrimitiveName } from "../../syntax/type-ref";
import type { ClassSymbol } from "./class-symbol";

export interface PrimitiveType {
  kind: "primitive";
  name: PrimitiveName;
}

/** A generic class with no arguments is raw. */
export interface ClassType {
  kind: "class";
  symbol: ClassSymbol;
  args: readonly Type[];
  outer?: ClassType;
}

/** Compared by identity. A captured wildcard is a variable too. */
export interface TypeVariable {
  kind: "variable";
  name: string;
  bounds: () => readonly Type[];
  lower?: Type;
  /** Inference has found nothing for it, so it says nothing to other inference. */
  open?: boolean;
}

export interface UnknownType {
  kind: "unknown";
  /** The class that was not found, if that is the cause. */
  name?: string;
}

export type Type =
  | PrimitiveType
  | ClassType
  | TypeVariable
  | UnknownType
  | { kind: "array"; element: Type }
  | { kind: "wildcard"; upper?: Type; lower?: Type }
  | { kind: "intersection"; members: readonly Type[] }
  | { kind: "null" };

export const PRIMITIVE = Object.fromEntries(
  PRIMITIVE_NAMES.map((name) => [name, { kind: "primitive", name }]),
) as Record<PrimitiveName, PrimitiveType>;
export const UNKNOWN: UnknownType = { kind: "unknown" };
export const NULL: Type = { kind: "null" };
export const OBJECT = "java.lang.Object";
export const STRING = "java.lang.String";
export const NO_TYPES: readonly Type[] = [];

export type Substitution = ReadonlyMap<TypeVariable, Type>;

export function substitute(type: Type, substitution: Substitution): Type {
  if (substitution.size === 0) return type;
  switch (type.kind) {
    case "variable":
      return substitution.get(type) ?? type;
    case "class": {
      if (type.args.length === 0 && !type.outer) return type;
      const outer = type.outer && (substitute(type.outer, substitution) as ClassType);
      return { kind: "class", symbol: type.symbol, args: type.args.map((arg) => substitute(arg, substitution)), outer };
    }
    case "array":
      return { kind: "array", element: substitute(type.element, substitution) };
    case "wildcard": {
      const upper = type.upper && substitute(type.upper, substitution);
      const lower = type.lower && substitute(type.lower, substitution);
      if (upper?.kind === "wildcard") return { kind: "wildcard", upper: upper.upper };
      return { kind: "wildcard", upper, lower: lower?.kind === "wildcard" ? lower.lower : lower };
    }
    case "intersection":
      return { kind: "intersection", members: type.members.map((member) => substitute(member, substitution)) };
    default:
      return type;
  }
}

export function isRaw({ symbol, args }: ClassType): boolean {
  return args.length !== symbol.typeVariables.length;
}

/** What a class type's variables, and those of the classes around it, stand for. */
export function argumentsOf(type: ClassType): Substitution {
  const substitution = new Map<TypeVariable, Type>();
  for (let level: ClassType | undefined = type; level; level = level.outer) {
    const { args } = level;
    const raw = isRaw(level);
    level.symbol.typeVariables.forEach((variable, index) =>
      substitution.set(variable, raw ? erase(variable) : args[index]),
    );
  }
  return substitution;
}

/** The types that a value of some type has the members of: never a variable, a wildcard or an intersection. */
export function upperBounds(type: Type, seen?: Set<Type>): readonly Type[] {
  if (type.kind === "wildcard") return type.upper ? upperBounds(type.upper, seen) : NO_TYPES;
  if (type.kind !== "variable" && type.kind !== "intersection") return [type];
  // `T extends U, U extends T` is no Java, but it can be typed.
  if (seen?.has(type)) return NO_TYPES;
  const path = (seen ?? new Set<Type>()).add(type);
  return (type.kind === "variable" ? type.bounds() : type.members).flatMap((bound) => upperBounds(bound, path));
}

export function erase(type: Type): Type {
  switch (type.kind) {
    case "class":
      return type.symbol.rawType;
    case "array":
      return { kind: "array", element: erase(type.element) };
    case "variable":
    case "wildcard":
    case "intersection":
      return erase(upperBounds(type)[0] ?? UNKNOWN);
    default:
      return type;
  }
}

/** The erasure's binary name, with `[]` for each dimension. */
export function erasedName(type: Type): string {
  const erased = erase(type);
  if (erased.kind === "array") return `${erasedName(erased.element)}[]`;
  if (erased.kind === "class") return erased.symbol.name;
  return ((erased.kind === "primitive" || erased.kind === "unknown") && erased.name) || OBJECT;
}

export function isClass(type: Type, name: string): boolean {
  return type.kind === "class" && type.symbol.name === name;
}

/** JLS 5.1.10: each wildcard argument becomes a fresh variable, with its own bound and the declared ones. */
export function capture(type: ClassType): ClassType {
  if (!type.args.some((arg) => arg.kind === "wildcard") || isRaw(type)) return type;
  const args = type.args.map((arg, index): Type => {
    if (arg.kind !== "wildcard") return arg;
    let bounds: Type[] | undefined;
    const declared = (): Type[] =>
      type.symbol.typeVariables[index].bounds().map((bound) => substitute(bound, argumentsOf(captured)));
    const all = (): Type[] =>
      arg.upper ? [arg.upper, ...declared().filter((bound) => !isClass(bound, OBJECT))] : declared();
    return { kind: "variable", name: "?", lower: arg.lower, bounds: () => (bounds ??= all()) };
  });
  const captured: ClassType = { ...type, args };
  return captured;
}

export function elementType(type: Type): Type | undefined {
  return upperBounds(type).find((bound) => bound.kind === "array")?.element;
}
