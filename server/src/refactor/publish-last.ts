/** Turns `f = new T(); f.fill();` into `T newF = new T(); newF.fill(); f = newF;`, and makes `f` volatile. */
import { capitalized } from "../present/wording";
import type { EarlyStore, PublishLast } from "../advice/rule";
import type { Edit, Fix } from "../protocol/findings";
import { comparePositions } from "../protocol/positions";
import type { Span } from "../protocol/report";
import type { Block, ClassNode, Expression, FieldNode, MethodNode, Name, Range, Statement } from "../syntax/ast";
import type { ParsedFile } from "../syntax/parse";
import { tokenize } from "../syntax/tokenize";
import { addVolatile } from "./add-volatile";
import { type Node, nodesAt, partsOf } from "./tree";
import { typeTextIn } from "../syntax/type-text";

/** Each of these could skip the store, keep a read of the field for later, or change the meaning of a name. */
const UNSAFE = new Set(
  "return break continue yield throw assert try synchronized lambda methodReference class localClass".split(" "),
);

type Assignment = Expression & { kind: "assign" };

export function publishLast(parsed: ParsedFile, { name, isVolatile, stores }: PublishLast): Fix | undefined {
  const offset = parsed.lines.offset(name);
  const owner = nodesAt(parsed.unit, offset).findLast((node): node is ClassNode => "members" in node);
  const field = owner?.members.find((each): each is FieldNode => each.kind === "field" && each.name.start === offset);
  if (!field) return undefined;
  const parts = stores.map((store) => moveStore(parsed, owner!, field, store));
  if (!isVolatile) parts.push(addVolatile(parsed, { kind: "add-volatile", names: [name] })?.edits);
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    title: `Assign ${field.name.text} last${isVolatile ? "" : ", and make it volatile"}`,
    edits: parts.flat().sort(comparePositions),
  };
}

function moveStore(parsed: ParsedFile, owner: ClassNode, field: FieldNode, store: EarlyStore): Edit[] | undefined {
  const { unit, lines } = parsed;
  const isIn = ({ start, end }: Range, span: Span): boolean => start <= lines.offset(span) && lines.offset(span) < end;
  const textOf = ({ start, end }: Range): string => lines.text.slice(start, end);
  const edit = (start: number, end: number, text: string): Edit => ({ ...lines.region({ start, end }), text });

  const around = nodesAt(unit, lines.offset(store.write));
  const method = around.findLast((node): node is MethodNode => node.kind === "method");
  const block = around.findLast((node): node is Block => node.kind === "block");
  const statements = block?.statements ?? [];
  // A statement's range stops short of its semicolon.
  const endOf = (statement: Statement): number => {
    const next = statements.at(statements.indexOf(statement) + 1)?.start ?? block!.end;
    const { tokens } = tokenize(textOf({ start: statement.end, end: next }));
    return statement.end + (tokens.find(({ kind }) => kind === ";")?.end ?? 0);
  };
  const first = statements.find((each) => isIn(each, store.write));
  if (!method || !owner.members.includes(method) || first?.kind !== "expression") return undefined;
  if (first.value.kind !== "assign" || !isIn(first.value.target, store.write)) return undefined;
  const { target, value } = first.value;
  if (textOf({ start: target.end, end: value.start }).trim() !== "=") return undefined;
  const last = statements.findLast((each) => store.changes.some((change) => isIn(each, change))) ?? first;
  const whole = { start: first.start, end: endOf(last) };
  const run = statements.slice(statements.indexOf(first) + 1, statements.indexOf(last) + 1);
  if (run.length === 0 || !isPlainName(target) || !store.changes.every((change) => isIn(whole, change)))
    return undefined;
  if (store.obstacles.some((obstacle) => isIn(whole, obstacle))) return undefined;

  const parts = partsOf(run) as Partial<Node & { name: Name }>[];
  if (parts.some(({ kind }) => UNSAFE.has(kind!))) return undefined;
  const mentions = parts.filter(({ kind, name }) => kind !== "call" && name?.text === field.name.text);
  const isRead = ({ name }: (typeof parts)[number]): boolean => store.reads.some((read) => isIn(name!, read));
  if (!mentions.every((each) => isRead(each) && isPlainName(each as Expression))) return undefined;

  // The moved store takes the line break and the indentation that the statements have between them.
  const gap = textOf({ start: endOf(first), end: run[0].start });
  const spacing = /(\r\n|\r|\n)[ \t]*$/.exec(gap)?.[0] ?? " ";
  const lineEnd = spacing === " " ? "" : (/^[ \t]*\/\/.*/.exec(lines.text.slice(whole.end))?.[0] ?? "");
  const after = whole.end + lineEnd.length;
  const storeOf = (local: string): Edit => edit(after, after, `${spacing}${textOf(target)} = ${local};`);

  const alias = value.kind === "assign" ? value.target : value;
  if (alias.kind === "name") {
    const isAlias = (each: Expression): boolean => each.kind === "name" && each.name.text === alias.name.text;
    const isSet = (parts as Assignment[]).some((part) => part.kind === "assign" && isAlias(part.target));
    // The local may have another type than the field, so it can't stand in for it.
    if (isSet || mentions.length > 0) return undefined;
    if (alias !== value) return [edit(first.start, value.start, ""), storeOf(alias.name.text)];
    return [edit(first.start, run[0].start - gap.trimStart().length, ""), storeOf(alias.name.text)];
  }
  const type = typeTextIn(method, field.type);
  const hidesType = (partsOf(method) as Node[]).some(({ kind }) => kind === "localClass");
  if (!type || hidesType || (value.kind !== "new" && value.kind !== "newArray" && value.kind !== "call"))
    return undefined;
  const local = unusedName(field.name.text, lines.text, store.write.line);
  return [
    edit(target.start, target.end, `${type} ${local}`),
    ...(mentions as Range[]).map(({ start, end }) => edit(start, end, local)),
    storeOf(local),
  ];
}

/** `f`, `this.f` or `Owner.f`: it has no effects, and means the same a few statements on. */
function isPlainName(expression: Expression): boolean {
  if (expression.kind !== "select") return expression.kind === "name";
  const { target } = expression;
  return target.kind === "this" || (target.kind === "name" && /^\p{Lu}/u.test(target.name.text));
}

function unusedName(field: string, text: string, line: number): string {
  const words = new Set(text.split(/[^\p{L}\p{N}_$]+/u));
  const parts = (field === field.toUpperCase() ? field.toLowerCase() : field).split("_").filter(Boolean);
  let name = `new${parts.map(capitalized).join("")}`;
  while (words.has(name) || name === "new") name += line;
  return name;
}
