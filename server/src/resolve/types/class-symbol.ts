/** A declaration whose names are looked up, each when it is first needed. */
import type { ClassDeclaration, ConstantValue, FieldDeclaration, MethodDeclaration } from "../../symbols/declarations";
import { Flag } from "../../syntax/flags";
import type { TypeRef } from "../../syntax/type-ref";
import { delegatedMethods } from "./delegates";
import { declareTypeVariables, resolveErased, resolveType, type Scope } from "./scope";
import type { Origin, SourceUnit } from "./symbol-table";
import {
  argumentsOf,
  type ClassType,
  erase,
  isRaw,
  NO_TYPES,
  OBJECT,
  substitute,
  type Type,
  type TypeVariable,
} from "./types";

export class ClassSymbol {
  readonly name: string;
  /** Its name, and for a source class the tag of its file. A model of a JDK class has none. */
  readonly id: string;
  readonly typeVariables: readonly TypeVariable[];
  readonly rawType: ClassType = { kind: "class", symbol: this, args: NO_TYPES };
  /** The type of `this`. */
  readonly thisType: ClassType;
  /** Where its members are resolved. */
  readonly scope: Scope;
  /** Its own and inherited methods by name, filled by `members.ts`. */
  readonly methodCache = new Map<string, readonly MethodSymbol[]>();
  private readonly headerScope: Scope;
  private cachedSupers: readonly Type[] | undefined;
  private cachedAncestry: Ancestry | undefined;
  private cachedFields: Map<string, FieldSymbol> | undefined;
  private cachedMethods: Map<string, MethodSymbol[]> | undefined;

  constructor(
    readonly declaration: ClassDeclaration,
    readonly origin: Origin,
    enclosing: Scope,
    /** The class that it is a member of. */
    readonly outer: ClassSymbol | undefined,
    /** Finds its member classes by binary name. */
    readonly sibling: (name: string) => ClassSymbol | undefined,
    /** An anonymous class's supertype, which inference may have had a part in. */
    private readonly base?: Type,
  ) {
    this.name = declaration.name;
    this.id = origin.unit?.tag ? `${this.name}@${origin.unit.tag}` : this.name;
    const { scope, variables } = declareTypeVariables(declaration.typeParameters, enclosing, () => this.scope);
    this.typeVariables = variables;
    this.headerScope = scope;
    this.scope = { kind: "class", symbol: this, parent: scope, origin };
    this.thisType = {
      kind: "class",
      symbol: this,
      args: variables,
      outer: this.isInnerMember ? outer?.thisType : undefined,
    };
  }

  get isInterface(): boolean {
    return this.declaration.kind === "interface";
  }

  get isInnerMember(): boolean {
    return this.outer !== undefined && !(this.declaration.flags & Flag.static);
  }

  get package(): string {
    return this.name.slice(0, Math.max(0, this.name.lastIndexOf(".")));
  }

  private resolveSupers(resolve: (ref: TypeRef, scope: Scope) => Type): Type[] {
    if (this.base) return [this.base];
    const { superclass = { kind: "binary", name: OBJECT }, interfaces } = this.declaration;
    return this.name === OBJECT ? [] : [superclass, ...interfaces].map((ref) => resolve(ref, this.headerScope));
  }

  /** Superclass first. They are found apart from their arguments, since those may name inherited member classes. */
  get erasedSupers(): readonly Type[] {
    if (!this.cachedSupers) {
      this.cachedSupers = NO_TYPES;
      this.cachedSupers = this.resolveSupers(resolveErased);
    }
    return this.cachedSupers;
  }

  get superclass(): Type | undefined {
    const first = this.erasedSupers[0];
    return first?.kind === "class" ? this.ancestry.types.get(first.symbol.name) : first;
  }

  get ancestry(): Ancestry {
    if (!this.cachedAncestry) {
      // Resolving a supertype's arguments can come back here, and in cyclic inheritance so can the supertypes.
      const types = new Map([[this.name, this.thisType]]);
      const ancestry: Ancestry = (this.cachedAncestry = { types, lacksAny: false });
      const supers = this.resolveSupers(resolveType);
      const inherited = supers.flatMap((type, index) => inherit(type, index === 0, ancestry));
      // Classes come before interfaces, as they do when a member is looked up.
      for (const isInterface of [false, true]) {
        for (const type of inherited) {
          if (type.symbol.isInterface === isInterface && !types.has(type.symbol.name))
            types.set(type.symbol.name, type);
        }
      }
    }
    return this.cachedAncestry;
  }

  field(name: string): FieldSymbol | undefined {
    this.cachedFields ??= new Map(
      this.declaration.fields
        .filter(({ flags }) => !(flags & Flag.synthetic))
        .map((field) => [field.name, new FieldSymbol(this, field)]),
    );
    return this.cachedFields.get(name);
  }

  get methods(): ReadonlyMap<string, readonly MethodSymbol[]> {
    if (!this.cachedMethods) {
      this.cachedMethods = new Map();
      const delegated = delegatedMethods(this).map(({ declaration }) => declaration);
      for (const declaration of [...this.declaration.methods, ...delegated]) {
        const overloads = this.cachedMethods.get(declaration.name) ?? [];
        overloads.push(new MethodSymbol(this, declaration));
        this.cachedMethods.set(declaration.name, overloads);
      }
    }
    return this.cachedMethods;
  }
}

export interface Ancestry {
  /** The class and all its supertypes by name, in terms of its own type variables. */
  types: Map<string, ClassType>;
  /** A superclass that was not found. It may declare any field. */
  missingSuperclass?: string;
  /** Whether any supertype was not found. */
  lacksAny: boolean;
}

function inherit(type: Type, isSuperclass: boolean, into: Ancestry): ClassType[] {
  if (type.kind !== "class") {
    into.lacksAny = true;
    if (isSuperclass) into.missingSuperclass = (type.kind === "unknown" && type.name) || "its superclass";
    return [];
  }
  const { types, lacksAny, missingSuperclass } = type.symbol.ancestry;
  into.lacksAny ||= lacksAny;
  into.missingSuperclass ??= missingSuperclass;
  const substitution = argumentsOf(type);
  return [...types.values()].map(
    (ancestor) => (isRaw(type) ? erase(ancestor) : substitute(ancestor, substitution)) as ClassType,
  );
}

export class FieldSymbol {
  /** Filled by `field-constants.ts`, with the files that the value was taken from. */
  constant: { value: ConstantValue | undefined; sources: Iterable<SourceUnit> } | undefined;
  private cachedType: Type | undefined;

  constructor(
    readonly owner: ClassSymbol,
    readonly declaration: FieldDeclaration,
  ) {}

  get type(): Type {
    return (this.cachedType ??= resolveType(this.declaration.type, this.owner.scope));
  }
}

export interface Signature {
  scope: Scope;
  typeVariables: readonly TypeVariable[];
  parameters: readonly Type[];
  result: Type;
}

export class MethodSymbol {
  private cachedSignature: Signature | undefined;

  constructor(
    readonly owner: ClassSymbol,
    readonly declaration: MethodDeclaration,
  ) {}

  get signature(): Signature {
    if (!this.cachedSignature) {
      const { typeParameters, parameters, result } = this.declaration;
      const { scope, variables } = declareTypeVariables(typeParameters, this.owner.scope);
      this.cachedSignature = {
        scope,
        typeVariables: variables,
        parameters: parameters.map((parameter) => resolveType(parameter, scope)),
        result: resolveType(result, scope),
      };
    }
    return this.cachedSignature;
  }
}

export function hasFlag({ declaration }: ClassSymbol | FieldSymbol | MethodSymbol, flag: number): boolean {
  return (declaration.flags & flag) !== 0;
}
