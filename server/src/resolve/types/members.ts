/** Finds the fields and methods of a type, its inherited ones included. */
import { Flag } from "../../syntax/flags";
import { type ClassSymbol, type FieldSymbol, hasFlag, type MethodSymbol } from "./class-symbol";
import { isInheritedBy } from "./scope";
import { asSuper, isSubtype } from "./subtyping";
import { knownType, type Origin } from "./symbol-table";
import {
  argumentsOf,
  capture,
  type ClassType,
  erase,
  erasedName,
  isRaw,
  OBJECT,
  substitute,
  type Type,
  type TypeVariable,
  upperBounds,
} from "./types";

export function findField(owner: ClassSymbol, name: string): FieldSymbol | undefined {
  owner.origin.table.consult(owner);
  let hidden = false;
  for (const { symbol } of owner.ancestry.types.values()) {
    const field = symbol.field(name);
    if (!field || (hidden && !symbol.isInterface)) continue;
    if (isInheritedBy(owner, field.declaration.flags, symbol)) return field;
    // A field that is not inherited still hides those above it.
    hidden = true;
  }
  return undefined;
}

/** A member's declared type, seen from a receiver. */
export function typeAsMemberOf(receiver: ClassType, declarer: ClassSymbol, type: Type): Type {
  if (type.kind === "primitive" || receiver === declarer.thisType) return type;
  const seenAs = asSuper(capture(receiver), declarer.name) ?? declarer.rawType;
  return isRaw(seenAs) ? erase(type) : substitute(type, argumentsOf(seenAs));
}

/** The classes whose members a value has. An array has those of `Object`. */
export function classesOf(type: Type, origin: Origin): ClassType[] {
  if (type.kind === "class") return [type];
  const bounds = upperBounds(type);
  const isObject = bounds.length === 0 || bounds[0].kind === "array";
  return (isObject ? [knownType(OBJECT, origin)] : bounds).filter((bound) => bound.kind === "class");
}

/** The methods of one name, without the overridden ones. */
export function findMethods(owner: ClassSymbol, name: string): readonly MethodSymbol[] {
  owner.origin.table.consult(owner);
  let methods = owner.methodCache.get(name);
  if (!methods) owner.methodCache.set(name, (methods = collectMethods(owner, name)));
  return methods;
}

function collectMethods(owner: ClassSymbol, name: string): MethodSymbol[] {
  const all: MethodSymbol[] = [];
  for (const { symbol } of owner.ancestry.types.values()) {
    for (const method of symbol.methods.get(name) ?? []) {
      const isInterfaceStatic = symbol !== owner && symbol.isInterface && hasFlag(method, Flag.static);
      if (!isInterfaceStatic && isInheritedBy(owner, method.declaration.flags, symbol)) all.push(method);
    }
  }
  if (all.every((method) => method.owner === all[0].owner)) return all;
  const erasedIn = (method: MethodSymbol, type: Type): Type =>
    erase(typeAsMemberOf(owner.thisType, method.owner, type));
  const bySignature = new Map<string, MethodSymbol>();
  for (const method of all) {
    const key = method.signature.parameters.map((type) => erasedName(erasedIn(method, type))).join();
    const rival = bySignature.get(key);
    const overrides =
      rival && method.owner.isInterface && rival.owner.isInterface && method.owner.ancestry.types.has(rival.owner.name);
    const isNarrower =
      rival && !isSubtype(erasedIn(rival, rival.signature.result), erasedIn(method, method.signature.result));
    if (!rival || overrides || (isNarrower && hasFlag(rival, Flag.abstract))) bySignature.set(key, method);
  }
  return [...bySignature.values()];
}

/** A method as one receiver sees it. */
export interface Candidate {
  method: MethodSymbol;
  /** The variables that a call has to infer. */
  variables: readonly TypeVariable[];
  parameters: readonly Type[];
  result: Type;
}

export function asCandidate(method: MethodSymbol, receiver: ClassType): Candidate {
  const { typeVariables, parameters, result } = method.signature;
  const isFixed = hasFlag(method, Flag.static) || receiver === method.owner.thisType;
  const seenAs = isFixed ? undefined : (asSuper(capture(receiver), method.owner.name) ?? method.owner.rawType);
  if (seenAs && isRaw(seenAs)) {
    return { method, variables: [], parameters: parameters.map(erase), result: erase(result) };
  }
  const substitution = seenAs && (seenAs.args.length > 0 || seenAs.outer) ? argumentsOf(seenAs) : undefined;
  if (typeVariables.length === 0) {
    const see = (type: Type): Type => (substitution ? substitute(type, substitution) : type);
    return { method, variables: typeVariables, parameters: parameters.map(see), result: see(result) };
  }
  return withFreshVariables(method, typeVariables, result, new Map(substitution));
}

/** A diamond infers the class's variables as if they were the constructor's. */
export function asDiamondCandidate(constructor: MethodSymbol, created: ClassType): Candidate {
  const { typeVariables, thisType } = constructor.owner;
  const variables = [...typeVariables, ...constructor.signature.typeVariables];
  return withFreshVariables(constructor, variables, thisType, new Map(created.outer && argumentsOf(created.outer)));
}

/** Fresh variables keep a recursive call's unknowns apart from the caller's own type variables. */
function withFreshVariables(
  method: MethodSymbol,
  declared: readonly TypeVariable[],
  result: Type,
  substitution: Map<TypeVariable, Type>,
): Candidate {
  const see = (type: Type): Type => substitute(type, substitution);
  const variables = declared.map((variable): TypeVariable => {
    let bounds: Type[] | undefined;
    const fresh: TypeVariable = {
      kind: "variable",
      name: variable.name,
      open: true,
      bounds: () => (bounds ??= variable.bounds().map(see)),
    };
    substitution.set(variable, fresh);
    return fresh;
  });
  return { method, variables, parameters: method.signature.parameters.map(see), result: see(result) };
}

const OBJECT_METHODS = new Set(["equals/1", "hashCode/0", "toString/0"]);

/** JLS 9.9: what a lambda of some type takes and returns. */
export function functionType(target: Type): Candidate | undefined {
  const bounds = target.kind === "intersection" ? target.members : [target];
  for (const bound of bounds) {
    const method = bound.kind === "class" && bound.symbol.isInterface && abstractMethod(bound.symbol);
    if (!method) continue;
    const { symbol } = bound;
    const args = bound.args.map((arg, index) =>
      arg.kind === "wildcard" ? (arg.upper ?? arg.lower ?? erase(symbol.typeVariables[index] ?? arg)) : arg,
    );
    return asCandidate(method, { ...bound, args });
  }
  return undefined;
}

const abstractMethods = new WeakMap<ClassSymbol, MethodSymbol | undefined>();

function abstractMethod(owner: ClassSymbol): MethodSymbol | undefined {
  owner.origin.table.consult(owner);
  if (!abstractMethods.has(owner)) {
    const isNew = (method: MethodSymbol): boolean =>
      hasFlag(method, Flag.abstract) &&
      !OBJECT_METHODS.has(`${method.declaration.name}/${method.declaration.parameters.length}`);
    const declared = [...owner.ancestry.types.values()].flatMap(({ symbol }) => [...symbol.methods.values()].flat());
    const names = new Set(declared.filter(isNew).map((method) => method.declaration.name));
    const found = [...names].flatMap((name) => findMethods(owner, name).filter(isNew));
    abstractMethods.set(
      owner,
      new Set(found.map((method) => method.declaration.name)).size === 1 ? found[0] : undefined,
    );
  }
  return abstractMethods.get(owner);
}
