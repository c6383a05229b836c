/** The signatures that `@Builder` and `@SuperBuilder` generate, so that types flow through `builder()…build()`. */
import { isClassNode, isMethodNode, type Annotation, type ClassNode, type Parameter } from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { emptyClass } from "../syntax/headers";
import { writtenName, type NamedRef, type TypeParameter, type TypeRef } from "../syntax/type-ref";
import { field, method, nameAt, ownType, returning, self, store } from "./build-ast";
import { addUnlessWritten, capitalized, isDefaulted, option, settableFields, type FindAnnotation } from "./lombok";

type Property = Parameter & { annotations?: Annotation[] };

interface BuilderPlan {
  annotation: Annotation;
  properties: Property[];
  built: TypeRef;
  typeParameters: TypeParameter[];
}

const named = (name: string, args?: TypeRef[]): NamedRef => ({ kind: "named", name, args });

export function addBuilder(node: ClassNode, find: FindAnnotation): void {
  const forClass = { properties: settableFields(node), built: ownType(node), typeParameters: node.typeParameters };
  const inheritable = find(node, "SuperBuilder");
  const onClass = inheritable ?? find(node, "Builder");
  if (onClass) generate(node, { ...forClass, annotation: onClass }, inheritable !== undefined, find);
  for (const member of node.members.filter(isMethodNode)) {
    const annotation = find(member, "Builder");
    if (!annotation) continue;
    const forMethod = member.kind === "method" && { built: member.result, typeParameters: member.typeParameters };
    generate(node, { ...forClass, ...forMethod, annotation, properties: member.parameters }, false, find);
  }
}

function generate(node: ClassNode, plan: BuilderPlan, inheritable: boolean, find: FindAnnotation): void {
  const { annotation, built, typeParameters } = plan;
  const name = option(annotation, "builderClassName") ?? `${capitalized(writtenName(built))}Builder`;
  const builder = builderClass(node, name, typeParameters);
  const ownArguments = typeParameters.map((parameter) => named(parameter.name));
  let handedOut: TypeRef = ownType(builder);
  let chained: TypeRef = handedOut;
  if (inheritable) {
    // As Lombok declares it: `FooBuilder<C extends Foo, B extends FooBuilder<C, B>> extends BaseBuilder<C, B>`.
    const pair = [named("C"), (chained = named("B"))];
    const selfBound = named(name, [...ownArguments, ...pair]);
    builder.typeParameters = [...typeParameters, { name: "C", bounds: [built] }, { name: "B", bounds: [selfBound] }];
    handedOut = named(name, [...ownArguments, { kind: "wildcard" }, { kind: "wildcard" }]);
    if (node.superclass?.kind === "named") {
      const { args = [], ...base } = node.superclass;
      builder.superclass = { ...named(`${base.name}Builder`, [...args, ...pair]), qualifier: base };
    }
  }
  const prefix = option(annotation, "setterPrefix");
  for (const property of plan.properties) addProperty(builder, property, chained, prefix, find);
  const result = inheritable ? named("C") : built;
  addUnlessWritten(
    builder,
    method(builder, option(annotation, "buildMethodName") ?? "build", { flags: Flag.public, result }),
  );
  const factory = { flags: Flag.public | Flag.static, typeParameters, result: handedOut };
  addUnlessWritten(node, method(node, option(annotation, "builderMethodName") ?? "builder", factory));
  if (option(annotation, "toBuilder") === "true") {
    addUnlessWritten(node, method(node, "toBuilder", { flags: Flag.public, result: handedOut }));
  }
}

/** Lombok fills in a builder class that is partly written. */
function builderClass(node: ClassNode, name: string, typeParameters: TypeParameter[]): ClassNode {
  const index = node.members.findIndex((member) => isClassNode(member) && member.name.text === name);
  if (index >= 0) {
    const written = node.members[index] as ClassNode;
    return (node.members[index] = { ...written, members: [...written.members] });
  }
  const modifiers = { flags: Flag.public | Flag.static, annotations: [], start: node.start };
  const builder = emptyClass("class", nameAt(name, node.name), modifiers);
  node.members.push(Object.assign(builder, { typeParameters, end: node.end, generated: true }));
  return builder;
}

function addProperty(
  builder: ClassNode,
  property: Property,
  result: TypeRef,
  prefix: string | undefined,
  find: FindAnnotation,
): void {
  const { name, type, annotations = [] } = property;
  const add = (text: string, parameters: Parameter[], body?: Parameters<typeof method>[3]): void => {
    const added = method(
      builder,
      prefix ? prefix + capitalized(text) : text,
      { flags: Flag.public, parameters, result },
      body,
    );
    addUnlessWritten(builder, added);
  };
  const addField = (text: string, fieldType: TypeRef): void => {
    const isWritten = builder.members.some((member) => member.kind === "field" && member.name.text === text);
    if (!isWritten) builder.members.push(field(nameAt(text, name), fieldType, Flag.private));
  };
  const singular = find({ annotations }, "Singular");
  if (singular) {
    const elements = (type.kind === "named" && type.args) || [];
    addField(name.text, type);
    add(name.text, [property]);
    add(
      /"(.*?)"/.exec(singular.arguments)?.[1] ?? singularOf(name.text),
      elements.map((element) => ({ name, type: element })),
    );
    addUnlessWritten(builder, method(builder, `clear${capitalized(name.text)}`, { flags: Flag.public, result }));
  } else if (isDefaulted({ annotations })) {
    const [value, isSet] = [nameAt(`${name.text}$value`, name), nameAt(`${name.text}$set`, name)];
    addField(isSet.text, { kind: "primitive", name: "boolean" });
    addField(value.text, type);
    const yes = { kind: "literal", type: "boolean", value: true, start: name.start, end: name.end } as const;
    add(name.text, [{ name: value, type }], [store(value), store(isSet, yes), returning(self(name))]);
  } else {
    addField(name.text, type);
    add(name.text, [property], [store(name), returning(self(name))]);
  }
}

function singularOf(plural: string): string {
  return plural.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$|(?<=[cC]hild)ren$/, "");
}
