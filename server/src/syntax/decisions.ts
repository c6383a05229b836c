/**
 * Where java-parser looks ahead by simulating its grammar, it is slow, at worst exponential, and at times wrong.
 * These hooks take those decisions by a glance at the tokens, as javac does.
 */
import type { Expression, Pattern } from "./ast";
import type { GrammarHooks } from "./java-parser";
import {
  expectType,
  isPrimitive,
  readDimensions,
  readElementType,
  readType,
  readTypeArguments,
  tokenAfterType,
} from "./read-type";
import { Cursor, LITERAL_KINDS, nameOf, unexpected, type Token } from "./token";
import type { TypeRef } from "./type-ref";

/** A type in the code, with its place. */
export type TypePart = Expression & { kind: "type" };

function typePart(cursor: Cursor, read: (cursor: Cursor) => TypeRef | undefined = readType): TypePart {
  const { start } = cursor.peek();
  return { kind: "type", type: expectType(cursor, read), start, end: cursor.previous.end };
}

const elementTypePart = (cursor: Cursor): TypePart => typePart(cursor, readElementType);

/** A simple name, or the whole type in `List<T>::new` and `Node[].class`. */
function nameOrType(cursor: Cursor): Expression {
  const { tokens, index } = cursor;
  let after = index + 1;
  while (tokens[after].kind === "." && tokens[after + 1].kind === "name") after += 2;
  const startsType = after === index + 1 || tokens[index - 1]?.kind !== ".";
  if (startsType && tokens[after].kind === "[" && tokens[after + 1].kind === "]") return typePart(cursor);
  if (startsType && tokens[after].kind === "<" && tokenAfterType(tokens, index)?.kind === "::") return typePart(cursor);
  const token = tokens[cursor.index++];
  const { start, end } = token;
  return token.kind === "super" ? { kind: "super", start, end } : { kind: "name", name: nameOf(token), start, end };
}

export const READERS: GrammarHooks["readers"] = {
  unannType: typePart,
  referenceType: typePart,
  localVariableType: typePart,
  lambdaParameterType: typePart,
  unannPrimitiveTypeWithOptionalDimsSuffix: typePart,
  primitiveType: elementTypePart,
  classType: elementTypePart,
  unannClassType: elementTypePart,
  classOrInterfaceTypeToInstantiate: elementTypePart,
  fqnOrRefType: nameOrType,
  matchAllPattern: (cursor): Pattern => ({ kind: "typePattern", name: nameOf(cursor.expect("name")) }),
  dims(cursor) {
    const count = readDimensions(cursor);
    if (count === 0) throw unexpected(cursor.peek(1));
    return count;
  },
  typeArguments(cursor) {
    const args = readTypeArguments(cursor);
    if (!args) throw unexpected(cursor.peek());
    return args;
  },
};

/** The index of the token that closes the parenthesis at an index, or of the end. */
function closerOf(tokens: Token[], open: number): number {
  return tokens[open].closer?.slot ?? tokens.length - 1;
}

function atLambda(cursor: Cursor): boolean {
  const last = cursor.at("(") ? closerOf(cursor.tokens, cursor.index) : cursor.index;
  return (cursor.at("(") || cursor.at("name")) && cursor.tokens[last + 1]?.kind === "->";
}

function atDeclaration({ tokens, index }: Cursor): boolean {
  return tokens[index].kind === "final" || tokenAfterType(tokens, index)?.kind === "name";
}

function atPattern(cursor: Cursor): boolean {
  return atDeclaration(cursor) || tokenAfterType(cursor.tokens, cursor.index)?.kind === "(";
}

const OPENS_CAST_OPERAND = new Set([...LITERAL_KINDS, "name", "(", "!", "~", "this", "super", "new", "switch"]);

function atCast({ tokens, index }: Cursor): boolean {
  const cursor = new Cursor(tokens, index + 1);
  const type = readType(cursor);
  while (type && cursor.accept("&")) if (!readType(cursor)) return false;
  if (!type || !cursor.accept(")")) return false;
  return type.kind === "primitive" || OPENS_CAST_OPERAND.has(cursor.peek().kind) || isPrimitive(cursor.peek());
}

const PRIMARY_PREFIXES = new Map([
  ...[...LITERAL_KINDS].map((kind): [string, number] => [kind, 0]),
  ...Object.entries({ this: 1, name: 4, super: 4, new: 7, switch: 8 }),
]);
const PRIMARY_SUFFIXES = new Map(Object.entries({ ".": 0, "(": 1, "[": 3, "::": 4 }));
const EXPRESSION_STATEMENT = 3;
const SIMPLE_STATEMENTS = new Map(
  "{ yield ; expression assert switch do break continue return synchronized throw try"
    .split(" ")
    .map((kind, alternative) => [kind, alternative]),
);
const COMPOUND_STATEMENTS = new Map(Object.entries({ if: 2, while: 3, for: 4 }));

/** Each number is the place of an alternative in java-parser's rule. */
export const DECISIONS: GrammarHooks["decisions"] = {
  expression: (cursor) => (atLambda(cursor) ? 0 : 1),
  referenceTypeCastExpression: (cursor) => (atLambda(cursor) ? 0 : 1),
  primaryPrefix(cursor) {
    if (cursor.at("(")) return atCast(cursor) ? 5 : 6;
    return PRIMARY_PREFIXES.get(cursor.peek().kind) ?? (isPrimitive(cursor.peek()) ? 3 : undefined);
  },
  castExpression: (cursor) => (isPrimitive(cursor.peek(1)) && cursor.peek(2).kind === ")" ? 0 : 1),
  primarySuffix: (cursor) =>
    cursor.at(".") && cursor.peek(1).kind === "class" ? 2 : PRIMARY_SUFFIXES.get(cursor.peek().kind),
  newExpression({ tokens, index }) {
    const cursor = new Cursor(tokens, index + 1);
    return readElementType(cursor) && cursor.at("[") ? 0 : 1;
  },
  binaryExpression(cursor) {
    const { kind, end } = cursor.peek();
    if (kind === "instanceof") return 0;
    if (kind === ">") return cursor.peek(1).kind === ">" && cursor.peek(1).start === end ? 2 : 3;
    return kind.endsWith("=") && kind !== "==" && kind !== "!=" && kind !== "<=" && kind !== ">=" ? 1 : 3;
  },
  "binaryExpression.1": (cursor) => (atPattern(cursor) ? 0 : 1),
  pattern: (cursor) => (atDeclaration(cursor) ? 0 : 1),
  componentPattern: (cursor) => (atPattern(cursor) ? 0 : 1),
  blockStatement: (cursor) => (atDeclaration(cursor) ? 0 : 3),
  statement: (cursor) =>
    cursor.at("name") && cursor.peek(1).kind === ":" ? 1 : (COMPOUND_STATEMENTS.get(cursor.peek().kind) ?? 0),
  statementWithoutTrailingSubstatement: (cursor) => SIMPLE_STATEMENTS.get(cursor.peek().kind) ?? EXPRESSION_STATEMENT,
  forStatement({ tokens, index }) {
    const cursor = new Cursor(tokens, index + 2);
    cursor.accept("final");
    return readType(cursor) && cursor.accept("name") && readDimensions(cursor) >= 0 && cursor.at(":") ? 1 : 0;
  },
  forInit: (cursor) => (atDeclaration(cursor) ? 0 : 1),
  resource: (cursor) => (atDeclaration(cursor) ? 0 : 1),
  // Arrows arrive as colons, so every switch is a list of groups.
  switchBlock: () => 1,
  "switchLabel.2": (cursor) => (cursor.at("null") ? 0 : atPattern(cursor) ? 1 : 2),
};
