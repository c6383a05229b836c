/** The methods that Lombok's `@Delegate` gives a class: the public ones of other types. */
import { OBJECT } from "../../symbols/build-ast";
import type { Delegate, MethodDeclaration } from "../../symbols/declarations";
import { Flag } from "../../syntax/flags";
import type { BinaryRef, TypeRef } from "../../syntax/type-ref";
import { type ClassSymbol, MethodSymbol } from "./class-symbol";
import { asCandidate, type Candidate } from "./members";
import { resolveType } from "./scope";
import { type ClassType, erase, erasedName, type Type } from "./types";

const NEVER_DELEGATED = [
  ...["hashCode", "toString", "getClass", "clone", "finalize", "notify", "notifyAll", "wait"].map(
    (name) => `${name}()`,
  ),
  ...["equals(java.lang.Object)", "canEqual(java.lang.Object)", "wait(long)", "wait(long,int)"],
];

export interface DelegatedMethod {
  delegate: Delegate;
  declaration: MethodDeclaration;
}

/** The classes whose declarations decide the delegated methods. */
export function delegateSources(owner: ClassSymbol): ClassSymbol[] {
  const refs = owner.declaration.delegates?.flatMap(({ types, excludes }) => [...types, ...excludes]) ?? [];
  return classesNamed(refs, owner).map(({ symbol }) => symbol);
}

export function delegatedMethods(owner: ClassSymbol): DelegatedMethod[] {
  const { delegates, methods } = owner.declaration;
  if (!delegates) return [];
  const written = methods.map((each) => keyOf(asCandidate(new MethodSymbol(owner, each), owner.thisType)));
  const taken = new Set([...NEVER_DELEGATED, ...written]);
  return delegates.flatMap((delegate) => {
    const excluded = new Set(classesNamed(delegate.excludes, owner).flatMap(publicMethods).map(keyOf));
    const found: DelegatedMethod[] = [];
    for (const candidate of classesNamed(delegate.types, owner).flatMap(publicMethods)) {
      const key = keyOf(candidate);
      if (taken.has(key) || excluded.has(key)) continue;
      taken.add(key);
      found.push({ delegate, declaration: declarationOf(candidate) });
    }
    return found;
  });
}

function classesNamed(refs: TypeRef[], { scope }: ClassSymbol): ClassType[] {
  return refs.map((ref) => resolveType(ref, scope)).filter((type) => type.kind === "class");
}

/** Only declared ones: Lombok refuses to delegate to a class that delegates. */
function publicMethods(type: ClassType): Candidate[] {
  return [...type.symbol.ancestry.types.values()].flatMap(({ symbol }) =>
    symbol.declaration.methods
      .filter(({ name, flags }) => name !== "<init>" && !(flags & Flag.static) && flags & Flag.public)
      .map((declaration) => asCandidate(new MethodSymbol(symbol, declaration), type)),
  );
}

function keyOf({ method, parameters }: Candidate): string {
  return `${method.declaration.name}(${parameters.map(erasedName).join()})`;
}

function declarationOf({ method: { declaration }, variables, parameters, result }: Candidate): MethodDeclaration {
  return {
    name: declaration.name,
    flags: Flag.public | (declaration.flags & Flag.varargs),
    typeParameters: variables.map(({ name, bounds }) => ({ name, bounds: bounds().map(refTo) })),
    parameters: parameters.map(refTo),
    result: refTo(result),
  };
}

/** The type as the delegating class would write it. */
function refTo(type: Type): TypeRef {
  switch (type.kind) {
    case "primitive":
      return type;
    case "array":
      return { kind: "array", element: refTo(type.element) };
    case "class":
      return classRef(type);
    case "variable":
      // A captured wildcard has no name.
      return type.name === "?" ? refTo(erase(type)) : { kind: "named", name: type.name };
    case "wildcard":
      return { kind: "wildcard", extends: type.upper && refTo(type.upper), super: type.lower && refTo(type.lower) };
    case "unknown":
      return type.name ? { kind: "binary", name: type.name } : OBJECT;
    case "intersection":
    case "null":
      return OBJECT;
  }
}

function classRef({ symbol, args, outer }: ClassType): BinaryRef {
  const written = args.length > 0 ? args.map(refTo) : undefined;
  return { kind: "binary", name: symbol.name, args: written, outer: outer && classRef(outer) };
}
