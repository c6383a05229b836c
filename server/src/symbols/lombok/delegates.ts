/** What `@Delegate` asks for. The methods themselves depend on other classes, so `resolve/` adds them. */
import { type ClassNode, isMethodNode, type Member } from "../../syntax/ast";
import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import { qualifiedType } from "../build-ast";
import type { Delegate } from "../declarations";
import { options } from "./annotations";
import type { Target } from "./target";

export interface DelegatingClass extends ClassNode {
  delegates?: Delegate[];
}

export function addDelegates({ node, find }: Target): void {
  const delegateOf = (member: Member): Delegate[] => {
    const annotation = find(member, "Delegate");
    if (!annotation || member.flags & Flag.static || (member.kind !== "field" && member.kind !== "method")) return [];
    const listed = (name: string): TypeRef[] =>
      (options(annotation, name) ?? []).map((literal) => qualifiedType(literal.replace(/\.class$/, "")));
    const types = listed("types");
    if (types.length === 0) types.push(member.kind === "field" ? member.type : member.result);
    return [{ kind: member.kind, name: member.name.text, types, excludes: listed("excludes") }];
  };
  // A generated getter takes over the annotation of its field.
  const onMethods = new Set(node.members.filter(isMethodNode).map((member) => find(member, "Delegate")));
  const delegates = node.members
    .filter((member) => member.kind !== "field" || !onMethods.has(find(member, "Delegate")))
    .flatMap(delegateOf);
  if (delegates.length > 0) (node as DelegatingClass).delegates = delegates;
}
