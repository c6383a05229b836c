/** Reads the parts of declarations that stand outside bodies. */
import type { Annotation, ClassNode, Import, MethodNode, Parameter } from "./ast";
import { Flag } from "./flags";
import { expectType, expectTypes, readDimensions, readTypeParameters, withDimensions } from "./read-type";
import { nameOf, type Cursor, type Token } from "./token";
import { leadingStart } from "./token-stream";
import { VOID } from "./type-ref";

const MODIFIER_FLAGS = new Map<string, number>([
  ...Object.entries(Flag).filter(([name]) => name !== "varargs"),
  ...["default", "strictfp"].map((name): [string, number] => [name, 0]),
]);

export interface Modifiers {
  flags: number;
  annotations: Annotation[];
  start: number;
}

export function readModifiers(cursor: Cursor): Modifiers {
  const modifiers: Modifiers = { flags: 0, annotations: [], start: leadingStart(cursor.peek()) };
  for (; ; cursor.index++) {
    const token = cursor.peek();
    if (token.annotations) modifiers.annotations.push(...token.annotations.list);
    const flag = MODIFIER_FLAGS.get(token.kind);
    if (flag !== undefined) modifiers.flags |= flag;
    else if (cursor.atWord("non") && cursor.peek(1).kind === "-") cursor.index += 2;
    else if (!cursor.atWord("sealed") || !modifiesClass(cursor.peek(1))) return modifiers;
  }
}

function modifiesClass({ kind }: Token): boolean {
  return kind === "class" || kind === "interface" || MODIFIER_FLAGS.has(kind);
}

/** The kind of class whose keyword is at an index. */
export function classKindAt(tokens: Token[], index: number): ClassNode["kind"] | undefined {
  const { kind, text } = tokens[index];
  if (kind === "class" || kind === "interface" || kind === "enum") {
    return tokens[index + 1].kind === "name" ? kind : undefined;
  }
  if (text !== "record" || tokens[index + 1].kind !== "name") return undefined;
  return tokens[index + 2].kind === "(" || tokens[index + 2].kind === "<" ? "record" : undefined;
}

export function emptyClass(kind: ClassNode["kind"], name: ClassNode["name"], modifiers: Modifiers): ClassNode {
  return { kind, name, ...modifiers, end: name.end, typeParameters: [], interfaces: [], components: [], members: [] };
}

/** Reads from a class's keyword up to its opening brace. */
export function readClassHeader(cursor: Cursor, kind: ClassNode["kind"], modifiers: Modifiers): ClassNode {
  cursor.index++;
  const node = emptyClass(kind, nameOf(cursor.expect("name")), modifiers);
  node.typeParameters = readTypeParameters(cursor);
  if (kind === "record") node.components = readParameters(cursor);
  if (cursor.accept("extends")) {
    if (kind === "interface") node.interfaces = expectTypes(cursor, ",");
    else node.superclass = expectType(cursor);
  }
  if (cursor.accept("implements")) node.interfaces = expectTypes(cursor, ",");
  if (cursor.atWord("permits") && cursor.accept("name")) expectTypes(cursor, ",");
  return node;
}

function readParameters(cursor: Cursor): Parameter[] {
  const parameters: Parameter[] = [];
  cursor.expect("(");
  if (cursor.accept(")")) return parameters;
  do {
    const { annotations } = readModifiers(cursor);
    const type = expectType(cursor);
    const varargs = cursor.accept("...");
    if (cursor.peek(1).kind === "." && cursor.accept("name")) cursor.index++;
    if (cursor.accept("this")) continue;
    const name = nameOf(cursor.expect("name"));
    parameters.push({ name, type: withDimensions(type, varargs ? 1 : readDimensions(cursor)), varargs, annotations });
  } while (cursor.accept(","));
  cursor.expect(")");
  return parameters;
}

/** Reads a method or constructor up to its body, if the cursor is at one. */
export function readMethodHeader(cursor: Cursor, modifiers: Modifiers, owner?: ClassNode): MethodNode | undefined {
  const before = cursor.index;
  const typeParameters = readTypeParameters(cursor);
  let kind: MethodNode["kind"] = "method";
  if (owner && cursor.atWord(owner.name.text)) {
    if (cursor.peek(1).kind === "(") kind = "constructor";
    if (cursor.peek(1).kind === "{" && owner.kind === "record") kind = "compactConstructor";
  }
  let result = kind === "method" ? expectType(cursor) : VOID;
  if (kind === "method" && cursor.peek(1).kind !== "(") {
    cursor.index = before;
    return undefined;
  }
  const name = nameOf(cursor.expect("name"));
  const parameters = kind === "compactConstructor" ? [] : readParameters(cursor);
  result = withDimensions(result, readDimensions(cursor));
  if (cursor.accept("throws")) expectTypes(cursor, ",");
  return { kind, name, ...modifiers, end: name.end, typeParameters, parameters, result, body: undefined };
}

export function readQualifiedName(cursor: Cursor): string {
  let name = cursor.expect("name").text;
  while (cursor.peek(1).kind === "name" && cursor.accept(".")) name += `.${cursor.expect("name").text}`;
  return name;
}

export function readImport(cursor: Cursor): Import {
  cursor.expect("import");
  const isModule = cursor.atWord("module") && cursor.peek(1).kind === "name" && cursor.accept("name");
  const kind = isModule ? "module" : cursor.accept("static") ? "static" : "type";
  const name = readQualifiedName(cursor);
  const onDemand = cursor.accept(".");
  if (onDemand) cursor.expect("*");
  cursor.expect(";");
  return { kind, name, onDemand };
}
