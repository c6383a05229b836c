/** A class that Lombok adds to, and what every generator asks of it. */
import {
  isClassNode,
  isMethodNode,
  type ClassNode,
  type Expression,
  type FieldNode,
  type Parameter,
  type Range,
  type Statement,
} from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { emptyClass } from "../../syntax/headers";
import type { NamedRef } from "../../syntax/type-ref";
import { construct, isNull, method, nameAt, named, variable, when, type MethodShape } from "../build-ast";
import type { Annotated, AnnotationFinder } from "./annotations";

export interface Target extends AnnotationFinder {
  node: ClassNode;
  /** Whether a method stops Lombok from generating its namesake. With no count, any parameters do. */
  isWritten: (name: string, parameterCount?: number) => boolean;
}

/** A field, a record component or a parameter. */
export type Property = Parameter & Annotated;

export function targetOf(node: ClassNode, finder: AnnotationFinder): Target {
  const key = (name: string, parameterCount?: number): string => `${name.toLowerCase()} ${parameterCount}`;
  const methods = node.members.filter(isMethodNode).filter((each) => !finder.find(each, "Tolerate"));
  const keys = new Set(methods.flatMap(({ name, parameters }) => [key(name.text), key(name.text, parameters.length)]));
  return { ...finder, node, isWritten: (name, parameterCount) => keys.has(key(name, parameterCount)) };
}

/** Adds a method, public unless its shape says otherwise, if none like it is written. */
export function addMethod({ node, isWritten }: Target, name: string, shape: MethodShape, body?: Statement[]): void {
  if (isWritten(name, shape.parameters?.length ?? 0)) return;
  node.members.push(method(node, name, { flags: Flag.public, ...shape }, body));
}

/** A new member class, or a copy of the written one of that name, which Lombok fills in. */
export function memberClass(owner: Target, name: string, shape: Partial<ClassNode>): Target {
  const { members, start, end } = owner.node;
  const written = members.filter(isClassNode).find((member) => member.name.text === name);
  const empty = emptyClass("class", nameAt(name, owner.node.name), { flags: 0, annotations: [], start });
  const node: ClassNode = written
    ? { ...written, members: [...written.members] }
    : { ...empty, ...shape, end, generated: true };
  members[written ? members.indexOf(written) : members.length] = node;
  return targetOf(node, owner);
}

/** What an annotation on the class applies to. */
export function isOrdinaryField({ flags, name }: FieldNode): boolean {
  return !(flags & Flag.static) && !name.text.startsWith("$");
}

export function fieldsOf({ members }: ClassNode): FieldNode[] {
  return members.filter((member) => member.kind === "field");
}

/** The fields that an all-arguments constructor takes. */
export function settableFields(node: ClassNode): FieldNode[] {
  return fieldsOf(node).filter((each) => isOrdinaryField(each) && !(each.flags & Flag.final && each.hasInitializer));
}

/** Stands for an object that library code makes, since no field is accessed on the way. */
export function libraryObject(at: Range): Expression {
  return construct(javaLang("Object"), [], at);
}

function javaLang(name: string): NamedRef {
  return named(name, [], named("lang", [], named("java")));
}

export function throwIfNull(value: Expression): Statement {
  const exception = construct(javaLang("NullPointerException"), [], value);
  return when(isNull(value), { kind: "throw", value: exception, start: value.start, end: value.end });
}

export function nullCheck({ isNonNull }: Target, property: Property, value = variable(property.name)): Statement[] {
  return isNonNull(property) && property.type.kind !== "primitive" ? [throwIfNull(value)] : [];
}
