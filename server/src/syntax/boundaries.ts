/** Finds where members end. Braces decide while they pair up; in half-typed code, indentation does. */
import { Flag } from "./flags";
import { classKindAt, readModifiers } from "./headers";
import { readDimensions, readType, readTypeArguments, readTypeParameters } from "./read-type";
import { Cursor, SyntaxProblem } from "./token";
import { leadingStart, type TokenStream } from "./token-stream";

const MEMBER_KEYWORDS = new Set("public protected private static abstract native void class interface enum".split(" "));
/** In an expression, what follows one of these may look like a declaration. */
const BEFORE_A_TYPE = new Set(["instanceof", "final", "new", "."]);

/** The indentation of a token that is the first on its line. */
function leadingIndent({ tokens, lines }: TokenStream, index: number): number | undefined {
  const start = leadingStart(tokens[index]);
  return index === 0 || lines.line(tokens[index - 1].end) < lines.line(start) ? lines.indent(start) : undefined;
}

function indentOf({ tokens, lines }: TokenStream, index: number): number {
  return lines.indent(leadingStart(tokens[index]));
}

function startsLineWithin(stream: TokenStream, index: number, indent: number): boolean {
  return (leadingIndent(stream, index) ?? Infinity) <= indent;
}

/** How a class whose braces may not pair up is indented. */
export interface ClassIndents {
  own: number;
  members: number;
  isTopLevel: boolean;
}

/** `first` is the class's first token, and `open` its brace. */
export function classIndents(stream: TokenStream, first: number, open: number, isTopLevel: boolean): ClassIndents {
  const own = indentOf(stream, first);
  let members = leadingIndent(stream, open + 1) ?? own;
  if (members <= own && !stream.balanced) {
    // The first member may be the half-typed one, at the left edge.
    let second = open + 2;
    while (second < stream.tokens.length - 1 && !startsMember(stream, second)) second++;
    if (second < stream.tokens.length - 1 && !isInBody(stream, open, second)) members = indentOf(stream, second);
  }
  return { own, members: Math.max(own, members), isTopLevel };
}

/** A local variable looks like a field, but is in a block that closes before the next method. */
function isInBody(stream: TokenStream, open: number, index: number): boolean {
  const { tokens } = stream;
  let brace = open + 1;
  while (brace < index && tokens[brace].kind !== "{") brace++;
  if (brace === index || opensMethod(stream, index)) return false;
  const close = tokens[brace].partner;
  return close > index && !holdsMethod(stream, brace, close);
}

/** Where a member starts, and the indentation at which the next one is looked for. */
export interface MemberStart {
  first: number;
  indent: number;
}

/** A member that is being typed at the left edge ends where one in line with its neighbours would. */
export function memberStart(stream: TokenStream, first: number, owner?: ClassIndents): MemberStart {
  const indent = indentOf(stream, first);
  const isMisplaced = owner && indent <= owner.own && !stream.balanced && !isClassAt(stream, first);
  return { first, indent: isMisplaced ? owner.members : indent };
}

function isClassAt({ tokens }: TokenStream, index: number): boolean {
  const cursor = new Cursor(tokens, index);
  readModifiers(cursor);
  return classKindAt(tokens, cursor.index) !== undefined;
}

/** Whether a line starts with what no header or initialiser can go on with, at whatever indentation. */
function startsMember(stream: TokenStream, index: number): boolean {
  if (leadingIndent(stream, index) === undefined) return false;
  if (isClassAt(stream, index)) return true;
  const cursor = new Cursor(stream.tokens, index);
  // A parameter or a pattern may be final.
  if (readModifiers(cursor).flags & ~Flag.final) return true;
  try {
    readTypeParameters(cursor);
  } catch (error) {
    if (error instanceof SyntaxProblem) return false;
    throw error;
  }
  const afterParameters = cursor.peek(1).kind === "(" ? stream.tokens[cursor.peek(1).partner + 1].kind : undefined;
  if (cursor.at("name") && (afterParameters === "{" || afterParameters === "throws")) return true;
  if (readType(cursor) === undefined) return false;
  do {
    if (!cursor.accept("name")) return false;
    readDimensions(cursor);
  } while (cursor.accept(","));
  return cursor.at("(") || cursor.at("=") || cursor.at(";");
}

function looksLikeMember({ tokens }: TokenStream, index: number): boolean {
  const token = tokens[index];
  if (token.annotations || MEMBER_KEYWORDS.has(token.kind) || token.kind === "final") return true;
  const cursor = new Cursor(tokens, index);
  return readType(cursor) !== undefined && cursor.at("name");
}

/** The index after the body that opens at `open`. */
export function endOfBody(stream: TokenStream, { indent }: MemberStart, open: number): number {
  const { tokens, lines } = stream;
  const close = tokens[open].partner;
  if (stream.balanced && close >= 0) return close + 1;
  const isOneLine = close >= 0 && lines.line(tokens[close].start) === lines.line(tokens[open].start);
  if (isOneLine) return close + 1;
  const startsFlat = leadingIndent(stream, open + 1) === indent;
  if (startsFlat && close >= 0 && indentOf(stream, close) === indent && !holdsMethod(stream, open, close)) {
    return close + 1;
  }
  // Where members are indented, so are statements: what follows an empty, unclosed body is the next member.
  const isFlat = startsFlat && indent === 0;
  for (let index = open + 1; tokens[index].kind !== "end"; index++) {
    if (!startsLineWithin(stream, index, indent)) continue;
    if (isFlat ? opensMethod(stream, index) : tokens[index].kind !== "}") return index;
    if (!isFlat) return indentOf(stream, index) === indent ? index + 1 : index;
  }
  return tokens.length - 1;
}

function holdsMethod(stream: TokenStream, open: number, close: number): boolean {
  for (let index = open; index < close; index++) if (opensMethod(stream, index)) return true;
  return false;
}

/** In code with no indentation, only what can't be a statement ends a body. */
function opensMethod(stream: TokenStream, index: number): boolean {
  if (leadingIndent(stream, index) === undefined) return false;
  const cursor = new Cursor(stream.tokens, index);
  if (MEMBER_KEYWORDS.has(cursor.peek().kind)) return true;
  return readType(cursor) !== undefined && cursor.at("name") && cursor.peek(1).kind === "(";
}

/** The index of the `,` or `;` after a field's initialiser or, if it lacks one, of what follows it. */
export function endOfInitializer(stream: TokenStream, start: MemberStart, from: number): number {
  const { tokens } = stream;
  for (let index = from; ; index++) {
    const { kind, partner } = tokens[index];
    if (kind === "," || kind === ";" || kind === "}" || kind === "end") return index;
    if (kind === "{") index = endOfBody(stream, start, index) - 1;
    else if (partner > index) index = partner;
    else if (kind === "<") {
      const cursor = new Cursor(tokens, index);
      if (readTypeArguments(cursor)) index = cursor.index - 1;
    } else if (
      startsLineWithin(stream, index, start.indent) ? looksLikeMember(stream, index) : startsMember(stream, index)
    ) {
      if (!BEFORE_A_TYPE.has(tokens[index - 1].kind) && !isClassLiteral(stream, index)) return index;
    }
  }
}

function isClassLiteral({ tokens }: TokenStream, index: number): boolean {
  return tokens[index + 1].kind === "." && tokens[index + 2].kind === "class";
}

/** Where to go on after a member turned out to have a broken header. */
export function endOfBrokenMember(stream: TokenStream, start: MemberStart): number {
  const { tokens } = stream;
  const { first, indent } = start;
  for (let index = first; ; index++) {
    const { kind } = tokens[index];
    if (kind === "end") return index;
    if (kind === "{") return endOfBody(stream, start, index);
    if (kind === ";") return index + 1;
    if (index === first || kind === ")") continue;
    if (kind === "}" || startsLineWithin(stream, index, indent) || startsMember(stream, index)) return index;
  }
}

/**
 * What the token at `index` means to a class:
 * its closing brace, a brace too many, the first thing past a class that lacks its brace, or a member.
 */
export function placeInClass(
  stream: TokenStream,
  { own: indent, members, isTopLevel }: ClassIndents,
  index: number,
): "close" | "stray" | "outside" | "member" {
  const { kind } = stream.tokens[index];
  if (kind === "end") return "outside";
  if (stream.balanced) return kind === "}" ? "close" : "member";
  const hasIndentedMembers = members > 0;
  if (kind !== "}") {
    if (!hasIndentedMembers || !startsLineWithin(stream, index, indent)) return "member";
    // Only a class can stand at the left edge, so anything else there is a member that is not yet indented.
    return indentOf(stream, index) > 0 || isClassAt(stream, index) ? "outside" : "member";
  }
  const braceIndent = indentOf(stream, index);
  if (braceIndent < indent) return "outside";
  const isEarly = hasIndentedMembers ? braceIndent > indent : isTopLevel && !mayFollowClass(stream, index + 1);
  return isEarly ? "stray" : "close";
}

function mayFollowClass({ tokens }: TokenStream, index: number): boolean {
  const cursor = new Cursor(tokens, index);
  const isMember = readModifiers(cursor).flags & (Flag.static | Flag.private | Flag.protected);
  return cursor.at("end") || cursor.at(";") || (!isMember && classKindAt(tokens, cursor.index) !== undefined);
}
