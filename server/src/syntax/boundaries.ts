/** Finds where members end. Braces decide while they pair up; in half-typed code, indentation does. */
import { Flag } from "./flags";
import { classKindAt, readModifiers } from "./headers";
import { readType, readTypeArguments } from "./read-type";
import { Cursor } from "./token";
import { leadingStart, type TokenStream } from "./token-stream";

const MEMBER_KEYWORDS = new Set("public protected private static abstract native void class interface enum".split(" "));

/** The indentation of a token that is the first on its line. */
function leadingIndent({ tokens, lines }: TokenStream, index: number): number | undefined {
  const start = leadingStart(tokens[index]);
  return index === 0 || lines.line(tokens[index - 1].end) < lines.line(start) ? lines.indent(start) : undefined;
}

function indentOf({ tokens, lines }: TokenStream, index: number): number {
  return lines.indent(leadingStart(tokens[index]));
}

function startsLineWithin(stream: TokenStream, index: number, first: number): boolean {
  return (leadingIndent(stream, index) ?? Infinity) <= indentOf(stream, first);
}

function looksLikeMember({ tokens }: TokenStream, index: number): boolean {
  const token = tokens[index];
  if (token.annotations || MEMBER_KEYWORDS.has(token.kind) || token.kind === "final") return true;
  const cursor = new Cursor(tokens, index);
  return readType(cursor) !== undefined && cursor.at("name");
}

/** The index after the body that opens at `open`, in the member that starts at `first`. */
export function endOfBody(stream: TokenStream, first: number, open: number): number {
  const { tokens, lines } = stream;
  const close = tokens[open].partner;
  if (stream.balanced && close >= 0) return close + 1;
  const indent = indentOf(stream, first);
  const isOneLine = close >= 0 && lines.line(tokens[close].start) === lines.line(tokens[open].start);
  if (isOneLine) return close + 1;
  const startsFlat = leadingIndent(stream, open + 1) === indent;
  if (startsFlat && close >= 0 && indentOf(stream, close) === indent && !holdsMethod(stream, open, close)) {
    return close + 1;
  }
  // Where members are indented, so are statements: what follows an empty, unclosed body is the next member.
  const isFlat = startsFlat && indent === 0;
  for (let index = open + 1; tokens[index].kind !== "end"; index++) {
    if (!startsLineWithin(stream, index, first)) continue;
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
export function endOfInitializer(stream: TokenStream, first: number, from: number): number {
  const { tokens } = stream;
  for (let index = from; ; index++) {
    const { kind, partner } = tokens[index];
    if (kind === "," || kind === ";" || kind === "}" || kind === "end") return index;
    if (kind === "{") index = endOfBody(stream, first, index) - 1;
    else if (partner > index) index = partner;
    else if (kind === "<") {
      const cursor = new Cursor(tokens, index);
      if (readTypeArguments(cursor)) index = cursor.index - 1;
    } else if (looksLikeMember(stream, index) && startsLineWithin(stream, index, first)) {
      if (tokens[index - 1].kind !== "instanceof" && tokens[index + 1].kind !== ".") return index;
    }
  }
}

/** Where to go on after the member at `first` turned out to have a broken header. */
export function endOfBrokenMember(stream: TokenStream, first: number): number {
  const { tokens } = stream;
  for (let index = first; ; index++) {
    const { kind } = tokens[index];
    if (kind === "end") return index;
    if (kind === "{") return endOfBody(stream, first, index);
    if (kind === ";") return index + 1;
    if (index > first && (kind === "}" || (kind !== ")" && startsLineWithin(stream, index, first)))) return index;
  }
}

/**
 * What the token at `index` means to the class that starts at `first` and opens at `open`:
 * its closing brace, a brace too many, the first thing past a class that lacks its brace, or a member.
 */
export function placeInClass(
  stream: TokenStream,
  first: number,
  open: number,
  index: number,
  isTopLevel: boolean,
): "close" | "stray" | "outside" | "member" {
  const { kind } = stream.tokens[index];
  if (kind === "end") return "outside";
  if (stream.balanced) return kind === "}" ? "close" : "member";
  const indent = indentOf(stream, first);
  const hasIndentedMembers = indent > 0 || (leadingIndent(stream, open + 1) ?? 0) > 0;
  if (kind !== "}") return hasIndentedMembers && startsLineWithin(stream, index, first) ? "outside" : "member";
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
