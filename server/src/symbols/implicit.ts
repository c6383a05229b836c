/** Spells out what Java leaves implicit: modifiers, default constructors, and the members of records and enums. */
import { isClassNode, isMethodNode, type ClassNode, type Member, type MethodNode } from "../syntax/ast";
import { Flag } from "../syntax/flags";
import { writtenName, type TypeRef } from "../syntax/type-ref";
import { constructor, field, method, ownField, ownType, returning, store } from "./build-ast";
import { addLombokMembers } from "./lombok/members";
import type { LombokContext } from "./lombok/target";

/** Leaves its argument as it is, since a later parse may reuse it. */
export function withImplicitMembers(written: ClassNode, context: LombokContext): ClassNode {
  const node = { ...written, members: written.members.map((member) => withImplicitFlags(member, written)) };
  if (node.kind !== "class") node.flags |= Flag.static;
  if (node.kind === "enum") completeEnum(node);
  if (node.kind === "record") completeRecord(node);
  addLombokMembers(node, context);
  if (node.kind !== "interface" && !node.members.some(({ kind }) => kind === "constructor")) {
    node.members.push(constructor(node, []));
  }
  const inside = { ...context, outerAnnotations: [...node.annotations, ...context.outerAnnotations] };
  node.members = node.members.map((member) => (isClassNode(member) ? withImplicitMembers(member, inside) : member));
  return node;
}

function withImplicitFlags(member: Member, owner: ClassNode): Member {
  if (owner.kind !== "interface") return member;
  let flags = member.flags | (member.flags & Flag.private ? 0 : Flag.public);
  if (member.kind === "field") flags |= Flag.static | Flag.final;
  if (isClassNode(member)) flags |= Flag.static;
  return { ...member, flags };
}

function completeEnum(node: ClassNode): void {
  const type = ownType(node);
  const flags = Flag.public | Flag.static;
  const name = { name: node.name, type: { kind: "binary", name: "java.lang.String" } } as const;
  node.superclass = { kind: "binary", name: "java.lang.Enum", args: [type] };
  node.members.push(
    method(node, "values", { flags, result: { kind: "array", element: type } }),
    method(node, "valueOf", { flags, parameters: [name], result: type }),
  );
}

function completeRecord(node: ClassNode): void {
  const { components } = node;
  const methods = node.members.filter(isMethodNode);
  const signature = (parameters: { type: TypeRef }[]): string => parameters.map(({ type }) => writtenName(type)).join();
  const isCanonical = ({ kind, parameters }: MethodNode): boolean =>
    kind === "compactConstructor" || (kind === "constructor" && signature(parameters) === signature(components));
  const isWritten = (name: string): boolean =>
    methods.some((other) => other.name.text === name && other.parameters.length === 0);

  node.superclass = { kind: "binary", name: "java.lang.Record" };
  node.members = [
    ...components.map(({ name, type, annotations = [] }) => ({
      ...field(name, type, Flag.private | Flag.final),
      annotations,
    })),
    ...node.members.map((member) => (member.kind === "compactConstructor" ? expandCompact(member, node) : member)),
    ...(methods.some(isCanonical) ? [] : [constructor(node, components)]),
    ...components
      .filter(({ name }) => !isWritten(name.text))
      .map(({ name, type }) =>
        method(node, name.text, { flags: Flag.public, result: type }, [returning(ownField(name))]),
      ),
  ];
}

function expandCompact(compact: MethodNode, { components }: ClassNode): MethodNode {
  const stores = components.map(({ name }) => store(name));
  const body = compact.body && { ...compact.body, statements: [...compact.body.statements, ...stores] };
  return { ...compact, kind: "constructor", parameters: components, body };
}
