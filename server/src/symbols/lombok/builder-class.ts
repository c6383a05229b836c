/** What the builder classes of `@Builder` and `@SuperBuilder` share. */
import type { Annotation, Expression } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import { field, method, ownField, returning, type MethodShape } from "../build-ast";
import { option } from "./annotations";
import type { BuilderProperty } from "./builder-properties";
import { addToString } from "./object-methods";
import { addMethod, fieldsOf, type Target } from "./target";

/** Adds the fields, the setters, which return `chained`, and `toString`. */
export function fillBuilder(
  builder: Target,
  properties: BuilderProperty[],
  chained: Expression,
  result: TypeRef,
): void {
  const { node, isWritten } = builder;
  const declared = new Set(fieldsOf(node).map(({ name }) => name.text));
  for (const { kind, fields, setters } of properties) {
    for (const { name, type } of fields)
      if (!declared.has(name.text)) node.members.push(field(name, type, Flag.private));
    for (const { name, parameters, body } of setters) {
      if (isWritten(name, kind === "singular" ? parameters.length : undefined)) continue;
      node.members.push(method(node, name, { flags: Flag.public, parameters, result }, [...body, returning(chained)]));
    }
  }
  const shown = properties.flatMap(({ kind, fields }) => (kind === "default" ? fields.slice(1) : fields));
  addToString(
    builder,
    chained.kind === "call" && node.superclass !== undefined,
    shown.map(({ name }) => ownField(name)),
  );
}

/** `built` is the simple name of what it builds. */
export function builderClassName({ config }: Target, built: string, given?: string): string {
  return (given || config["builder.className"] || "*Builder").replaceAll("*", () => built);
}

export function buildMethodName(annotation: Annotation): string {
  return option(annotation, "buildMethodName") ?? "build";
}

/** Adds `builder()`, unless an empty name turns it off. */
export function addBuilderMethod(owner: Target, annotation: Annotation, shape: MethodShape, created: Expression): void {
  const name = option(annotation, "builderMethodName") ?? "builder";
  if (name && !owner.isWritten(name)) addMethod(owner, name, shape, [returning(created)]);
}
