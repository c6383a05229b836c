/** The constructors and static factories of `@…ArgsConstructor`, `@Data`, `@Value` and `@Builder`. */
import type { Annotation, Expression, FieldNode } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import {
  call,
  construct,
  constructor,
  literal,
  method,
  nameAt,
  ownType,
  returning,
  store,
  variable,
} from "../build-ast";
import { accessLevel, isOn, option } from "./annotations";
import { propertyName } from "./names";
import { addMethod, extendsObject, nullCheck, settableFields, type Property, type Target } from "./target";

const EXTRA_CONSTRUCTOR: Annotation = { name: "NoArgsConstructor", arguments: "access=PRIVATE,force=true" };

export function hasDefault({ node, find }: Target, property: Property): boolean {
  return Boolean(find(property, "Builder.Default") && find(node, "Builder", "SuperBuilder"));
}

function defaultMethodName(target: Target, property: Property): string {
  return `$default$${propertyName(target, property)}`;
}

export function defaultOf(target: Target, property: Property): Expression {
  return call(variable(nameAt(target.node.name.text, property.name)), defaultMethodName(target, property));
}

/** A `@Builder.Default` initialiser moves to a method, so the field is no constant and written constructors skip it. */
export function moveDefaults(target: Target): void {
  const { node } = target;
  for (const [index, member] of [...node.members].entries()) {
    if (member.kind !== "field" || !hasDefault(target, member)) continue;
    const { initializer } = member;
    node.members[index] = { ...member, hasInitializer: false, initializer: undefined, constantSource: undefined };
    const shape = { flags: Flag.private | Flag.static, typeParameters: node.typeParameters, result: member.type };
    addMethod(target, defaultMethodName(target, member), shape, initializer && [returning(initializer)]);
  }
}

export function addConstructors(target: Target): void {
  const { node, find, isNonNull } = target;
  if (node.kind === "record" || node.kind === "interface") return;
  const all = settableFields(node);
  const required = all.filter((each) => !each.hasInitializer && (each.flags & Flag.final || isNonNull(each)));
  const add = (name: string, fields: FieldNode[]): boolean => {
    const annotation = find(node, name);
    if (annotation) addConstructor(target, annotation, fields);
    return annotation !== undefined;
  };
  const asked = [
    add("NoArgsConstructor", []),
    add("RequiredArgsConstructor", required),
    add("AllArgsConstructor", all),
  ];
  const isWritten = node.members.some((each) => each.kind === "constructor" && !find(each, "Tolerate"));
  if (!asked.includes(true) && !isWritten && !add("Builder", all) && !add("Value", all)) add("Data", required);

  const wantsExtra =
    target.config["noArgsConstructor.extraPrivate"] && find(node, "Data", "Value") && extendsObject(node);
  const isSettled =
    find(node, "NoArgsConstructor") ??
    node.members.some((each) => each.kind === "constructor" && each.parameters.length === 0);
  if (wantsExtra && !isSettled) addConstructor(target, EXTRA_CONSTRUCTOR, []);
}

function addConstructor(target: Target, annotation: Annotation, fields: FieldNode[]): void {
  const { node } = target;
  const level = accessLevel(annotation, "access");
  if (level === undefined) return;
  const given = new Set(fields);
  const others = settableFields(node).filter((each) => !given.has(each));
  const zeroed = others.filter(
    (each) => isOn(annotation, "force") && each.flags & Flag.final && !hasDefault(target, each),
  );
  const parameters = fields.map(({ name, type }) => ({ name, type }));
  const checks = fields.flatMap((each) => nullCheck(target, each));
  const body = [
    ...checks,
    ...fields.map(({ name }) => store(name)),
    ...zeroed.map(({ name }) => store(name, literal(null, name))),
    ...others.filter((each) => hasDefault(target, each)).map((each) => store(each.name, defaultOf(target, each))),
  ];
  const factory = option(annotation, "staticName") ?? option(annotation, "staticConstructor");
  node.members.push(constructor(node, parameters, body, factory ? Flag.private : level));
  if (!factory) return;
  const result = ownType(node);
  const created = construct(
    result,
    fields.map(({ name }) => variable(name)),
    node.name,
  );
  const shape = { flags: level | Flag.static, typeParameters: node.typeParameters, parameters, result };
  node.members.push(method(node, factory, shape, [...checks, returning(created)]));
}
