/**
 * The JDK's signatures, as one Brotli stream of JSON lines: a `JdkIndex`, then a `PackedClass` for each class.
 * Types are written as in class files, which is a tenth of the size of their trees.
 */
import { parseClassSignature, parseFieldSignature, parseMethodSignature } from "../../symbols/class-file/signatures";
import {
  type ClassDeclaration,
  type ConstantValue,
  CONTENDED,
  type Contention,
  type FieldDeclaration,
  type Storage,
} from "../../symbols/declarations";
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
  rare?: { contended?: string; earlier?: Record<string, PackedStorage> },
];

export type PackedStorage = [superclass: string, fields: PackedField[], contended?: string];

/** The constant is text, since JSON has no long, NaN or infinity. */
export type PackedField = [
  name: string,
  flags: number,
  signature: string,
  rare?: { constant?: string; contended?: string },
];

export function unpackClass(name: string, packed: PackedClass): ClassDeclaration {
  const [simpleName, kind, flags, outer, signature, memberClasses, fields, methods, { contended, earlier } = {}] =
    packed;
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
    ...unpackContention(contended),
    ...(earlier && {
      earlier: Object.fromEntries(Object.entries(earlier).map(([release, each]) => [release, unpackStorage(each)])),
    }),
  };
}

function unpackStorage([superclass, fields, contended]: PackedStorage): Storage {
  return {
    superclass: { kind: "binary", name: superclass },
    fields: fields.map(unpackField),
    ...unpackContention(contended),
  };
}

function unpackContention(group: string | undefined): { contended?: Contention } {
  return group === undefined ? {} : { contended: { annotation: CONTENDED, group } };
}

function unpackField([name, flags, signature, { constant, contended } = {}]: PackedField): FieldDeclaration {
  const type = parseFieldSignature(signature);
  const field = { name, flags, type, ...unpackContention(contended) };
  return constant === undefined ? field : { ...field, constant: parseConstant(constant, type) };
}

function parseConstant(text: string, type: TypeRef): ConstantValue {
  if (type.kind !== "primitive") return text;
  if (type.name === "boolean") return text === "true";
  return type.name === "long" ? BigInt(text) : Number(text);
}
