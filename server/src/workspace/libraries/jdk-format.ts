/**
 * The JDK's signatures, as one Brotli stream of JSON lines: a `JdkIndex`, then a `PackedClass` for each class.
 * Types are written as in class files, which is a tenth of the size of their trees.
 */
import { parseClassSignature, parseFieldSignature, parseMethodSignature } from "../../symbols/class-file/signatures";
import type { ClassDeclaration, ConstantValue, FieldDeclaration } from "../../symbols/declarations";
import type { TypeRef } from "../../syntax/type-ref";

export interface JdkIndex {
  /** What `import module` brings in. */
  modules: Record<string, string[]>;
  /** Binary names, in the order of the lines that follow. */
  classes: string[];
}

export type PackedClass = [
  simpleName: string,
  kind: ClassDeclaration["kind"],
  flags: number,
  outer: string,
  signature: string,
  memberClasses: string[],
  fields: PackedField[],
  methods: [name: string, flags: number, signature: string][],
];

/** The constant is text, since JSON has no long, NaN or infinity. */
export type PackedField = [name: string, flags: number, signature: string, constant?: string];

export function unpackClass(name: string, packed: PackedClass): ClassDeclaration {
  const [simpleName, kind, flags, outer, signature, memberClasses, fields, methods] = packed;
  return {
    name,
    simpleName,
    kind,
    flags,
    ...(outer !== "" && { outer }),
    ...parseClassSignature(signature),
    fields: fields.map(unpackField),
    methods: methods.map(([name, flags, signature]) => ({ name, flags, ...parseMethodSignature(signature) })),
    memberClasses,
  };
}

function unpackField([name, flags, signature, constant]: PackedField): FieldDeclaration {
  const type = parseFieldSignature(signature);
  return constant === undefined
    ? { name, flags, type }
    : { name, flags, type, constant: parseConstant(constant, type) };
}

function parseConstant(text: string, type: TypeRef): ConstantValue {
  if (type.kind !== "primitive") return text;
  if (type.name === "boolean") return text === "true";
  return type.name === "long" ? BigInt(text) : Number(text);
}
