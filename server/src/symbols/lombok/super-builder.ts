/** `@SuperBuilder`: an abstract `FooBuilder<C extends Foo, B extends FooBuilder<C, B>>` that extends its base's. */
import type { Annotation, Member, Statement } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName, type TypeRef } from "../../syntax/type-ref";
import {
  call,
  construct,
  constructor,
  evaluate,
  nameAt,
  named,
  ownField,
  ownType,
  returning,
  self,
  store,
  superObject,
  variable,
} from "../build-ast";
import { isOn, option } from "./annotations";
import { addBuilderMethod, builderClassName, buildMethodName, fillBuilder } from "./builder-class";
import { builderProperty, copyInto, type BuilderProperty } from "./builder-properties";
import { addMethod, memberClass, nullCheck, settableFields, type Target } from "./target";

const ANY: TypeRef = { kind: "wildcard" };
const FILL = "$fillValuesFrom";
const FILL_OWN_FIELDS = "$fillValuesFromInstanceIntoBuilder";

export function addSuperBuilder(owner: Target, annotation: Annotation): void {
  const { node } = owner;
  const { typeParameters } = node;
  const built = ownType(node);
  const name = builderClassName(owner, node.name.text);
  const builderOf = (...pair: TypeRef[]): TypeRef => named(name, [...(built.args ?? []), ...pair]);
  const [product, chained] = ["C", "B"].map((letter) =>
    named(typeParameters.some((each) => each.name === letter) ? `${letter}2` : letter),
  );
  const base = node.superclass?.kind === "named" ? node.superclass : undefined;
  const builder = memberClass(owner, name, {
    flags: Flag.public | Flag.static | Flag.abstract,
    typeParameters: [
      ...typeParameters,
      { name: product.name, bounds: [built] },
      { name: chained.name, bounds: [builderOf(product, chained)] },
    ],
    superclass:
      base &&
      named(builderClassName(owner, base.name), [...(base.args ?? []), product, chained], { ...base, args: undefined }),
  });
  const handedOut = builderOf(ANY, ANY);
  const properties = settableFields(node).map((each) =>
    builderProperty(owner, each, option(annotation, "setterPrefix")),
  );
  const instance = self(node.name);
  fillBuilder(builder, properties, call(instance, "self"), chained);
  addMethod(builder, "self", { flags: Flag.protected | Flag.abstract, result: chained });
  addMethod(builder, buildMethodName(annotation), { flags: Flag.public | Flag.abstract, result: product });
  addConstructor(owner, properties, handedOut);

  const copies = isOn(annotation, "toBuilder");
  if (copies) {
    const [from, to] = [nameAt("instance", node.name), nameAt("b", node.name)];
    addMethod(builder, FILL, { flags: Flag.protected, parameters: [{ name: from, type: product }], result: chained }, [
      ...(base ? [evaluate(call(superObject(from), FILL, variable(from)))] : []),
      evaluate(call(variable(builder.node.name), FILL_OWN_FIELDS, variable(from), instance)),
      returning(call(instance, "self")),
    ]);
    const parameters = [
      { name: from, type: built },
      { name: to, type: handedOut },
    ];
    const body = properties.map((property) => copyInto(variable(to), variable(from), property, owner));
    addMethod(builder, FILL_OWN_FIELDS, { flags: Flag.private | Flag.static, typeParameters, parameters }, body);
  }
  if (node.flags & Flag.abstract) return;

  const concrete = named(`${name}Impl`, built.args);
  const flags = Flag.private | Flag.static | Flag.final;
  const implementation = memberClass(owner, concrete.name, {
    flags,
    typeParameters,
    superclass: builderOf(built, concrete),
  });
  addMethod(implementation, "self", { flags: Flag.protected, result: concrete }, [returning(instance)]);
  addMethod(implementation, buildMethodName(annotation), { result: built }, [
    returning(construct(built, [instance], node.name)),
  ]);
  const created = construct(concrete, [], node.name);
  addBuilderMethod(owner, annotation, { flags: Flag.public | Flag.static, typeParameters, result: handedOut }, created);
  if (copies) addMethod(owner, "toBuilder", { result: handedOut }, [returning(call(created, FILL, instance))]);
}

function addConstructor(owner: Target, properties: BuilderProperty[], builderType: TypeRef): void {
  const { node } = owner;
  const takesBuilder = (member: Member): boolean =>
    member.kind === "constructor" &&
    member.parameters.map(({ type }) => writtenName(type)).join() === writtenName(builderType);
  if (node.members.some(takesBuilder)) return;
  const name = nameAt("$builder", node.name);
  const builder = variable(name);
  const body = properties.flatMap(({ source, kind, takeFrom }): Statement[] => {
    const { prepare, value } = takeFrom(builder);
    // Lombok checks the field that it has just stored, unless a local collection hides it.
    return [
      ...prepare,
      store(source.name, value),
      ...nullCheck(owner, source, kind === "singular" ? value : ownField(source.name)),
    ];
  });
  const { start, end } = name;
  if (node.superclass)
    body.unshift(evaluate({ kind: "constructorCall", keyword: "super", args: [builder], start, end }));
  node.members.push(constructor(node, [{ name, type: builderType }], body, Flag.protected));
}
