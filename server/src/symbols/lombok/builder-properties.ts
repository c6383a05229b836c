/** What one property adds to a builder: plain, with a `@Builder.Default`, or a `@Singular` collection. */
import type { Annotation, Expression, Name, Parameter, Statement } from "../../syntax/ast";
import { writtenName, type TypeRef } from "../../syntax/type-ref";
import {
  assign,
  BOOLEAN,
  call,
  choose,
  evaluate,
  isNull,
  literal,
  local,
  nameAt,
  not,
  OBJECT,
  ownField,
  select,
  store,
  variable,
  when,
} from "../build-ast";
import { isOn, option } from "./annotations";
import { defaultOf, hasDefault } from "./constructors";
import { propertyName, singularOf, withVerb } from "./names";
import { libraryObject, nullCheck, rejectNull, type Property, type Target } from "./target";

export interface Setter {
  name: string;
  parameters: Parameter[];
  body: Statement[];
}

export interface BuilderProperty {
  source: Property;
  kind: "plain" | "default" | "singular";
  fields: Parameter[];
  /** The first takes the whole value. */
  setters: Setter[];
  /** What is done with a builder before anything is built, and then the value. */
  takeFrom: (builder: Expression) => { prepare: Statement[]; value: Expression };
}

export function builderProperty(owner: Target, source: Property, setterPrefix?: string): BuilderProperty {
  const { type } = source;
  const isField = "kind" in source || owner.node.components.includes(source);
  const name = isField ? nameAt(propertyName(owner, source), source.name) : source.name;
  const prefixed = (text: string): string => (setterPrefix ? withVerb(owner, setterPrefix, text) : text);
  const singular = owner.find(source, "Singular");
  if (singular) return collection(owner, source, name, singular, prefixed);
  const setters = (...stores: Statement[]): Setter[] => [
    {
      name: prefixed(name.text),
      parameters: [{ name, type }],
      body: [...nullCheck(owner, source, variable(name)), ...stores],
    },
  ];
  if (!hasDefault(owner, source)) {
    const takeFrom: BuilderProperty["takeFrom"] = (builder) => ({ prepare: [], value: select(builder, name) });
    return { source, kind: "plain", fields: [{ name, type }], setters: setters(store(name)), takeFrom };
  }
  const [isSet, value] = [suffixed(name, "$set"), suffixed(name, "$value")];
  return {
    source,
    kind: "default",
    fields: [
      { name: isSet, type: BOOLEAN },
      { name: value, type },
    ],
    setters: setters(store(value, variable(name)), store(isSet, literal(true, name))),
    takeFrom(builder) {
      const [given, wasGiven, fallback] = [select(builder, value), select(builder, isSet), defaultOf(owner, source)];
      // `build` reads the value first. The constructor of a `@SuperBuilder` reads it only if it was given.
      if (builder.kind !== "this") return { prepare: [], value: choose(wasGiven, given, fallback) };
      const prepare = [local(value, type, given), when(not(wasGiven), assign(variable(value), fallback))];
      return { prepare, value: variable(value) };
    },
  };
}

function suffixed(name: Name, suffix: string): Name {
  return nameAt(name.text + suffix, name);
}

function guavaNameOf(collection: string): string {
  if (collection.startsWith("Immutable")) return collection;
  return `Immutable${collection.replace("Navigable", "Sorted").replace(/^(Collection|Iterable)$/, "List")}`;
}

/** The collections' own methods are library code, so only the reads that they are called on are kept. */
function collection(
  owner: Target,
  source: Property,
  name: Name,
  annotation: Annotation,
  prefixed: (text: string) => string,
): BuilderProperty {
  const written = writtenName(source.type);
  const typeName = owner.config["singular.useGuava"] ? guavaNameOf(written) : written;
  const [isGuava, isMap, isTable] = [/^Immutable/, /Map$/, /Table$/].map((pattern) => pattern.test(typeName));
  const args = (source.type.kind === "named" && source.type.args) || [];
  const elements = Array.from({ length: isTable ? 3 : isMap ? 2 : 1 }, (_, index): TypeRef => {
    const element = args.at(index) ?? OBJECT;
    return element.kind === "wildcard" ? (element.extends ?? OBJECT) : element;
  });
  const sequence = isGuava ? "java.lang.Iterable" : "java.util.Collection";
  const many: TypeRef = {
    kind: "binary",
    name: isTable ? "com.google.common.collect.Table" : isMap ? "java.util.Map" : sequence,
    args: elements.map((element) => ({ kind: "wildcard", extends: element })),
  };
  const storage = isGuava ? `com.google.common.collect.${typeName}$Builder` : "java.util.ArrayList";
  const lists = isMap && !isGuava ? [suffixed(name, "$key"), suffixed(name, "$value")] : [name];
  const readAll = lists.map((list) => evaluate(ownField(list)));
  const isUnused = isNull(ownField(lists[0]));
  const add = [when(isUnused, ...lists.map((list) => store(list, libraryObject(list)))), ...readAll];
  const addMany = isOn(annotation, "ignoreNullCollections")
    ? [when(not(isNull(variable(name))), ...add)]
    : [rejectNull(owner, variable(name)), ...add];
  const clear = isGuava ? store(name, literal(null, name)) : when(not(isUnused), ...readAll);
  const one = elements.map((type, index) => ({ name: suffixed(name, `$${index}`), type }));
  return {
    source,
    kind: "singular",
    fields: lists.map((list) => ({ name: list, type: { kind: "binary", name: storage } })),
    setters: [
      { name: prefixed(name.text), parameters: [{ name, type: many }], body: addMany },
      { name: prefixed(option(annotation, "value") ?? singularOf(name.text)), parameters: one, body: add },
      { name: withVerb(owner, "clear", name.text), parameters: [], body: [clear] },
    ],
    takeFrom(builder) {
      const copy = when(
        not(isNull(select(builder, lists[0]))),
        ...lists.map((list) => evaluate(select(builder, list))),
      );
      return { prepare: [copy, local(name, source.type, libraryObject(name))], value: variable(name) };
    },
  };
}

/** Hands an instance's value to a builder, as `toBuilder` does. */
export function copyInto(
  builder: Expression,
  instance: Expression,
  { source, kind, setters }: BuilderProperty,
  { find }: Target,
): Statement {
  const via = find(source, "Builder.ObtainVia");
  const getter = option(via, "method");
  const args = isOn(via, "isStatic") ? [instance] : [];
  const value = getter
    ? call(instance, getter, ...args)
    : select(instance, nameAt(option(via, "field") ?? source.name.text, source.name));
  const copy = evaluate(call(builder, setters[0].name, value));
  return kind === "singular" ? when(not(isNull(value)), copy) : copy;
}
