/** Splits classes into members and reads each by itself, so that a broken member costs only itself. */
import { LimitExceeded, LIMITS } from "../protocol/limits";
import type { ClassNode, Expression, FieldNode, InitializerNode, Member, MethodNode, Range } from "./ast";
import { parseArguments, parseBlock, parseInitializer, type NestedClasses } from "./body";
import {
  classIndents,
  type ClassIndents,
  endOfBody,
  endOfBrokenMember,
  endOfInitializer,
  type MemberStart,
  memberStart,
  placeInClass,
} from "./boundaries";
import { Flag } from "./flags";
import { classKindAt, emptyClass, readClassHeader, readMethodHeader, readModifiers, type Modifiers } from "./headers";
import { expectType, readDimensions, withDimensions } from "./read-type";
import { Cursor, nameOf, rangeOf, SyntaxProblem, unexpected } from "./token";
import { leadingStart, type TokenStream } from "./token-stream";
import type { NamedRef, TypeRef } from "./type-ref";

export interface SourceProblem extends Range {
  kind: "syntax" | "hint" | "limit";
  message: string;
}

/** Lets an earlier parse stand in for a member. It sees the members of named classes, and not those inside bodies. */
export interface MemberHistory {
  /** Members that are known to start at an offset, because their text is unchanged. */
  unchangedAt(start: number, owner: string): Member[] | undefined;
  /** The members to use for some text, given what was just read from it. */
  settle(range: Range, read: Member[], broken: boolean, owner: string): Member[];
}

export interface MemberReader {
  stream: TokenStream;
  withBodies: boolean;
  problems: SourceProblem[];
  history?: MemberHistory;
  depth: number;
  /** Of the class whose members it reads. */
  indents?: ClassIndents;
}

/** Records a syntax or limit problem. Anything else is our own fault, and is thrown on. */
export function reportProblem({ problems }: MemberReader, error: unknown, member: Range): void {
  if (error instanceof SyntaxProblem) problems.push({ kind: "syntax", ...error.range, message: error.message });
  else if (error instanceof LimitExceeded) problems.push({ kind: "limit", ...rangeOf(member), message: error.message });
  else throw error;
}

/** Reads one declaration, which may declare several fields, and always moves on. */
export function readMember(reader: MemberReader, cursor: Cursor, owner?: ClassNode): Member[] {
  if (cursor.accept(";")) return [];
  const place = memberStart(reader.stream, cursor.index, reader.indents);
  const start = leadingStart(cursor.peek());
  const ownerKey = reader.history && owner ? `${owner.kind} ${owner.name.text}` : "";
  const unchanged = reader.history?.unchangedAt(start, ownerKey);
  if (unchanged) {
    while (cursor.peek().start < unchanged[0].end) cursor.index++;
    return unchanged;
  }
  const problemsBefore = reader.problems.length;
  let members: Member[] = [];
  try {
    const modifiers = readModifiers(cursor);
    const kind = classKindAt(cursor.tokens, cursor.index);
    if (kind) return [readClass(reader, cursor, place, kind, modifiers)];
    members = readCodeMember(reader, cursor, place, modifiers, owner);
  } catch (error) {
    reportProblem(reader, error, cursor.tokens[place.first]);
    cursor.index = endOfBrokenMember(reader.stream, place);
  }
  const range = { start, end: cursor.previous.end };
  return reader.history?.settle(range, members, reader.problems.length > problemsBefore, ownerKey) ?? members;
}

function readClass(
  reader: MemberReader,
  cursor: Cursor,
  start: MemberStart,
  kind: ClassNode["kind"],
  modifiers: Modifiers,
): ClassNode {
  const keyword = cursor.index;
  let node: ClassNode;
  try {
    node = readClassHeader(cursor, kind, modifiers);
    if (!cursor.at("{")) throw unexpected(cursor.peek());
  } catch (error) {
    // A half-typed `extends` must not cost the class its members.
    cursor.index = keyword;
    while (!["{", "}", ";", "end"].includes(cursor.peek().kind)) cursor.index++;
    if (!cursor.at("{") || endOfBrokenMember(reader.stream, start) <= cursor.index) throw error;
    node = emptyClass(kind, nameOf(cursor.tokens[keyword + 1]), modifiers);
    reportProblem(reader, error, node.name);
  }
  readClassBody(reader, cursor, start.first, node);
  return node;
}

function readClassBody(outer: MemberReader, cursor: Cursor, first: number, node: ClassNode): void {
  if (outer.depth >= LIMITS.classNesting) throw new LimitExceeded("classNesting", "classes inside one another");
  const indents = classIndents(outer.stream, first, cursor.index, outer.depth === 0);
  const reader = { ...outer, depth: outer.depth + 1, indents };
  cursor.expect("{");
  if (node.kind === "enum") readEnumConstants(reader, cursor, node);
  for (;;) {
    const place = placeInClass(reader.stream, indents, cursor.index);
    if (place === "member") node.members.push(...readMember(reader, cursor, node));
    else if (place === "stray") reportProblem(reader, unexpected(cursor.expect("}")), node.name);
    else {
      if (place === "close") cursor.index++;
      else reportProblem(reader, new SyntaxProblem(rangeOf(node.name), "Syntax error: its '}' is missing."), node.name);
      node.end = cursor.previous.end;
      return;
    }
  }
}

function nestedClasses(outer: MemberReader): NestedClasses {
  const reader = { ...outer, history: undefined, stream: { ...outer.stream, balanced: true } };
  const { tokens } = reader.stream;
  return {
    local(first) {
      const cursor = new Cursor(tokens, first);
      const modifiers = readModifiers(cursor);
      const start = memberStart(reader.stream, first);
      const node = readClass(reader, cursor, start, classKindAt(tokens, cursor.index)!, modifiers);
      return { node, next: cursor.index };
    },
    anonymous(open, name) {
      const node = emptyClass(
        "class",
        { ...rangeOf(name), text: "" },
        { flags: 0, annotations: [], start: name.start },
      );
      readClassBody(reader, new Cursor(tokens, open), open, node);
      return node;
    },
  };
}

function readEnumConstants(reader: MemberReader, cursor: Cursor, owner: ClassNode): void {
  const type: NamedRef = { kind: "named", name: owner.name.text };
  const flags = Flag.public | Flag.static | Flag.final;
  const closed = (kind: string): boolean => cursor.at(kind) && cursor.peek().partner > cursor.index;
  // After a half-typed list, a name may be the type that starts the next member.
  while (cursor.at("name") && !["name", "<", "[", "."].includes(cursor.peek(1).kind)) {
    const start = leadingStart(cursor.peek());
    const name = nameOf(cursor.expect("name"));
    const openArguments = closed("(") ? cursor.index : undefined;
    if (openArguments) cursor.index = cursor.peek().partner + 1;
    const openBody = closed("{") ? cursor.index : undefined;
    if (openBody) cursor.index = cursor.peek().partner + 1;
    const range = { start, end: cursor.previous.end };
    const initializer = guarded(reader, name, (nested): Expression => {
      const args = openArguments ? parseArguments(cursor.tokens, openArguments, nested) : [];
      const body = openBody ? nested.anonymous(openBody, name) : undefined;
      return { kind: "new", type, typeRange: rangeOf(name), args, body, ...range };
    });
    owner.members.push({ kind: "field", name, type, flags, annotations: [], initializer, ...range });
    if (!cursor.accept(",")) return;
  }
  cursor.accept(",");
}

/** Parses code if it is asked for and can be read. */
function guarded<T>(reader: MemberReader, member: Range, parse: (nested: NestedClasses) => T): T | undefined {
  if (!reader.withBodies) return undefined;
  try {
    return parse(nestedClasses(reader));
  } catch (error) {
    reportProblem(reader, error, member);
    return undefined;
  }
}

function readCodeMember(
  reader: MemberReader,
  cursor: Cursor,
  start: MemberStart,
  modifiers: Modifiers,
  owner?: ClassNode,
): Member[] {
  const member: MethodNode | InitializerNode | undefined = cursor.at("{")
    ? { kind: "initializer", ...modifiers, end: modifiers.start }
    : readMethodHeader(cursor, modifiers, owner);
  if (!member) return readFields(reader, cursor, start, modifiers);
  if (cursor.at("{")) {
    const open = cursor.index;
    const end = (cursor.index = endOfBody(reader.stream, start, open));
    const place = member.kind === "initializer" ? cursor.tokens[open] : member.name;
    member.body = guarded(reader, place, (nested) => parseBlock(cursor.tokens, open, end, nested));
  } else {
    if (cursor.accept("default")) cursor.index = endOfInitializer(reader.stream, start, cursor.index);
    cursor.expect(";");
    if (!(member.flags & Flag.native)) member.flags |= Flag.abstract;
  }
  member.end = cursor.previous.end;
  return [member];
}

function readFields(reader: MemberReader, cursor: Cursor, start: MemberStart, modifiers: Modifiers): FieldNode[] {
  const elementType = expectType(cursor);
  const fields: FieldNode[] = [];
  do {
    const name = nameOf(cursor.expect("name"));
    const type = withDimensions(elementType, readDimensions(cursor));
    const field: FieldNode = { kind: "field", name, type, ...modifiers, end: name.end };
    fields.push(field);
    if (!cursor.accept("=")) continue;
    const from = cursor.index;
    const to = (cursor.index = endOfInitializer(reader.stream, start, from));
    field.hasInitializer = true;
    field.constantSource = constantSource(cursor, from, type);
    field.initializer = guarded(reader, name, (nested) => parseInitializer(cursor.tokens, from, to, nested));
    if (reader.withBodies) field.initializer ??= { kind: "broken", ...rangeOf(name) };
  } while (cursor.accept(","));
  const lacksOnlySemicolon = fields[fields.length - 1].name.end < cursor.previous.end;
  if (cursor.at(";") || !lacksOnlySemicolon) cursor.expect(";");
  else reportProblem(reader, unexpected(cursor.peek()), fields[0].name);
  for (const field of fields) field.end = cursor.previous.end;
  return fields;
}

const NEVER_CONSTANT = new Set(["new", "null", "{", "[", "->", "::", "this", "class", "switch", "invalid"]);

/** The initialiser that ends at the cursor, unless it is plainly no constant expression. */
function constantSource({ tokens, index }: Cursor, from: number, type: TypeRef): string | undefined {
  if (type.kind !== "primitive" && (type.kind !== "named" || type.name !== "String")) return undefined;
  const pieces: string[] = [];
  for (let at = from; at < index; at++) {
    const token = tokens[at];
    if (NEVER_CONSTANT.has(token.kind) || (token.kind === "name" && tokens[at + 1].kind === "(")) return undefined;
    pieces.push(token.start > tokens[at - 1].end ? " " : "", token.text);
  }
  // Joining copies the text, so the declaration doesn't keep the file alive.
  return [" ", ...pieces].join("");
}
