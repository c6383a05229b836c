import type { Annotation, ClassNode, Name, Range } from "./ast";

export class Token implements Range {
  /** For a bracket, the index of its partner in the file's tokens. */
  partner = -1;
  /** For an opening parenthesis in a body, its partner. */
  closer: Token | undefined = undefined;
  /** Its index in the tokens that are handed to the grammar. */
  slot = -1;
  /** The annotations that stood before it, and where the first began. */
  annotations: { start: number; list: Annotation[] } | undefined = undefined;
  /** The local or anonymous class that was cut out of a body here. */
  nested: ClassNode | undefined = undefined;
  /** java-parser reads these two, and `startOffset`. */
  tokenType: unknown = undefined;
  tokenTypeIdx = 0;

  constructor(
    /** A keyword or operator as written, or one of `name`, `number`, `character`, `string`, `invalid` and `end`. */
    public kind: string,
    /** For an invalid token, what is wrong with it. */
    public text: string,
    public start: number,
    public end: number,
  ) {}

  get startOffset(): number {
    return this.start;
  }
}

export const LITERAL_KINDS: ReadonlySet<string> = new Set(["number", "character", "string", "true", "false", "null"]);

export function nameOf(token: Token): Name {
  return { text: token.text, start: token.start, end: token.end };
}

export function rangeOf({ start, end }: Range): Range {
  return { start, end };
}

export class SyntaxProblem extends Error {
  constructor(
    readonly range: Range,
    message: string,
  ) {
    super(message);
  }
}

export function unexpected(token: Token): SyntaxProblem {
  if (token.kind === "invalid") return new SyntaxProblem(rangeOf(token), token.text);
  const what = token.kind === "end" ? "end of the code" : `'${token.text.slice(0, 30)}'`;
  return new SyntaxProblem(rangeOf(token), `Syntax error: unexpected ${what}.`);
}

/** A place in a token list that ends with an `end` token. */
export class Cursor {
  constructor(
    readonly tokens: Token[],
    public index: number,
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)];
  }

  at(kind: string): boolean {
    return this.tokens[this.index].kind === kind;
  }

  /** Whether it is at a contextual keyword. */
  atWord(word: string): boolean {
    return this.at("name") && this.peek().text === word;
  }

  accept(kind: string): boolean {
    if (!this.at(kind)) return false;
    this.index++;
    return true;
  }

  expect(kind: string): Token {
    if (!this.at(kind)) throw unexpected(this.peek());
    return this.tokens[this.index++];
  }

  get previous(): Token {
    return this.tokens[this.index - 1];
  }
}
