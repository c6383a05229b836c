/** Finds classes by name. It knows only file names at first, and reads a file's declarations when they are asked for. */
import { path } from "../host/paths";
import { group, rollup } from "d3-array";
import type { ClassFinder, CompilerOptions, SourceUnit } from "../resolve/types/symbol-table";
import type { ClassDeclaration, Library } from "../symbols/declarations";
import { qualify, type UnitDeclarations } from "../symbols/from-source";
import { hash } from "../host/hash";
import { jdkLibrary } from "../project/libraries/jdk";
import { openLibrary } from "../project/libraries/open";
import { compilationOf, type Module } from "../project/project";

const NO_MODULE: Module = { root: "", sources: [], supportingSources: [], dependencies: [], classpath: [] };

interface SourceRoot {
  module: number;
  folder: string;
}

export class WorkspaceClassFinder implements ClassFinder {
  private readonly places = new Map<string, { module: number; isSupporting: boolean }>();
  private readonly filesByStem: Map<string, string[]>;
  private readonly filesByFolder: Map<string, string[]>;
  private readonly units = new Map<string, SourceUnit | undefined>();
  private readonly roots: SourceRoot[] = [];
  private readonly rootIds = new Map<string, number>();
  private readonly libraries = new Map<string, Library>();
  /** For a package as some folder sees it: its top-level classes that aren't named after their files. */
  private secondaryClasses = new Map<string, Map<string, SourceUnit[]>>();

  constructor(
    private readonly modules: Module[],
    /** The JDK that is taken to compile a file whose build doesn't say. */
    private readonly release: number,
    private readonly readDeclarations: (file: string) => UnitDeclarations | undefined,
    private readonly onProblem: (file: string, message: string) => void,
  ) {
    modules.forEach(({ sources, supportingSources }, module) => {
      for (const file of sources) this.places.set(file, { module, isSupporting: false });
      for (const file of supportingSources) this.places.set(file, { module, isSupporting: true });
    });
    this.filesByStem = group(this.places.keys(), (file) => path.basename(file, ".java"));
    this.filesByFolder = group(this.places.keys(), (file) => path.dirname(file));
  }

  /** The unit of a file whose declarations have been read. */
  loaded(file: string): SourceUnit | undefined {
    return this.units.get(file);
  }

  isLoaded(file: string): boolean {
    return this.units.has(file);
  }

  load(file: string): SourceUnit | undefined {
    return this.units.has(file) ? this.units.get(file) : this.store(file, this.readDeclarations(file));
  }

  store(file: string, declarations: UnitDeclarations | undefined): SourceUnit | undefined {
    if (this.units.has(file)) this.secondaryClasses = new Map();
    const unit = declarations && {
      file,
      tag: this.moduleAt(0).isModel ? "" : hash(file).slice(0, 8),
      root: this.rootOf(file, declarations.package),
      declarations,
      options: this.optionsOf(file),
    };
    this.units.set(file, unit);
    return unit;
  }

  optionsOf(file: string): CompilerOptions {
    const module = this.moduleAt(this.places.get(file)?.module ?? 0);
    const { target, compiler = Math.max(this.release, target ?? 0) } = compilationOf(module, file) ?? {};
    return { compiler, target: target ?? compiler, lombok: module.lombok?.[path.dirname(file)] ?? {} };
  }

  private rootOf(file: string, packageName: string): number {
    // A document that is not on disk belongs to the first module.
    const module = this.places.get(file)?.module ?? 0;
    const folder = path.join(path.dirname(file), ...packageName.split(".").map((part) => part && ".."));
    const key = `${module} ${folder}`;
    if (!this.rootIds.has(key)) this.rootIds.set(key, this.roots.push({ module, folder }) - 1);
    return this.rootIds.get(key)!;
  }

  findSource(packageName: string, simpleName: string, root: number, neighbour?: SourceUnit): SourceUnit | undefined {
    const name = qualify(packageName, simpleName);
    const named = (this.filesByStem.get(simpleName) ?? [])
      .flatMap((file) => this.load(file) ?? [])
      .filter(({ declarations }) => declarations.classes.some((each) => each.name === name));
    const isAtHome = named.some((unit) => unit.root === root);
    const candidates =
      neighbour && !isAtHome ? [...named, ...(this.secondaryClassesNear(neighbour).get(name) ?? [])] : named;
    if (candidates.length === 0) return undefined;

    const { module, folder } = this.roots[root];
    const visible = [module, ...this.moduleAt(module).dependencies];
    const rank = ({ file }: SourceUnit): [number, number, number] => {
      const place = this.places.get(file)!;
      const distance = visible.indexOf(place.module);
      const stepsUp = path.relative(folder, file).split(path.sep).lastIndexOf("..");
      return [distance < 0 ? visible.length : distance, Number(place.isSupporting), stepsUp];
    };
    const [[[distance], best]] = candidates
      .map((unit) => [rank(unit), unit] as const)
      .sort(([a], [b]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
    // A module that it doesn't depend on counts only where its own libraries have no such class.
    return distance < visible.length || !this.fromClasspath(name, module) ? best : undefined;
  }

  private secondaryClassesNear({
    file,
    declarations: { package: packageName },
  }: SourceUnit): Map<string, SourceUnit[]> {
    const home = path.dirname(file);
    const key = `${packageName} ${home}`;
    let classes = this.secondaryClasses.get(key);
    if (!classes) {
      const ending = path.sep + packageName.replaceAll(".", path.sep);
      const near = [...this.filesByFolder].flatMap(([folder, files]) =>
        folder === home || folder.endsWith(ending) ? files : [],
      );
      const found = near
        .flatMap((each) => this.load(each) ?? [])
        .flatMap((unit) => {
          const stem = path.basename(unit.file, ".java");
          return unit.declarations.classes
            .filter(({ simpleName, outer }) => outer === undefined && simpleName !== stem)
            .map(({ name }) => ({ name, unit }));
        });
      classes = rollup(
        found,
        (namesakes) => namesakes.map(({ unit }) => unit),
        ({ name }) => name,
      );
      this.secondaryClasses.set(key, classes);
    }
    return classes;
  }

  findCompiled(binaryName: string, root: number): ClassDeclaration | undefined {
    return jdkLibrary().find(binaryName) ?? this.fromClasspath(binaryName, this.roots[root].module);
  }

  packagesOfModule(moduleName: string, root: number): string[] {
    for (const library of [jdkLibrary(), ...this.librariesOf(this.roots[root].module)]) {
      const packages = library.packagesOfModule(moduleName);
      if (packages) return packages;
    }
    return [];
  }

  private fromClasspath(binaryName: string, module: number): ClassDeclaration | undefined {
    // Only the JDK may define these, and not asking spares a first hover the opening of every jar.
    if (binaryName.startsWith("java.")) return undefined;
    for (const library of this.librariesOf(module)) {
      const declaration = library.find(binaryName);
      if (declaration) return declaration;
    }
    return undefined;
  }

  private librariesOf(module: number): Library[] {
    return this.moduleAt(module).classpath.map((entry) => {
      if (!this.libraries.has(entry))
        this.libraries.set(
          entry,
          openLibrary(entry, (message) => this.onProblem(entry, message)),
        );
      return this.libraries.get(entry)!;
    });
  }

  private moduleAt(index: number): Module {
    return this.modules[index] ?? NO_MODULE;
  }
}
