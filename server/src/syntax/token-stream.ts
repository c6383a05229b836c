/** A file's tokens with brackets paired, and with annotations moved onto the token after them. */
import type { Annotation, Name } from "./ast";
import { Lines } from "./lines";
import type { Token } from "./token";
import { tokenize } from "./tokenize";

export interface TokenStream {
  tokens: Token[];
  comments: Name[];
  lines: Lines;
  /** Whether the braces pair up. If not, indentation tells where members end. */
  balanced: boolean;
}

export function tokenStream(text: string): TokenStream {
  const lexed = tokenize(text);
  const tokens = liftAnnotations(lexed.tokens);
  return { tokens, comments: lexed.comments, lines: new Lines(text), balanced: pairBrackets(tokens) };
}

function liftAnnotations(raw: Token[]): Token[] {
  const tokens: Token[] = [];
  let pending: Token["annotations"];
  for (let index = 0; index < raw.length; index++) {
    const token = raw[index];
    if (token.kind === "@" && (raw[index + 1].kind === "name" || raw[index + 1].kind === "interface")) {
      pending ??= { start: token.start, list: [] };
      if (raw[index + 1].kind === "name") index = readAnnotation(raw, index + 1, pending.list);
    } else {
      token.annotations = pending;
      pending = undefined;
      tokens.push(token);
    }
  }
  return tokens;
}

/** No annotation's arguments hold these, or a body, so an unclosed one stops here. */
const ENDS_ARGUMENTS = new Set([";", "end", "public", "private", "protected", "static"]);

/** Returns the index of the annotation's last token. */
function readAnnotation(raw: Token[], first: number, into: Annotation[]): number {
  const annotation = { name: raw[first].text, arguments: "" };
  into.push(annotation);
  let index = first;
  while (raw[index + 1].kind === "." && raw[index + 2].kind === "name") annotation.name += `.${raw[(index += 2)].text}`;
  if (raw[index + 1].kind !== "(") return index;
  let depth = 1;
  for (let at = index + 2; !ENDS_ARGUMENTS.has(raw[at].kind); at++) {
    if (raw[at].kind === "{" && raw[at - 1].kind === ")") break;
    if (raw[at].kind === "(") depth++;
    if (raw[at].kind === ")" && --depth === 0) return at;
    annotation.arguments += raw[at].text;
  }
  annotation.arguments = "";
  return index;
}

/** Braces pair among themselves, so that an unclosed parenthesis harms only its own block. */
function pairBrackets(tokens: Token[]): boolean {
  const open: number[] = [];
  let balanced = true;
  const topKind = (): string | undefined => (open.length > 0 ? tokens[open[open.length - 1]].kind : undefined);
  const pair = (close: number): void => {
    const opener = open.pop()!;
    tokens[opener].partner = close;
    tokens[close].partner = opener;
  };
  for (let index = 0; index < tokens.length; index++) {
    const { kind } = tokens[index];
    if (kind === "{" || kind === "(" || kind === "[") open.push(index);
    else if (kind === ")" || kind === "]") {
      if (topKind() === (kind === ")" ? "(" : "[")) pair(index);
    } else if (kind === "}") {
      while (open.length > 0 && topKind() !== "{") open.pop();
      if (open.length > 0) pair(index);
      else balanced = false;
    }
  }
  return balanced && open.every((index) => tokens[index].kind !== "{");
}

/** Where a declaration that begins with this token starts, its annotations included. */
export function leadingStart(token: Token): number {
  return token.annotations?.start ?? token.start;
}
