/** Makes symbols for the classes that the workspace finds. It is thrown away when any declaration changes. */
import type { ClassDeclaration } from "../../symbols/declarations";
import { qualify, type UnitDeclarations } from "../../symbols/from-source";
import type { LombokConfig } from "../../symbols/lombok/config";
import { ClassSymbol } from "./class-symbol";
import { delegateSources } from "./delegates";
import type { Scope } from "./scope";
import type { Type } from "./types";

export interface SourceUnit {
  file: string;
  /** Short, and different for each file. */
  tag: string;
  /** Stands for its source root. All files under one root see the same classes. */
  root: number;
  declarations: UnitDeclarations;
  options: CompilerOptions;
}

/** How a file is compiled. Versions are feature releases: 8, 17. */
export interface CompilerOptions {
  /** The version of javac. */
  compiler: number;
  /** The version that its class files are for. */
  target: number;
  lombok: LombokConfig;
}

/** What resolution needs from the workspace. The source root that asks decides which of two classes with one name is meant. */
export interface ClassFinder {
  /** The file that declares a top-level class. `neighbour` asks on behalf of a file in the same package. */
  findSource(packageName: string, simpleName: string, root: number, neighbour?: SourceUnit): SourceUnit | undefined;
  findCompiled(binaryName: string, root: number): ClassDeclaration | undefined;
  packagesOfModule(moduleName: string, root: number): string[];
}

/** Where a class comes from, and so where the names in it are looked up. */
export interface Origin {
  table: SymbolTable;
  root: number;
  unit?: SourceUnit;
}

export class SymbolTable {
  /** The files whose members the current analysis has looked at. It is stale when they change. */
  consulted = new Set<SourceUnit>();
  private consultedClasses = new Set<ClassSymbol>();
  private readonly units = new Map<SourceUnit, { scope: Scope; classes: Map<string, ClassSymbol> }>();
  private readonly byRoot: Map<string, ClassSymbol | undefined>[] = [];

  constructor(readonly finder: ClassFinder) {}

  /** Runs some work, and tells which files it consulted. */
  track<T>(work: () => T): { result: T; consulted: Set<SourceUnit> } {
    const outer = [this.consulted, this.consultedClasses] as const;
    const consulted = (this.consulted = new Set());
    this.consultedClasses = new Set();
    try {
      return { result: work(), consulted };
    } finally {
      [this.consulted, this.consultedClasses] = outer;
    }
  }

  consult(symbol: ClassSymbol): void {
    if (this.consultedClasses.has(symbol)) return;
    this.consultedClasses.add(symbol);
    for (const ancestor of symbol.ancestry.types.values()) {
      if (ancestor.symbol.origin.unit) this.consulted.add(ancestor.symbol.origin.unit);
      if (ancestor.symbol.declaration.delegates)
        for (const source of delegateSources(ancestor.symbol)) this.consult(source);
    }
  }

  symbolsOf(unit: SourceUnit): { scope: Scope; classes: Map<string, ClassSymbol> } {
    let symbols = this.units.get(unit);
    if (!symbols) {
      const origin = { table: this, root: unit.root, unit };
      const scope: Scope = { kind: "unit", origin, types: new Map() };
      symbols = { scope, classes: declareSymbols(unit.declarations.classes, scope) };
      this.units.set(unit, symbols);
    }
    return symbols;
  }

  topLevel(packageName: string, simpleName: string, { root, unit }: Origin): ClassSymbol | undefined {
    const name = qualify(packageName, simpleName);
    if (unit?.declarations.package !== packageName) return this.byBinaryName(name, root);
    const own = this.symbolsOf(unit).classes.get(name);
    const source = own ? undefined : this.finder.findSource(packageName, simpleName, root, unit);
    return own ?? (source ? this.symbolsOf(source).classes.get(name) : this.byBinaryName(name, root));
  }

  byBinaryName(name: string, root: number): ClassSymbol | undefined {
    const known = (this.byRoot[root] ??= new Map());
    if (!known.has(name)) {
      // A corrupt class file may name itself as its outer class.
      known.set(name, undefined);
      known.set(name, this.fromSource(name, root) ?? this.fromLibrary(name, root));
    }
    return known.get(name);
  }

  private fromSource(name: string, root: number): ClassSymbol | undefined {
    const dot = name.lastIndexOf(".");
    const [packageName, simpleName] = [name.slice(0, Math.max(0, dot)), name.slice(dot + 1)];
    const source =
      this.finder.findSource(packageName, simpleName, root) ??
      (simpleName.includes("$") ? this.finder.findSource(packageName, simpleName.split("$")[0], root) : undefined);
    return source && this.symbolsOf(source).classes.get(name);
  }

  private fromLibrary(name: string, root: number): ClassSymbol | undefined {
    const declaration = this.finder.findCompiled(name, root);
    if (!declaration) return undefined;
    const origin = { table: this, root };
    const outer = declaration.outer === undefined ? undefined : this.byBinaryName(declaration.outer, root);
    const scope: Scope = outer?.scope ?? { kind: "unit", origin, types: new Map() };
    return new ClassSymbol(declaration, origin, scope, outer, (member) => this.byBinaryName(member, root));
  }
}

/** Symbols for classes declared together, each after the class that it is a member of. */
export function declareSymbols(declarations: ClassDeclaration[], scope: Scope, base?: Type): Map<string, ClassSymbol> {
  const classes = new Map<string, ClassSymbol>();
  const sibling = (name: string): ClassSymbol | undefined => classes.get(name);
  for (const declaration of declarations) {
    if (classes.has(declaration.name)) continue;
    const outer = declaration.outer === undefined ? undefined : classes.get(declaration.outer);
    const symbol = new ClassSymbol(
      declaration,
      scope.origin,
      outer?.scope ?? scope,
      outer,
      sibling,
      outer ? undefined : base,
    );
    classes.set(declaration.name, symbol);
  }
  return classes;
}

/** A class that the language itself relies on, such as `String`. */
export function knownType(name: string, { table, root }: Origin): Type {
  return table.byBinaryName(name, root)?.rawType ?? { kind: "unknown", name };
}
