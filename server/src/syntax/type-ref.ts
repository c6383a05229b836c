/** A type as it is written, in source or in a class file, before any name in it is looked up. */

export const PRIMITIVE_NAMES = ["boolean", "byte", "short", "char", "int", "long", "float", "double", "void"] as const;
export type PrimitiveName = (typeof PRIMITIVE_NAMES)[number];

export type TypeRef =
  | { kind: "primitive"; name: PrimitiveName }
  | { kind: "array"; element: TypeRef }
  | NamedRef
  | BinaryRef
  | { kind: "wildcard"; extends?: TypeRef; super?: TypeRef };

/** A name that its scope gives meaning: a class, a package before a dot, or a type variable. */
export interface NamedRef {
  kind: "named";
  name: string;
  qualifier?: NamedRef;
  /** Empty for a diamond. */
  args?: TypeRef[];
}

/** A class by its binary name, `java.util.Map$Entry`. `outer` is there when it has arguments: `Outer<T>.Inner`. */
export interface BinaryRef {
  kind: "binary";
  name: string;
  outer?: BinaryRef;
  args?: TypeRef[];
}

export interface TypeParameter {
  name: string;
  bounds: TypeRef[];
}

export const VOID: TypeRef = { kind: "primitive", name: "void" };

/** A type's simple name without its arguments: `Entry[]`. */
export function writtenName(type: TypeRef): string {
  if (type.kind === "array") return `${writtenName(type.element)}[]`;
  if (type.kind === "wildcard") return "?";
  return type.name.slice(type.name.lastIndexOf(".") + 1);
}
