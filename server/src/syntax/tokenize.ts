/** A lexer that never fails: what it can't read becomes an `invalid` token, and it goes on. */
import type { Name } from "./ast";
import { Token } from "./token";

const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class const continue default do double else enum extends false
  final finally float for goto if implements import instanceof int interface long native new null package private
  protected public return short static strictfp super switch synchronized this throw throws transient true try void
  volatile while`.split(/\s+/),
);

// `>>` and `>>>` stay apart, since they may close type arguments.
const OPERATOR = />>>=|<<=|>>=|\.\.\.|->|::|\+\+|--|&&|\|\||<<|[-+*/%&|^!=<>]=|[-+*/%&|^!=<>~?:.@]/y;
const NUMBER =
  /0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][+-]?[\d_]+[fFdD]?|[lL])?|0[bB][01_]+[lL]?|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?[\d_]+)?[fFdDlL]?/y;
const IDENTIFIER = /[\p{L}\p{Nl}\p{Sc}\p{Pc}][\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mc}\p{Mn}\p{Cf}]*/uy;
const LINE_END = /[\r\n]|$/g;
const BYTE_ORDER_MARK = 0xfeff;
const CONTROL_Z = 0x1a;

const SEPARATORS: (string | undefined)[] = [];
for (const separator of "(){}[];,") SEPARATORS[separator.charCodeAt(0)] = separator;

interface Word {
  kind: string;
  text: string;
}

const MAX_INTERNED = 200_000;
const words = new Map<string, Word>();
/** By a hash of their letters. A hit spares the copy that a look-up in `words` needs. */
const recentWords = new Array<Word | undefined>(1 << 13).fill(undefined);

/** One shared copy of each word: a V8 substring would keep its whole file alive. */
function intern(slice: string, kind?: string): Word {
  let word = words.get(slice);
  if (!word) {
    if (words.size > MAX_INTERNED) words.clear();
    const text = Object.keys({ [slice]: 0 })[0];
    word = { kind: kind === undefined || KEYWORDS.has(text) ? text : kind, text };
    words.set(text, word);
  }
  return word;
}

export interface Lexed {
  tokens: Token[];
  /** The comments that mention the product, without their delimiters. */
  comments: Name[];
}

export function tokenize(source: string): Lexed {
  if (!source.includes("\\u")) return scan(source);
  const { text, offsets } = translateUnicodeEscapes(source);
  const lexed = scan(text);
  for (const piece of [...lexed.tokens, ...lexed.comments]) {
    piece.start = offsets[piece.start];
    piece.end = offsets[piece.end];
  }
  return lexed;
}

/** JLS 3.3: escapes are replaced before anything else is read, even in comments. */
function translateUnicodeEscapes(source: string): { text: string; offsets: Int32Array } {
  const offsets = new Int32Array(source.length + 1);
  let length = 0;
  let copied = 0;
  const text = source.replace(/\\\\|\\u+([\da-fA-F]{4})/g, (match, hex: string | undefined, at: number) => {
    if (hex === undefined) return match;
    while (copied <= at) offsets[length++] = copied++;
    copied = at + match.length;
    return String.fromCharCode(parseInt(hex, 16));
  });
  while (copied <= source.length) offsets[length++] = copied++;
  return { text, offsets };
}

function isAsciiLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function scan(text: string): Lexed {
  const tokens: Token[] = [];
  const comments: Name[] = [];
  const mayHaveHints = /oopredict/i.test(text);
  const lastCommentEnd = text.lastIndexOf("*/");
  let at = 0;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32 || (code >= 9 && code <= 13) || code === BYTE_ORDER_MARK || code === CONTROL_Z) {
      at++;
      continue;
    }
    const second = code === 47 ? text[at + 1] : "";
    if (second === "/" || (second === "*" && lastCommentEnd >= at + 2)) {
      LINE_END.lastIndex = at;
      const bodyEnd = second === "/" ? LINE_END.exec(text)!.index : text.indexOf("*/", at + 2);
      const end = second === "/" ? bodyEnd : bodyEnd + 2;
      const body = mayHaveHints ? text.slice(at + 2, bodyEnd) : "";
      if (mayHaveHints && /oopredict/i.test(body)) comments.push({ text: body, start: at, end });
      at = end;
      continue;
    }
    const token = second === "*" ? invalid("this comment is not closed", at, at + 2) : readToken(text, at, code);
    tokens.push(token);
    at = token.end;
  }
  tokens.push(new Token("end", "", text.length, text.length));
  return { tokens, comments };
}

function readToken(text: string, start: number, code: number): Token {
  const separator = code < 128 ? SEPARATORS[code] : undefined;
  if (separator) return new Token(separator, separator, start, start + 1);
  if (isAsciiLetter(code) || code > 127) return readWord(text, start);
  if (isDigit(code) || (code === 46 && isDigit(text.charCodeAt(start + 1)))) {
    const end = matchEnd(NUMBER, text, start);
    return new Token("number", text.slice(start, end), start, end);
  }
  if (code === 34 || code === 39) return readQuoted(text, start, code);
  const end = matchEnd(OPERATOR, text, start);
  if (end === start) return illegalCharacter(text, start);
  const operator = intern(text.slice(start, end)).text;
  return new Token(operator, operator, start, end);
}

function readWord(text: string, start: number): Token {
  let end = start;
  let code = text.charCodeAt(end);
  let hash = 0;
  for (; isAsciiLetter(code) || isDigit(code); code = text.charCodeAt(++end)) hash = (Math.imul(hash, 31) + code) | 0;
  if (code > 127) return readUnicodeWord(text, start);
  const slot = hash & (recentWords.length - 1);
  let word = recentWords[slot];
  if (word?.text.length !== end - start || !text.startsWith(word.text, start))
    word = recentWords[slot] = intern(text.slice(start, end), "name");
  return new Token(word.kind, word.text, start, end);
}

function readUnicodeWord(text: string, start: number): Token {
  const end = matchEnd(IDENTIFIER, text, start);
  if (end === start) return illegalCharacter(text, start);
  // JLS 3.8: format characters are no part of a name.
  const word = intern(text.slice(start, end).replace(/\p{Cf}/gu, ""), "name");
  return new Token(word.kind, word.text, start, end);
}

function readQuoted(text: string, start: number, quote: number): Token {
  const isBlock = text.startsWith('"""', start);
  const width = isBlock ? 3 : 1;
  let at = start + width;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (!isBlock && (code === 10 || code === 13)) break;
    if (code === 92) at += isBlock || !/[\r\n]/.test(text[at + 1]) ? 1 : 0;
    else if (code === quote && (!isBlock || text.startsWith('"""', at))) {
      return new Token(quote === 34 ? "string" : "character", text.slice(start, at + width), start, at + width);
    }
  }
  return invalid("this literal is not closed", start, isBlock ? start + width : Math.min(at, text.length));
}

function illegalCharacter(text: string, start: number): Token {
  const code = text.charCodeAt(start);
  const reason =
    code === 0xfffd || code === 0
      ? "these bytes are not UTF-8; save the file as UTF-8"
      : `illegal character U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return invalid(reason, start, start + 1);
}

function invalid(reason: string, start: number, end: number): Token {
  return new Token("invalid", `Syntax error: ${reason}.`, start, end);
}
