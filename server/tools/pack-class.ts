/** The inverse of `unpackClass`. */
import { PRIMITIVE_CODES } from "../src/protocol/jvm";
import type { ClassDeclaration, FieldDeclaration, MethodDeclaration, Storage } from "../src/symbols/declarations";
import type { BinaryRef, TypeParameter, TypeRef } from "../src/syntax/type-ref";
import type { PackedClass, PackedField, PackedStorage } from "../src/project/libraries/jdk-format";

const OBJECT: TypeRef = { kind: "binary", name: "java.lang.Object" };

export function packClass(declaration: ClassDeclaration): PackedClass {
  const { simpleName, kind, flags, outer = "", typeParameters, superclass = OBJECT, interfaces } = declaration;
  const earlier =
    declaration.earlier &&
    Object.entries(declaration.earlier).map(([release, each]) => [release, packStorage(each)] as const);
  return [
    simpleName,
    kind,
    flags,
    outer,
    printTypeParameters(typeParameters) + printTypes([superclass, ...interfaces]),
    declaration.memberClasses,
    declaration.fields.map(packField),
    declaration.methods.map((method) => [method.name, method.flags, printMethod(method)]),
    ...unlessEmpty({ contended: declaration.contended?.group, earlier: earlier && Object.fromEntries(earlier) }),
  ];
}

function unlessEmpty<Rare extends object>(rare: Rare): [Rare?] {
  return Object.values(rare).some((value) => value !== undefined) ? [rare] : [];
}

export function packStorage({ superclass, fields, contended }: Storage): PackedStorage {
  const name = superclass?.kind === "binary" ? superclass.name : "java.lang.Object";
  return contended ? [name, fields.map(packField), contended.group] : [name, fields.map(packField)];
}

function packField({ name, flags, type, constant, contended }: FieldDeclaration): PackedField {
  const text = Object.is(constant, -0) ? "-0" : constant?.toString();
  return [name, flags, printType(type), ...unlessEmpty({ constant: text, contended: contended?.group })];
}

function printMethod({ typeParameters, parameters, result }: MethodDeclaration): string {
  return `${printTypeParameters(typeParameters)}(${printTypes(parameters)})${printType(result)}`;
}

function printTypeParameters(parameters: TypeParameter[]): string {
  const print = ({ name, bounds }: TypeParameter): string =>
    [name, ...(bounds.length > 0 ? bounds : [OBJECT]).map(printType)].join(":");
  return parameters.length === 0 ? "" : `<${parameters.map(print).join("")}>`;
}

function printTypes(types: TypeRef[]): string {
  return types.map(printType).join("");
}

function printType(type: TypeRef): string {
  switch (type.kind) {
    case "primitive":
      return PRIMITIVE_CODES[type.name];
    case "array":
      return `[${printType(type.element)}`;
    case "named":
      return `T${type.name};`;
    case "binary":
      return `L${printClassType(type)};`;
    case "wildcard":
      if (type.extends) return `+${printType(type.extends)}`;
      return type.super ? `-${printType(type.super)}` : "*";
  }
}

function printClassType({ name, outer, args }: BinaryRef): string {
  const path = outer ? `${printClassType(outer)}.${name.slice(outer.name.length + 1)}` : name.replaceAll(".", "/");
  return args ? `${path}<${printTypes(args)}>` : path;
}
