/** `@Builder` on a class, a record, a constructor or a method. */
import { isMethodNode, type Annotation, type Expression, type MethodNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { writtenName } from "../../syntax/type-ref";
import { call, construct, evaluate, local, nameAt, ownType, returning, self, variable } from "../build-ast";
import { isOn, option } from "./annotations";
import { addBuilderMethod, builderClassName, buildMethodName, fillBuilder } from "./builder-class";
import { builderProperty, copyInto } from "./builder-properties";
import { capitalized } from "./names";
import { addSuperBuilder } from "./super-builder";
import { addMethod, memberClass, settableFields, type Target } from "./target";

export function addBuilders(owner: Target): void {
  const { node, find } = owner;
  const [inheritable, plain] = [find(node, "SuperBuilder"), find(node, "Builder")];
  if (inheritable) addSuperBuilder(owner, inheritable);
  else if (plain) addBuilder(owner, plain);
  for (const member of node.members.filter(isMethodNode)) {
    const annotation = find(member, "Builder");
    if (annotation) addBuilder(owner, annotation, member);
  }
}

function addBuilder(owner: Target, annotation: Annotation, annotated?: MethodNode): void {
  const { node } = owner;
  const maker = annotated?.kind === "method" ? annotated : undefined;
  const built = maker?.result ?? ownType(node);
  const typeParameters = maker?.typeParameters ?? [...node.typeParameters, ...(annotated?.typeParameters ?? [])];
  const flags = Flag.public | (maker ? maker.flags & Flag.static : Flag.static);
  const name = builderClassName(owner, capitalized(writtenName(built)), option(annotation, "builderClassName"));
  const builder = memberClass(owner, name, { flags, typeParameters });
  const type = ownType({ ...builder.node, typeParameters });
  const sources = annotated?.parameters ?? (node.kind === "record" ? node.components : settableFields(node));
  const properties = sources.map((source) => builderProperty(owner, source, option(annotation, "setterPrefix")));
  const instance = self(node.name);
  fillBuilder(builder, properties, instance, ownType(builder.node));

  const taken = properties.map(({ takeFrom }) => takeFrom(instance));
  const args = taken.map(({ value }) => value);
  const qualifier = variable(node.name);
  const receiver: Expression = flags & Flag.static ? qualifier : { ...instance, kind: "this", qualifier };
  const made = maker ? call(receiver, maker.name.text, ...args) : construct(ownType(node), args, node.name);
  const finish = writtenName(built) === "void" ? evaluate(made) : returning(made);
  addMethod(builder, buildMethodName(annotation), { result: built }, [
    ...taken.flatMap(({ prepare }) => prepare),
    finish,
  ]);

  const created = construct(type, [], node.name);
  addBuilderMethod(owner, annotation, { flags, typeParameters, result: type }, created);
  if (!isOn(annotation, "toBuilder")) return;
  const collectionsLast = properties.toSorted((a, b) => Number(a.kind === "singular") - Number(b.kind === "singular"));
  const copy = nameAt("builder", node.name);
  addMethod(owner, "toBuilder", { result: type }, [
    local(copy, type, created),
    ...collectionsLast.map((property) => copyInto(variable(copy), instance, property, owner)),
    returning(variable(copy)),
  ]);
}
