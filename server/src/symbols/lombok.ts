/** The members that Lombok's annotations generate, as projectlombok.org/features describes them. */
import {
  isMethodNode,
  type Annotation,
  type ClassNode,
  type FieldNode,
  type Import,
  type MethodNode,
} from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { VOID, type TypeRef } from "../syntax/type-ref";
import { constructor, field, method, nameAt, ownField, ownType, returning, self, store, variable } from "./build-ast";
import { addBuilder } from "./lombok-builder";

/** Finds a Lombok annotation on a declaration. */
export type FindAnnotation = (on: { annotations: Annotation[] }, name: string) => Annotation | undefined;

const LOGGERS = Object.entries({
  Slf4j: "org.slf4j.Logger",
  XSlf4j: "org.slf4j.ext.XLogger",
  Log: "java.util.logging.Logger",
  Log4j: "org.apache.log4j.Logger",
  Log4j2: "org.apache.logging.log4j.Logger",
  CommonsLog: "org.apache.commons.logging.Log",
  JBossLog: "org.jboss.logging.Logger",
  Flogger: "com.google.common.flogger.FluentLogger",
});

function annotationFinder(imports: Import[]): FindAnnotation {
  const isImported = (name: string): boolean => {
    const single = imports.find((entry) => !entry.onDemand && entry.name.endsWith(`.${name}`));
    return single
      ? single.name.startsWith("lombok.")
      : imports.some((entry) => entry.onDemand && /^lombok\b/.test(entry.name));
  };
  return (on, name) =>
    on.annotations.find((annotation) =>
      annotation.name === name
        ? isImported(name.split(".")[0])
        : annotation.name.startsWith("lombok.") && annotation.name.endsWith(`.${name}`),
    );
}

export function option(annotation: Annotation | undefined, name: string): string | undefined {
  return annotation && new RegExp(`(?:^|,)${name}="?([^",]*)`).exec(annotation.arguments)?.[1];
}

export function instanceFields(node: ClassNode): FieldNode[] {
  return node.members.filter((member): member is FieldNode => member.kind === "field" && !(member.flags & Flag.static));
}

/** Lombok generates no method whose name and number of parameters are taken. */
export function addUnlessWritten(node: ClassNode, added: MethodNode): void {
  const isTaken = node.members.some(
    (member) =>
      isMethodNode(member) &&
      member.name.text.toLowerCase() === added.name.text.toLowerCase() &&
      member.parameters.length === added.parameters.length,
  );
  if (!isTaken) node.members.push(added);
}

/** Adds to `node.members`, and replaces the members that Lombok changes. */
export function addLombokMembers(node: ClassNode, imports: Import[]): void {
  if (node.annotations.length === 0 && node.members.every(({ annotations }) => annotations.length === 0)) return;
  const find = annotationFinder(imports);
  applyModifiers(node, find);
  for (const member of [...node.members]) if (member.kind === "field") addAccessors(node, member, find);
  addConstructors(node, find);
  addBuilder(node, find);
  for (const [annotation, name] of LOGGERS) {
    if (!find(node, annotation)) continue;
    node.members.push(
      field(nameAt("log", node.name), { kind: "binary", name }, Flag.private | Flag.static | Flag.final),
    );
  }
}

function applyModifiers(node: ClassNode, find: FindAnnotation): void {
  const makeFinal = find(node, "Value") ?? option(find(node, "FieldDefaults"), "makeFinal") === "true";
  const makeStatic = find(node, "UtilityClass");
  node.members = node.members.map((member) => {
    if (makeStatic && member.kind !== "initializer") return { ...member, flags: member.flags | Flag.static };
    if (member.kind !== "field" || member.flags & Flag.static) return member;
    const flags = member.flags | (makeFinal && !find(member, "NonFinal") ? Flag.final : 0);
    // The default moves into the builder, so the field is no constant and constructors don't run it.
    const isDefault = find(member, "Builder.Default") ?? find(member, "Default");
    return isDefault ? { ...member, flags, initializer: undefined, constantSource: undefined } : { ...member, flags };
  });
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function addAccessors(node: ClassNode, target: FieldNode, find: FindAnnotation): void {
  const { name, type } = target;
  const isStatic = (target.flags & Flag.static) !== 0;
  const wanted = (own: string, ...bundles: string[]): boolean => {
    const onClass = isStatic ? undefined : [own, ...bundles].map((each) => find(node, each)).find(Boolean);
    const annotation = find(target, own) ?? onClass;
    return annotation !== undefined && !/\bNONE\b/.test(annotation.arguments);
  };
  const style = (key: string): string | undefined =>
    option(find(target, "Accessors"), key) ?? option(find(node, "Accessors"), key);
  const fluent = style("fluent") === "true";
  const chain = (style("chain") ?? String(fluent)) === "true" && !isStatic;
  const isBoolean = type.kind === "primitive" && type.name === "boolean";
  const property = capitalized(isBoolean ? name.text.replace(/^is(?=\P{Ll})/u, "") : name.text);
  const flags = Flag.public | (target.flags & Flag.static);
  const add = (methodName: string, result: TypeRef, takesValue: boolean, body?: Parameters<typeof method>[3]): void =>
    addUnlessWritten(node, method(node, methodName, { flags, result, parameters: takesValue ? [target] : [] }, body));

  if (wanted("Getter", "Data", "Value")) {
    const read = returning(isStatic ? variable(name) : ownField(name));
    add(fluent ? name.text : `${isBoolean ? "is" : "get"}${property}`, type, false, [read]);
  }
  if (wanted("Setter", "Data") && !(target.flags & Flag.final)) {
    const body = isStatic ? [] : [store(name), ...(chain ? [returning(self(name))] : [])];
    add(fluent ? name.text : `set${property}`, chain ? ownType(node) : VOID, true, body);
  }
  if (wanted("With")) add(`with${property}`, ownType(node), true);
}

/** The fields that an all-arguments constructor takes. */
export function settableFields(node: ClassNode): FieldNode[] {
  return instanceFields(node).filter((each) => !(each.flags & Flag.final && each.hasInitializer && !isDefaulted(each)));
}

export function isDefaulted({ annotations }: Pick<FieldNode, "annotations">): boolean {
  return annotations.some(({ name }) => /(^|\.)Default$/.test(name));
}

function addConstructors(node: ClassNode, find: FindAnnotation): void {
  if (node.kind === "record" || node.kind === "interface") return;
  const all = settableFields(node);
  const required = all.filter((each) => !each.hasInitializer && (each.flags & Flag.final || find(each, "NonNull")));
  const hasConstructor = (): boolean => node.members.some(({ kind }) => kind === "constructor");
  const add = (annotation: Annotation | undefined, parameters: FieldNode[], factoryOption: string): void => {
    if (!annotation) return;
    node.members.push(constructor(node, parameters));
    const factory = option(annotation, factoryOption);
    const shape = {
      flags: Flag.public | Flag.static,
      typeParameters: node.typeParameters,
      parameters,
      result: ownType(node),
    };
    if (factory) node.members.push(method(node, factory, shape));
  };
  add(find(node, "NoArgsConstructor"), [], "staticName");
  add(find(node, "RequiredArgsConstructor"), required, "staticName");
  add(find(node, "AllArgsConstructor"), all, "staticName");
  if (hasConstructor() || find(node, "SuperBuilder")) return;
  add(find(node, "Value") ?? find(node, "Builder"), all, "staticConstructor");
  if (!hasConstructor()) add(find(node, "Data"), required, "staticConstructor");
}
