/** Scopes, and what a type's name means in one (JLS 6.4 and 6.5.5). */
import { Flag } from "../../syntax/flags";
import type { BinaryRef, NamedRef, TypeParameter, TypeRef } from "../../syntax/type-ref";
import type { LocalVariable } from "../bodies/context";
import type { ClassSymbol } from "./class-symbol";
import { asSuper } from "./subtyping";
import { knownType, type Origin } from "./symbol-table";
import { NO_TYPES, OBJECT, PRIMITIVE, type ClassType, type Type, type TypeVariable } from "./types";

/** A list from the innermost declaration out to the file. */
export type Scope = { origin: Origin } & (
  | { kind: "unit"; types: Map<string, Type | undefined> }
  | { kind: "class"; symbol: ClassSymbol; parent: Scope }
  | { kind: "type"; name: string; type: Type; parent: Scope }
  | { kind: "variable"; variable: LocalVariable; parent: Scope }
);

export function declareTypeVariables(
  parameters: TypeParameter[],
  enclosing: Scope,
  boundScope?: () => Scope,
): { scope: Scope; variables: TypeVariable[] } {
  const { origin } = enclosing;
  let scope = enclosing;
  const variables = parameters.map(({ name, bounds }): TypeVariable => {
    let resolved: Type[] | undefined;
    const resolve = (): Type[] =>
      bounds.length > 0
        ? bounds.map((bound) => resolveType(bound, boundScope?.() ?? scope))
        : [knownType(OBJECT, origin)];
    const type: TypeVariable = { kind: "variable", name, bounds: () => (resolved ??= resolve()) };
    scope = { kind: "type", name, type, parent: scope, origin };
    return type;
  });
  return { scope, variables };
}

export function resolveType(ref: TypeRef, scope: Scope): Type {
  switch (ref.kind) {
    case "primitive":
      return PRIMITIVE[ref.name];
    case "array":
      return { kind: "array", element: resolveType(ref.element, scope) };
    case "wildcard": {
      const upper = ref.extends && resolveType(ref.extends, scope);
      return { kind: "wildcard", upper, lower: ref.super && resolveType(ref.super, scope) };
    }
    case "binary":
    case "named":
      return withArguments(resolveErased(ref, scope), ref, scope);
  }
}

function withArguments(erased: Type, ref: NamedRef | BinaryRef, scope: Scope): Type {
  if (erased.kind !== "class") return erased;
  const { symbol } = erased;
  const outer = symbol.isInnerMember
    ? outerType(symbol, ref.kind === "named" ? ref.qualifier : ref.outer, scope)
    : undefined;
  if (!ref.args && !outer) return erased;
  return { kind: "class", symbol, args: ref.args?.map((arg) => resolveType(arg, scope)) ?? NO_TYPES, outer };
}

/** An inner class sees its outer class's type arguments: the written ones, or those of a class around this place. */
export function outerType(inner: ClassSymbol, written: TypeRef | undefined, scope: Scope): ClassType | undefined {
  const outer = inner.outer!;
  if (outer.typeVariables.length === 0 && !outer.isInnerMember) return undefined;
  if (written) return asSuper(resolveType(written, scope), outer.name);
  for (let level = scope; level.kind !== "unit"; level = level.parent) {
    const found =
      level.kind === "class" && (level.symbol === outer ? outer.thisType : level.symbol.ancestry.types.get(outer.name));
    if (found) return found;
  }
  return undefined;
}

export function resolveErased(ref: TypeRef, scope: Scope): Type {
  if (ref.kind === "binary") return knownType(ref.name, scope.origin);
  if (ref.kind !== "named") return resolveType(ref, scope);
  const meaning = typeOrPackage(ref, scope);
  return typeof meaning === "string" ? { kind: "unknown", name: meaning } : meaning;
}

function typeOrPackage({ qualifier, name }: NamedRef, scope: Scope): Type | string {
  return qualifier ? selectType(typeOrPackage(qualifier, scope), name, scope.origin) : (findType(name, scope) ?? name);
}

/** `a.b` where `a` is a type or a package, and `b` is no variable. A string is a package. */
export function selectType(qualifier: Type | string, name: string, origin: Origin): Type | string {
  if (typeof qualifier === "string")
    return origin.table.topLevel(qualifier, name, origin)?.rawType ?? `${qualifier}.${name}`;
  const member = qualifier.kind === "class" ? findMemberClass(qualifier.symbol, name) : undefined;
  const owner = qualifier.kind === "class" ? qualifier.symbol.name : qualifier.kind === "unknown" && qualifier.name;
  return member?.rawType ?? { kind: "unknown", name: owner ? `${owner}$${name}` : name };
}

export function findType(name: string, scope: Scope): Type | undefined {
  let level = scope;
  for (; level.kind !== "unit"; level = level.parent) {
    if (level.kind === "type" && level.name === name) return level.type;
    if (level.kind !== "class") continue;
    const { symbol } = level;
    // A class's type variables hide the member classes that it inherits. A class file names nothing else this way.
    const variable = symbol.typeVariables.find((each) => each.name === name);
    const member = variable || !level.origin.unit ? undefined : findMemberClass(symbol, name);
    if (variable ?? member) return variable ?? member?.rawType;
  }
  if (!level.types.has(name)) level.types.set(name, findInUnit(name, level.origin));
  return level.types.get(name);
}

export function findMemberClass(owner: ClassSymbol, name: string): ClassSymbol | undefined {
  const declared = (symbol: ClassSymbol): ClassSymbol | undefined =>
    symbol.declaration.memberClasses.includes(name) ? symbol.sibling(`${symbol.name}$${name}`) : undefined;
  const own = declared(owner);
  if (own) return own;
  const searched = new Set([owner]);
  for (const symbol of searched) {
    for (const type of symbol.erasedSupers) {
      if (type.kind !== "class") continue;
      const member = declared(type.symbol);
      if (!member) searched.add(type.symbol);
      else if (isInheritedBy(owner, member.declaration.flags, type.symbol)) return member;
    }
  }
  return undefined;
}

/** Whether a member with some flags, declared in a supertype, is a member of `heir` too. */
export function isInheritedBy(heir: ClassSymbol, flags: number, declarer: ClassSymbol): boolean {
  if (flags & (Flag.public | Flag.protected) || heir === declarer) return true;
  return !(flags & Flag.private) && heir.package === declarer.package;
}

/** The type or package that an import names. */
export function resolveImport(qualifiedName: string, origin: Origin): Type | string {
  const [first, ...rest] = qualifiedName.split(".");
  return rest.reduce<Type | string>((qualifier, name) => selectType(qualifier, name, origin), first);
}

function findInUnit(name: string, origin: Origin): Type | undefined {
  const { table, unit, root } = origin;
  if (!unit) return undefined;
  const { imports, package: ownPackage } = unit.declarations;
  for (const entry of imports) {
    if (entry.onDemand || entry.kind === "module" || !entry.name.endsWith(`.${name}`)) continue;
    const imported = resolveImport(entry.name, origin);
    if (typeof imported !== "string" && imported.kind === "class") return imported;
    if (entry.kind === "type") return typeof imported === "string" ? { kind: "unknown", name: imported } : imported;
  }
  const neighbour = table.topLevel(ownPackage, name, origin);
  if (neighbour) return neighbour.rawType;
  const from = (container: Type | string): Type | undefined => {
    const found = selectType(container, name, origin);
    if (typeof found === "string" || found.kind !== "class") return undefined;
    const { flags } = found.symbol.declaration;
    return flags & Flag.public || (!(flags & Flag.private) && found.symbol.package === ownPackage) ? found : undefined;
  };
  for (const entry of imports) {
    const found = entry.onDemand && from(resolveImport(entry.name, origin));
    if (found) return found;
  }
  const modules = imports.filter(({ kind }) => kind === "module");
  for (const packageName of [
    "java.lang",
    ...modules.flatMap((entry) => table.finder.packagesOfModule(entry.name, root)),
  ]) {
    const found = from(packageName);
    if (found) return found;
  }
  return undefined;
}
