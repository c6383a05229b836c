/**
 * Parses the code inside a member. Classes in it are cut out and read like any other, and the few tokens that
 * java-parser misreads are changed first. Positions stay as they are.
 */
import { LimitExceeded, LIMITS } from "../protocol/limits";
import type { Block, ClassNode, Expression, Range } from "./ast";
import { DECISIONS, READERS } from "./decisions";
import { classKindAt } from "./headers";
import { createParser } from "./java-parser";
import { isPrimitive, readElementType, readTypeArguments } from "./read-type";
import { literalOf } from "./literals";
import { EXPRESSION_REDUCERS } from "./reduce-expression";
import { STATEMENT_REDUCERS } from "./reduce-statement";
import { Cursor, LITERAL_KINDS, rangeOf, SyntaxProblem, Token, unexpected } from "./token";

export interface NestedClasses {
  local(first: number): { node: ClassNode; next: number };
  anonymous(open: number, name: Range): ClassNode;
}

const runGrammar = createParser({
  reducers: { ...EXPRESSION_REDUCERS, ...STATEMENT_REDUCERS },
  readers: READERS,
  decisions: DECISIONS,
});

function parse(rule: string, tokens: Token[]): unknown[] {
  const parts = runGrammar(rule, tokens);
  if (tokens.length > LIMITS.nesting) checkNesting(parts, 0);
  return parts;
}

/** The grammar bounds only its own recursion. A row of operators or dots is flat to it, and deep in our tree. */
function checkNesting(node: object, outerDepth: number): void {
  const depth = outerDepth + Number("kind" in node);
  if (depth > LIMITS.nesting) throw new LimitExceeded("nesting", "levels of nesting");
  for (const child of Object.values(node) as unknown[]) {
    if (typeof child === "object" && child !== null) checkNesting(child, depth);
  }
}

export function parseBlock(tokens: Token[], from: number, to: number, nested: NestedClasses): Block {
  return parse("block", prepare(tokens, from, to, nested))[0] as Block;
}

export function parseArguments(tokens: Token[], open: number, nested: NestedClasses): Expression[] {
  const close = tokens[open].partner;
  if (close === open + 1) return [];
  const parts = parse("argumentList", prepare(tokens, open + 1, close, nested));
  return parts.filter((part) => !(part instanceof Token)) as Expression[];
}

const TABLE_PUNCTUATION = new Set(["{", "}", ",", "-", "+"]);

export function parseInitializer(tokens: Token[], from: number, to: number, nested: NestedClasses): Expression {
  const first = tokens[from];
  if (to === from + 1 && LITERAL_KINDS.has(first.kind)) return literalOf(first);
  // Generated code holds huge tables of literals, which access nothing.
  const isTable =
    first.partner === to - 1 &&
    tokens.slice(from, to).every(({ kind }) => LITERAL_KINDS.has(kind) || TABLE_PUNCTUATION.has(kind));
  if (isTable) return { kind: "newArray", sizes: [], elements: [], start: first.start, end: tokens[to - 1].end };
  return parse("variableInitializer", prepare(tokens, from, to, nested))[0] as Expression;
}

const BEFORE_STATEMENT = new Set(["{", "}", ";", ":", ")", "else", "do"]);
const CLASS_MODIFIERS = new Set(["final", "abstract", "static", "strictfp"]);

function prepare(tokens: Token[], from: number, to: number, nested: NestedClasses): Token[] {
  const prepared: Token[] = [];
  const add = (token: Token): void => {
    token.slot = prepared.push(token) - 1;
  };
  /** The opening braces of anonymous classes, whose tokens are left out. */
  const cut = new Set<number>();
  for (let index = from; index < to; index++) {
    const token = tokens[index];
    const { kind } = token;
    if (kind === "invalid") throw unexpected(token);
    if (kind === "{" && (token.partner < 0 || token.partner >= to)) throw unclosed(tokens, index, to);
    if (kind === "{" && cut.has(index)) {
      index = token.partner;
    } else if (classKindAt(tokens, index)) {
      while (CLASS_MODIFIERS.has(tokens[index - 1].kind) && prepared.pop()) index--;
      const { node, next } = nested.local(index);
      const placeholder = new Token(";", ";", node.start, node.end);
      placeholder.nested = node;
      add(placeholder);
      index = next - 1;
    } else if (kind === "<" && (tokens[index - 1].kind === "{" || tokens[index - 1].kind === ";")) {
      // The type arguments of `<T>this(…)`.
      const cursor = new Cursor(tokens, index);
      if (!readTypeArguments(cursor)) throw unexpected(token);
      index = cursor.index - 1;
    } else {
      if (kind === "(" && token.partner >= 0 && token.partner < to) token.closer = tokens[token.partner];
      else if (kind === "new") cutAnonymousClass(tokens, index, to, nested, cut);
      else if (kind === "case" || kind === "default") markLabel(tokens, index, to);
      else if (token.text === "yield" && isYieldStatement(tokens, index)) token.kind = "yield";
      add(token);
      if (kind === ":" && token.text === "->" && tokens[index + 1].kind !== "{" && tokens[index + 1].kind !== "throw") {
        add(new Token("yield", "->", token.start, token.end));
      }
    }
  }
  if (prepared.length > LIMITS.memberTokens) throw new LimitExceeded("memberTokens", "tokens");
  add(new Token("end", "", tokens[to - 1].start, tokens[to - 1].end));
  return prepared;
}

/** An unclosed literal may be what hides the brace's partner. */
function unclosed(tokens: Token[], open: number, to: number): SyntaxProblem {
  const invalid = tokens.slice(open, to).find(({ kind }) => kind === "invalid");
  return invalid ? unexpected(invalid) : new SyntaxProblem(rangeOf(tokens[open]), "Syntax error: a '}' is missing.");
}

function cutAnonymousClass(
  tokens: Token[],
  keyword: number,
  to: number,
  nested: NestedClasses,
  cut: Set<number>,
): void {
  const cursor = new Cursor(tokens, keyword + 1);
  readTypeArguments(cursor);
  const name = cursor.peek();
  if (!readElementType(cursor) || !cursor.at("(") || cursor.peek().partner < 0) return;
  const open = cursor.peek().partner + 1;
  if (tokens[open].kind !== "{" || tokens[open].partner < 0 || tokens[open].partner >= to) return;
  tokens[keyword].nested = nested.anonymous(open, name);
  cut.add(open);
}

/** Passes a label's arrow as a colon, so that it is not taken for a lambda's, and finds its `when`. */
function markLabel(tokens: Token[], keyword: number, to: number): void {
  let openConditionals = 0;
  for (let index = keyword + 1; index < to; index++) {
    const token = tokens[index];
    const before = tokens[index - 1].kind;
    if (token.partner > index) index = token.partner;
    else if (token.kind === "?" && before !== "<" && before !== ",") openConditionals++;
    else if (token.kind === ";" || token.kind === "case" || (token.kind === ":" && openConditionals-- === 0)) return;
    else if (token.kind === "->") {
      token.kind = ":";
      return;
    } else if (token.text === "when" && endsPattern(tokens, index - 1)) token.kind = "when";
  }
}

function endsPattern(tokens: Token[], index: number): boolean {
  if (tokens[index].kind === ")") return true;
  const type = tokens[index - 1];
  return tokens[index].kind === "name" && (["name", ">", "]"].includes(type.kind) || isPrimitive(type));
}

/** Before Java 14, `yield` could name a variable or a method. */
function isYieldStatement(tokens: Token[], index: number): boolean {
  if (!BEFORE_STATEMENT.has(tokens[index - 1].kind)) return false;
  const next = tokens[index + 1];
  if (next.kind === "++" || next.kind === "--") return tokens[index + 2].kind !== ";";
  if (next.kind === "(") return next.partner !== index + 2 || tokens[index + 3].kind === "->";
  const opensValue = ["name", "new", "this", "super", "switch", "!", "~", "-", "+"].includes(next.kind);
  return opensValue || LITERAL_KINDS.has(next.kind) || isPrimitive(next);
}
