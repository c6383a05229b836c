import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import type { ClassDeclaration, FieldDeclaration, MethodDeclaration } from "../declarations";
import { readContention } from "./annotations";
import type { ConstantPool } from "./constant-pool";
import { type ClassSignature, parseClassSignature, parseFieldSignature, parseMethodSignature } from "./signatures";
import { attribute, type Attributes, type ClassFile, type Member, readStructure } from "./structure";

export { ClassFileError } from "./byte-reader";

const Access = { bridge: 0x40, interface: 0x200, synthetic: 0x1000, enum: 0x4000 };

// The same bit means different things on a class, a field and a method.
const COMMON_FLAGS = Flag.public | Flag.private | Flag.protected | Flag.static | Flag.final;
const CLASS_FLAGS = COMMON_FLAGS | Flag.abstract;
const FIELD_FLAGS = COMMON_FLAGS | Flag.volatile;
const METHOD_FLAGS = COMMON_FLAGS | Flag.abstract | Flag.native | Flag.varargs;

/** A row of the InnerClasses attribute (JVMS 4.7.6). */
interface NestedClass {
  name: string;
  outer?: string;
  simpleName: string;
  access: number;
}

/** What source code can see of a compiled class, and what its objects hold. Throws `ClassFileError` if the bytes are malformed. */
export function readClassFile(bytes: Uint8Array): ClassDeclaration {
  const file = readStructure(bytes);
  const { name, pool } = file;
  const nestedClasses = readNestedClasses(file);
  const nesting = nestedClasses.find((nested) => nested.name === name);
  const kind = kindOf(file);
  const implicitParameters = countImplicitParameters(kind, nesting);
  return {
    name,
    simpleName: nesting?.simpleName ?? name.slice(name.lastIndexOf(".") + 1),
    kind,
    flags: (nesting ?? file).access & CLASS_FLAGS,
    ...(nesting?.outer !== undefined && { outer: nesting.outer }),
    ...readSupertypes(file),
    fields: file.fields.filter(isKeptField).map((field) => readField(field, pool)),
    methods: file.methods.filter(isDeclaredMethod).map((method) => readMethod(method, pool, implicitParameters)),
    memberClasses: nestedClasses
      .filter((nested) => nested.outer === name && nested.simpleName !== "" && !(nested.access & Access.synthetic))
      .map((nested) => nested.simpleName),
    ...readContention(file, pool),
  };
}

function kindOf({ access, superclass }: ClassFile): ClassDeclaration["kind"] {
  if (access & Access.interface) return "interface";
  // The body of an enum constant has the flag too.
  if (access & Access.enum && superclass === "java.lang.Enum") return "enum";
  return superclass === "java.lang.Record" ? "record" : "class";
}

function readNestedClasses(file: ClassFile): NestedClass[] {
  const reader = attribute(file, "InnerClasses");
  if (!reader) return [];
  return reader.table(() => {
    const [inner, outer, simpleName, access] = [reader.u2(), reader.u2(), reader.u2(), reader.u2()];
    return {
      name: file.pool.className(inner),
      outer: outer === 0 ? undefined : file.pool.className(outer),
      simpleName: simpleName === 0 ? "" : file.pool.text(simpleName),
      access,
    };
  });
}

/** What the compiler puts before a constructor's parameters: an enum's name and ordinal, or the outer instance. */
function countImplicitParameters(kind: ClassDeclaration["kind"], nesting: NestedClass | undefined): number {
  if (kind === "enum") return 2;
  return nesting?.outer !== undefined && !(nesting.access & Flag.static) ? 1 : 0;
}

function readSupertypes(file: ClassFile): ClassSignature {
  const signature = signatureOf(file, file.pool);
  if (signature !== undefined) return parseClassSignature(signature);
  const { superclass, interfaces } = file;
  const refer = (name: string): TypeRef => ({ kind: "binary", name });
  return {
    typeParameters: [],
    ...(superclass !== undefined && superclass !== "java.lang.Object" && { superclass: refer(superclass) }),
    interfaces: interfaces.map(refer),
  };
}

function readField(member: Member, pool: ConstantPool): FieldDeclaration {
  const { name, access, descriptor } = member;
  const type = parseFieldSignature(signatureOf(member, pool) ?? descriptor);
  const flags = (access & FIELD_FLAGS) | (isSynthetic(member) ? Flag.synthetic : 0);
  const field: FieldDeclaration = { name, flags, type, ...readContention(member, pool) };
  const value = attribute(member, "ConstantValue");
  if (value && access & Flag.final) field.constant = pool.constant(value.u2(), descriptor);
  return field;
}

function readMethod(member: Member, pool: ConstantPool, implicitParameters: number): MethodDeclaration {
  const { name, access, descriptor } = member;
  const signature = parseMethodSignature(signatureOf(member, pool) ?? descriptor);
  if (name === "<init>" && implicitParameters > 0) {
    // A descriptor always has the implicit parameters; whether a signature does is up to the compiler.
    const declared = parseMethodSignature(descriptor).parameters.length - implicitParameters;
    signature.parameters.splice(0, signature.parameters.length - declared);
  }
  const canBeVarargs = signature.parameters.at(-1)?.kind === "array";
  return { name, flags: access & METHOD_FLAGS & (canBeVarargs ? ~0 : ~Flag.varargs), ...signature };
}

function signatureOf(owner: { attributes: Attributes }, pool: ConstantPool): string | undefined {
  const reader = attribute(owner, "Signature");
  return reader && pool.text(reader.u2());
}

/** Before Java 5 this was an attribute. */
function isSynthetic(member: Member): boolean {
  return (member.access & Access.synthetic) !== 0 || member.attributes.has("Synthetic");
}

/** No code can name a synthetic field, but it takes room in an object. */
function isKeptField(field: Member): boolean {
  return !isSynthetic(field) || !(field.access & Flag.static);
}

function isDeclaredMethod(method: Member): boolean {
  return !isSynthetic(method) && !(method.access & Access.bridge) && method.name !== "<clinit>";
}
