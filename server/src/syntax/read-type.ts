/** Reads types from tokens. A reader that finds none returns `undefined` and leaves the cursor anywhere. */
import { Cursor, unexpected, type Token } from "./token";
import { PRIMITIVE_NAMES, type NamedRef, type TypeParameter, type TypeRef } from "./type-ref";

const PRIMITIVES = new Map<string, TypeRef>(PRIMITIVE_NAMES.map((name) => [name, { kind: "primitive", name }]));

/** `a < b < c …` looks like type arguments until its end; this keeps each look short. */
const MAX_TYPE_DEPTH = 64;

export function isPrimitive(token: Token): boolean {
  return PRIMITIVES.has(token.kind);
}

export function readType(cursor: Cursor, depth = 0): TypeRef | undefined {
  const element = readElementType(cursor, depth);
  return element && withDimensions(element, readDimensions(cursor));
}

export function readElementType(cursor: Cursor, depth = 0): TypeRef | undefined {
  if (cursor.at("name")) return readClassType(cursor, depth);
  const primitive = PRIMITIVES.get(cursor.peek().kind);
  if (primitive) cursor.index++;
  return primitive;
}

function readClassType(cursor: Cursor, depth: number): NamedRef | undefined {
  let type: NamedRef | undefined;
  do {
    const name = cursor.expect("name").text;
    const hasArguments = cursor.at("<");
    const args = hasArguments ? readTypeArguments(cursor, depth) : undefined;
    if (hasArguments && !args) return undefined;
    type = { kind: "named", name, qualifier: type, args };
  } while (cursor.peek(1).kind === "name" && cursor.accept("."));
  return type;
}

export function readTypeArguments(cursor: Cursor, depth = 0): TypeRef[] | undefined {
  if (depth > MAX_TYPE_DEPTH || !cursor.accept("<")) return undefined;
  const args: TypeRef[] = [];
  if (cursor.accept(">")) return args;
  do {
    const argument = cursor.accept("?") ? readWildcard(cursor, depth + 1) : readType(cursor, depth + 1);
    if (!argument) return undefined;
    args.push(argument);
  } while (cursor.accept(","));
  return cursor.accept(">") ? args : undefined;
}

function readWildcard(cursor: Cursor, depth: number): TypeRef | undefined {
  const side = cursor.peek().kind;
  if (side !== "extends" && side !== "super") return { kind: "wildcard" };
  cursor.index++;
  const bound = readType(cursor, depth);
  return bound && { kind: "wildcard", [side]: bound };
}

export function readDimensions(cursor: Cursor): number {
  let count = 0;
  for (; cursor.at("[") && cursor.peek(1).kind === "]" && count < 255; cursor.index += 2) count++;
  return count;
}

export function withDimensions(element: TypeRef, count: number): TypeRef {
  return count === 0 ? element : { kind: "array", element: withDimensions(element, count - 1) };
}

export function expectType(cursor: Cursor, read: (cursor: Cursor) => TypeRef | undefined = readType): TypeRef {
  const type = read(cursor);
  if (!type) throw unexpected(cursor.peek());
  return type;
}

export function expectTypes(cursor: Cursor, separator: string): TypeRef[] {
  const types = [expectType(cursor)];
  while (cursor.accept(separator)) types.push(expectType(cursor));
  return types;
}

export function readTypeParameters(cursor: Cursor): TypeParameter[] {
  const parameters: TypeParameter[] = [];
  if (!cursor.accept("<")) return parameters;
  do {
    const name = cursor.expect("name").text;
    parameters.push({ name, bounds: cursor.accept("extends") ? expectTypes(cursor, "&") : [] });
  } while (cursor.accept(","));
  cursor.expect(">");
  return parameters;
}

/** The token after the type that starts at an index, if one does. */
export function tokenAfterType(tokens: Token[], index: number): Token | undefined {
  const cursor = new Cursor(tokens, index);
  return readType(cursor) && cursor.peek();
}
