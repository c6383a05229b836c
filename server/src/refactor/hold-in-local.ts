/** Writes `final T f = this.f;` at the start of a method. The local hides the field, so plain `f` needs no change. */
import type { HoldInLocal } from "../advice/rule";
import type { Edit, Fix } from "../protocol/findings";
import type { Position } from "../protocol/report";
import {
  type ClassNode,
  type Expression,
  type FieldNode,
  isClassNode,
  isMethodNode,
  type MethodNode,
  type Name,
  type Range,
} from "../syntax/ast";
import { Flag } from "../syntax/flags";
import type { ParsedFile } from "../syntax/parse";
import { typeTextIn } from "../syntax/type-text";
import { nodesAt, partsOf } from "./tree";

export function holdInLocal(
  { unit, lines }: ParsedFile,
  at: Position,
  { field: name, reads }: HoldInLocal,
): Fix | undefined {
  const around = nodesAt(unit, lines.offset(at));
  const owner = around.findLast((node): node is ClassNode => "members" in node)!;
  const method = around.findLast((node): node is MethodNode => node.kind === "method");
  const field = owner.members.find((each): each is FieldNode => each.kind === "field" && each.name.text === name);
  if (!method?.body || !owner.members.includes(method) || !field || !(field.flags & Flag.final)) return undefined;
  if (leaksBeforeSetting(owner, field)) return undefined;

  // Any other use of the name, such as a local or a read in a nested class, could change its meaning.
  const offsets = new Set(reads.map((read) => lines.offset(read)));
  const qualified: Range[] = [];
  for (const part of partsOf([method.parameters, method.body])) {
    const named = part as Partial<{ kind: string; name: Name; target: Expression }>;
    if (named.name?.text !== name || named.kind === "call" || named.kind === "methodReference") continue;
    if (named.kind !== "select" && !offsets.has(named.name.start)) return undefined;
    if (named.target?.kind === "this" && offsets.has(named.name.start)) qualified.push(part as Range);
  }
  const type = typeTextIn(method, field.type);
  if (!type) return undefined;

  const edit = (range: Range, text: string): Edit => ({ ...lines.region(range), text });
  const opened = method.body.start + 1;
  // The declaration takes the line break and the indentation that follow the brace.
  const spacing = /^\s*?((\r\n|\r|\n)[ \t]*)(?=\S)/.exec(lines.text.slice(opened, method.body.end))?.[1] ?? " ";
  return {
    title: `Hold ${name} in a local variable`,
    edits: [
      edit({ start: opened, end: opened }, `${spacing}final ${type} ${name} = this.${name};`),
      ...qualified.sort((a, b) => a.start - b.start).map((range) => edit(range, name)),
    ],
  };
}

/** Whether the object, or a function that holds it, may be stored somewhere before the field is set. */
function leaksBeforeSetting(owner: ClassNode, field: FieldNode): boolean {
  const building = owner.members.filter(
    (member) => !(member.flags & Flag.static) && !isClassNode(member) && member.kind !== "method",
  );
  return building.some((member) => {
    const isConstructor = isMethodNode(member);
    if (field.initializer && (isConstructor || member.start > field.start)) return false;
    const parts = partsOf(member) as Expression[];
    const sets = parts.filter(
      (part) => part.kind === "assign" && "name" in part.target && part.target.name.text === field.name.text,
    );
    const end = isConstructor && sets.length > 0 ? Math.max(...sets.map((each) => each.end)) : member.end;
    const selected = new Set(parts.map((part) => part.kind === "select" && part.target));
    return parts.some(
      (part) => ["this", "lambda", "methodReference"].includes(part.kind) && part.start < end && !selected.has(part),
    );
  });
}
