/** Generic signatures (JVMS 4.7.9.1). A descriptor is a signature with no generics, so it is read here too. */
import { PRIMITIVE_CODES } from "../../protocol/jvm";
import type { BinaryRef, PrimitiveName, TypeParameter, TypeRef } from "../../syntax/type-ref";
import type { ClassDeclaration, MethodDeclaration } from "../declarations";
import { ClassFileError } from "./byte-reader";

export type ClassSignature = Pick<ClassDeclaration, "typeParameters" | "superclass" | "interfaces">;
export type MethodSignature = Pick<MethodDeclaration, "typeParameters" | "parameters" | "result">;

const PRIMITIVES = new Map<string, TypeRef>(
  Object.entries(PRIMITIVE_CODES).map(([name, code]) => [code, { kind: "primitive", name: name as PrimitiveName }]),
);

/** Above the 255 dimensions that an array may have, and far below the depth of the stack. */
const MAX_TYPE_NESTING = 300;

export function parseFieldSignature(text: string): TypeRef {
  return new SignatureParser(text).type(0);
}

export function parseMethodSignature(text: string): MethodSignature {
  const parser = new SignatureParser(text);
  const typeParameters = parser.typeParameters();
  parser.expect("(");
  const parameters: TypeRef[] = [];
  while (!parser.accept(")")) parameters.push(parser.type(0));
  return { typeParameters, parameters, result: parser.type(0) };
}

export function parseClassSignature(text: string): ClassSignature {
  const parser = new SignatureParser(text);
  const typeParameters = parser.typeParameters();
  const superclass = parser.type(0);
  const interfaces: TypeRef[] = [];
  while (!parser.atEnd()) interfaces.push(parser.type(0));
  return isObject(superclass) ? { typeParameters, interfaces } : { typeParameters, superclass, interfaces };
}

function isObject(type: TypeRef): boolean {
  return type.kind === "binary" && type.name === "java.lang.Object";
}

class SignatureParser {
  private offset = 0;

  constructor(private readonly text: string) {}

  atEnd(): boolean {
    return this.offset >= this.text.length;
  }

  accept(mark: string): boolean {
    if (this.text[this.offset] !== mark) return false;
    this.offset++;
    return true;
  }

  expect(mark: string): void {
    if (!this.accept(mark)) this.fail();
  }

  typeParameters(): TypeParameter[] {
    const parameters: TypeParameter[] = [];
    if (!this.accept("<")) return parameters;
    while (!this.accept(">")) {
      const name = this.nameBefore(":");
      const bounds: TypeRef[] = [];
      // The class bound is empty when the first bound is an interface.
      if (this.text.startsWith("::", this.offset)) this.offset++;
      while (this.accept(":")) bounds.push(this.type(0));
      parameters.push({ name, bounds: bounds.length === 1 && isObject(bounds[0]) ? [] : bounds });
    }
    return parameters;
  }

  type(depth: number): TypeRef {
    if (depth > MAX_TYPE_NESTING) this.fail();
    if (this.accept("[")) return { kind: "array", element: this.type(depth + 1) };
    if (this.accept("L")) return this.classType(depth);
    if (this.accept("T")) {
      const name = this.nameBefore(";");
      this.expect(";");
      return { kind: "named", name };
    }
    return PRIMITIVES.get(this.text[this.offset++]) ?? this.fail();
  }

  private classType(depth: number): BinaryRef {
    let outer: BinaryRef | undefined;
    for (; depth <= MAX_TYPE_NESTING; depth++) {
      const part = this.nameBefore("<.;").replaceAll("/", ".");
      const type: BinaryRef = { kind: "binary", name: outer ? `${outer.name}$${part}` : part };
      if (outer?.args ?? outer?.outer) type.outer = outer;
      if (this.accept("<")) {
        type.args = [];
        while (!this.accept(">")) type.args.push(this.typeArgument(depth + 1));
      }
      if (this.accept(";")) return type;
      this.expect(".");
      outer = type;
    }
    return this.fail();
  }

  private typeArgument(depth: number): TypeRef {
    if (this.accept("*")) return { kind: "wildcard" };
    if (this.accept("+")) return { kind: "wildcard", extends: this.type(depth) };
    if (this.accept("-")) return { kind: "wildcard", super: this.type(depth) };
    return this.type(depth);
  }

  private nameBefore(marks: string): string {
    const start = this.offset;
    while (!this.atEnd() && !marks.includes(this.text[this.offset])) this.offset++;
    if (this.offset === start || this.atEnd()) this.fail();
    return this.text.slice(start, this.offset);
  }

  private fail(): never {
    throw new ClassFileError(`The signature "${this.text.slice(0, 80)}" is malformed.`);
  }
}
