/** What other code can know of a class: plain data with no bodies and no positions, from source or a class file. */
import type { Release } from "../protocol/jvm";
import type { TypeParameter, TypeRef } from "../syntax/type-ref";

export interface ClassDeclaration {
  /** Binary name. */
  name: string;
  /** Empty for an anonymous class. */
  simpleName: string;
  kind: "class" | "interface" | "enum" | "record";
  /** `Flag` bits, the implicit ones included: a nested enum is static, a member of an interface is public. */
  flags: number;
  /** Binary name of the class that it is a member of. */
  outer?: string;
  typeParameters: TypeParameter[];
  /** Absent means `Object`. */
  superclass?: TypeRef;
  interfaces: TypeRef[];
  /** In declaration order, so a record's instance fields are its components. Synthetic instance fields too. */
  fields: FieldDeclaration[];
  methods: MethodDeclaration[];
  /** Simple names. */
  memberClasses: string[];
  contended?: Contention;
  delegates?: Delegate[];
  /** For a class of the JDK: the earlier releases in which its objects held something else. */
  earlier?: Partial<Record<Release, Storage>>;
}

/** A field or method with Lombok's `@Delegate`. The class has the public methods of `types`, less those of `excludes`. */
export interface Delegate {
  kind: "field" | "method";
  name: string;
  types: TypeRef[];
  excludes: TypeRef[];
}

/** What decides the layout of a class's objects. */
export type Storage = Pick<ClassDeclaration, "superclass" | "fields" | "contended">;

export const CONTENDED = "jdk.internal.vm.annotation.Contended";

/** An annotation that is called `Contended`, and so may be the JDK's. */
export interface Contention {
  /** As written. */
  annotation: string;
  group: string;
}

/** A `long` is a bigint, a `char` is its code, and other numeric types are numbers. */
export type ConstantValue = boolean | number | bigint | string;

export interface FieldDeclaration {
  name: string;
  flags: number;
  type: TypeRef;
  /** From a class file: the value of a constant variable (JLS 4.12.4). */
  constant?: ConstantValue;
  /** From source: the initialiser, if it might be a constant expression. */
  constantSource?: string;
  contended?: Contention;
}

export interface MethodDeclaration {
  /** `<init>` for a constructor. */
  name: string;
  flags: number;
  typeParameters: TypeParameter[];
  /** As declared in source, with no outer instance. The last of a varargs method is an array. */
  parameters: TypeRef[];
  result: TypeRef;
}

/** Compiled classes: a jar, a class folder or the JDK's signatures. */
export interface Library {
  find(binaryName: string): ClassDeclaration | undefined;
  /** The packages that `import module` brings in, with those of the modules that it requires transitively. */
  packagesOfModule(moduleName: string): string[] | undefined;
}
