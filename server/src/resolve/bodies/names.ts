/** What a simple or qualified name means in an expression (JLS 6.5.2): a variable, else a type, else a package. */
import type { Expression, ExpressionOf, Name } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { effects, NOTHING, THIS, type Value } from "../resolved";
import { type ClassSymbol, type FieldSymbol, hasFlag } from "../types/class-symbol";
import { classesOf, findField, typeAsMemberOf } from "../types/members";
import { findType, resolveImport, resolveType, selectType } from "../types/scope";
import { elementType, erasedName, PRIMITIVE, type Type, UNKNOWN, upperBounds } from "../types/types";
import { describeField, enclosingInstance, type Env, readVariable, type Typed } from "./context";
import { resolveExpression } from "./expressions";
import { fieldConstant } from "./field-constants";

/** A type has no `value`. */
export type Meaning = Typed | { type: Type; value?: undefined };

/** A name that is neither a variable nor a type, yet. */
interface Package {
  package: string;
  first: Name;
}

export function unknownAccess(object: Value, name: Name, reason: string): Typed {
  return { value: { kind: "unknown", object, name: name.text, reason, at: name }, type: UNKNOWN };
}

export function notFound(className: string): string {
  return `${className} is in neither the sources nor the classpath`;
}

/** An expression before `.` or `::`. */
export function resolveQualifier(expression: Expression, env: Env): Meaning {
  const meaning = classify(expression, env, true);
  return "package" in meaning ? undeclared(meaning.first, env) : meaning;
}

export function resolveName(expression: ExpressionOf<"name" | "select">, env: Env): Typed {
  const meaning = classify(expression, env, false);
  if ("package" in meaning) return undeclared(meaning.first, env);
  return meaning.value ? meaning : { value: NOTHING, type: UNKNOWN };
}

// With its declaration missing, only convention tells a type or a constant from an instance field.
const looksLikeConstant = (name: string): boolean => !/\p{Ll}/u.test(name);
const looksLikeType = (name: string): boolean => /^\p{Lu}/u.test(name) && !looksLikeConstant(name);

function undeclared(name: Name, env: Env): Typed {
  if (looksLikeConstant(name.text)) return { value: NOTHING, type: UNKNOWN };
  const suffix = `.${name.text}`;
  if (env.method.owner.unit.imports.some((entry) => entry.kind === "static" && entry.name.endsWith(suffix))) {
    return { value: NOTHING, type: UNKNOWN };
  }
  for (let level = env.scope; level.kind !== "unit"; level = level.parent) {
    const missing = level.kind === "class" && level.symbol.ancestry.missingSuperclass;
    if (missing) return unknownAccess(NOTHING, name, notFound(missing));
  }
  return unknownAccess(NOTHING, name, "nothing of this name is declared");
}

function classify(expression: Expression, env: Env, mayBeType: boolean): Meaning | Package {
  if (expression.kind === "type") return { type: resolveType(expression.type, env.scope) };
  if (expression.kind === "select") return select(classify(expression.target, env, true), expression.name, env);
  if (expression.kind !== "name") return resolveExpression(expression, env);
  const { name } = expression;
  const variable = findVariable(name, env);
  if (variable) return variable;
  const type = mayBeType && findType(name.text, env.scope);
  if (type) return { type };
  return mayBeType && looksLikeType(name.text)
    ? { type: { kind: "unknown", name: name.text } }
    : { package: name.text, first: name };
}

function findVariable(name: Name, env: Env): Typed | undefined {
  let missing: string | undefined;
  const unlessHidden = (read: () => Typed): Typed =>
    missing === undefined || looksLikeConstant(name.text)
      ? read()
      : unknownAccess(NOTHING, name, `${notFound(missing)}, and may declare this name`);
  for (let level = env.scope; level.kind !== "unit"; level = level.parent) {
    if (level.kind === "variable" && level.variable.name === name.text) {
      const { variable } = level;
      return unlessHidden(() => ({ value: readVariable(variable, env, name), type: variable.type }));
    }
    if (level.kind !== "class") continue;
    const { symbol } = level;
    const field = findField(symbol, name.text);
    if (field) {
      const object = (): Value => enclosingInstance(env, (each) => each === symbol, name);
      const type = typeAsMemberOf(symbol.thisType, field.owner, field.type);
      return unlessHidden(() => simpleField(field, type, object, name, env));
    }
    missing ??= symbol.ancestry.missingSuperclass;
  }
  for (const owner of staticallyImported(name.text, env)) {
    const field = findField(owner, name.text);
    if (field && hasFlag(field, Flag.static)) return simpleField(field, field.type, () => NOTHING, name, env);
  }
  return undefined;
}

/** The classes that static imports may take a name from, those that name it first. */
export function staticallyImported(name: string, env: Env): ClassSymbol[] {
  const { origin } = env.scope;
  const imports = origin.unit?.declarations.imports.filter(({ kind }) => kind === "static") ?? [];
  const single = imports.filter((entry) => !entry.onDemand && entry.name.endsWith(`.${name}`));
  return [
    ...single.map((entry) => entry.name.slice(0, -name.length - 1)),
    ...imports.filter((entry) => entry.onDemand).map((entry) => entry.name),
  ]
    .map((className) => resolveImport(className, origin))
    .flatMap((type) => (typeof type !== "string" && type.kind === "class" ? [type.symbol] : []));
}

/** A field with no expression before it, which can be part of a constant expression. */
function simpleField(field: FieldSymbol, type: Type, object: () => Value, name: Name, env: Env): Typed {
  const constant = fieldConstant(field);
  if (constant !== undefined) return { value: { kind: "constant", value: constant }, type };
  return { value: fieldOf(hasFlag(field, Flag.static) ? NOTHING : object(), field, name, env), type };
}

export function fieldOf(object: Value, { owner, declaration, type }: FieldSymbol, at: Name, env: Env): Value {
  const field = describeField(env.method.owner.unit, owner, declaration.name, type);
  return { kind: field.isStatic ? "static" : "field", object, field, at };
}

function select(qualifier: Meaning | Package, name: Name, env: Env): Meaning | Package {
  const { origin } = env.scope;
  if ("package" in qualifier) {
    const found = selectType(qualifier.package, name.text, origin);
    if (typeof found !== "string") return { type: found };
    return looksLikeType(name.text) ? { type: { kind: "unknown", name: found } } : { ...qualifier, package: found };
  }
  const { value, type } = qualifier;
  if (value && name.text === "length" && elementType(type)) return { value: effects(value), type: PRIMITIVE.int };
  for (const owner of classesOf(type, origin)) {
    const field = findField(owner.symbol, name.text);
    if (!field) continue;
    if (!value) return simpleField(field, field.type, () => NOTHING, name, env);
    // The object is still evaluated where the field is static or constant.
    const isRead = fieldConstant(field) === undefined;
    const fieldType = hasFlag(field, Flag.static) ? field.type : typeAsMemberOf(owner, field.owner, field.type);
    return { value: isRead ? fieldOf(value, field, name, env) : effects(value), type: fieldType };
  }
  if (value) return unknownAccess(value, name, whyNoField(type));
  const member = selectType(type, name.text, origin) as Type;
  return member.kind === "class" || looksLikeType(name.text) ? { type: member } : { value: NOTHING, type: UNKNOWN };
}

function whyNoField(type: Type): string {
  const bound = upperBounds(type)[0] ?? UNKNOWN;
  if (bound.kind === "unknown") return bound.name ? notFound(bound.name) : "the type of the object is not known";
  const missing = bound.kind === "class" && bound.symbol.ancestry.missingSuperclass;
  return missing ? notFound(missing) : `${erasedName(type)} has no such field`;
}

/** `this` and `super`, alone or after a class's name. */
export function resolveSelf(expression: ExpressionOf<"this" | "super">, env: Env): Typed {
  const own = env.method.owner.symbol;
  const named = expression.qualifier && resolveQualifier(expression.qualifier, env).type;
  if (named && named.kind !== "class") return { value: NOTHING, type: named };
  if (expression.kind === "super" && named?.symbol.isInterface) {
    return { value: THIS, type: own.ancestry.types.get(named.symbol.name) ?? named };
  }
  const symbol = named?.symbol ?? own;
  const value = enclosingInstance(env, (each) => each.name === symbol.name, expression);
  return { value, type: expression.kind === "this" ? symbol.thisType : (symbol.superclass ?? UNKNOWN) };
}
