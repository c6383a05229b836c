/** Writes `volatile` on some fields. A declaration of several is split where only some of them need it. */
import type { AddVolatile } from "../advice/rule";
import type { Edit, Fix } from "../protocol/findings";
import { listed } from "../present/wording";
import type { ClassNode, FieldNode } from "../syntax/ast";
import type { ParsedFile } from "../syntax/parse";
import { tokenize } from "../syntax/tokenize";
import { firstOfType } from "./field-code";
import { nodesAt } from "./tree";

export function addVolatile(parsed: ParsedFile, { names }: AddVolatile): Fix | undefined {
  const wanted: FieldNode[] = [];
  const declarations = new Map<number, FieldNode[]>();
  for (const offset of names.map((name) => parsed.lines.offset(name))) {
    const owner = nodesAt(parsed.unit, offset).findLast((node): node is ClassNode => "members" in node);
    const fields = owner?.members.filter((member) => member.kind === "field") ?? [];
    const field = fields.find(({ name }) => name.start === offset);
    if (!field) return undefined;
    wanted.push(field);
    declarations.set(
      field.start,
      fields.filter(({ start }) => start === field.start),
    );
  }
  return {
    title: `Make ${listed(wanted.map(({ name }) => name.text))} volatile`,
    edits: [...declarations].sort(([a], [b]) => a - b).flatMap(([, fields]) => rewrite(parsed, fields, wanted)),
  };
}

function rewrite({ lines }: ParsedFile, fields: FieldNode[], wanted: FieldNode[]): Edit[] {
  const [{ start, end, name: firstName }] = fields;
  const text = lines.text.slice(start, end);
  const { tokens } = tokenize(text);
  const typeAt = firstOfType(tokens).start;
  const [modifiers, type] = [text.slice(0, typeAt), text.slice(typeAt, firstName.start - start)];
  const edit = (from: number, to: number, written: string): Edit => ({
    ...lines.region({ start: start + from, end: start + to }),
    text: written,
  });
  return fields.flatMap((field, index) => {
    const isWanted = wanted.includes(field);
    const added = isWanted ? "volatile " : "";
    if (index === 0) return isWanted ? edit(typeAt, typeAt, added) : [];
    if (isWanted === wanted.includes(fields[index - 1])) return [];
    const comma = tokens.findLast((token) => token.start < field.name.start - start)!;
    const hasSpace = comma.end < field.name.start - start;
    return edit(comma.start, comma.end, `; ${modifiers}${added}${hasSpace ? type.trimEnd() : type}`);
  });
}
