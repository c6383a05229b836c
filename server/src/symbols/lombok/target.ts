/** A class that Lombok adds to, and what every generator asks of it. */
import {
  isClassNode,
  isMethodNode,
  type Annotation,
  type ClassNode,
  type Expression,
  type FieldNode,
  type Import,
  type Parameter,
  type Range,
  type Statement,
} from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import { emptyClass } from "../../syntax/headers";
import { writtenName } from "../../syntax/type-ref";
import {
  construct,
  evaluate,
  isNull,
  method,
  nameAt,
  not,
  qualifiedType,
  variable,
  when,
  type MethodShape,
} from "../build-ast";
import type { Annotated, AnnotationFinder } from "./annotations";
import type { LombokConfig } from "./config";

/** What Lombok knows of a class besides its text. */
export interface LombokContext {
  imports: Import[];
  config: LombokConfig;
  /** Those of the classes around it, innermost first. */
  outerAnnotations: Annotation[];
}

export interface Target extends AnnotationFinder, LombokContext {
  node: ClassNode;
  /** Whether a method stops Lombok from generating its namesake. With no count, any parameters do. */
  isWritten: (name: string, parameterCount?: number) => boolean;
}

/** A field, a record component or a parameter. */
export type Property = Parameter & Annotated;

export function targetOf(node: ClassNode, context: AnnotationFinder & LombokContext): Target {
  const key = (name: string, parameterCount?: number): string => `${name.toLowerCase()} ${parameterCount}`;
  const methods = node.members.filter(isMethodNode).filter((each) => !context.find(each, "Tolerate"));
  const keys = new Set(methods.flatMap(({ name, parameters }) => [key(name.text), key(name.text, parameters.length)]));
  return { ...context, node, isWritten: (name, parameterCount) => keys.has(key(name, parameterCount)) };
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

export function extendsObject({ superclass }: ClassNode): boolean {
  return superclass === undefined || writtenName(superclass) === "Object";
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
  return construct(qualifiedType("java.lang.Object"), [], at);
}

export function rejectNull({ config }: Target, value: Expression): Statement {
  const { start, end } = value;
  const style = config["nonNull.exceptionType"];
  // With these the test is in a library's method.
  if (style === "jdk" || style === "guava") return evaluate(value);
  if (style === "assertion") return { kind: "assert", condition: not(isNull(value)), start, end };
  const name = style === "illegalargumentexception" ? "IllegalArgumentException" : "NullPointerException";
  return when(isNull(value), {
    kind: "throw",
    value: construct(qualifiedType(`java.lang.${name}`), [], value),
    start,
    end,
  });
}

export function nullCheck(target: Target, property: Property, value = variable(property.name)): Statement[] {
  return target.isNonNull(property) && property.type.kind !== "primitive" ? [rejectNull(target, value)] : [];
}
