/** Selects, from the class files of a JDK, what a program on the class path can see. */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Release } from "../src/protocol/jvm";
import { type ModuleInfo, readModuleInfo } from "../src/symbols/class-file/module-info";
import { readClassFile } from "../src/symbols/class-file/read";
import type { ClassDeclaration, Storage } from "../src/symbols/declarations";
import { Flag } from "../src/syntax/flags";
import { packStorage } from "./pack-class";

export interface JdkApi {
  modules: Record<string, string[]>;
  classes: ClassDeclaration[];
}

/** `image` has a folder of class files for each module. */
export function readJdkApi(image: string): JdkApi {
  const modules = new Map<string, ModuleInfo>();
  const files = new Map<string, string>();
  for (const moduleName of readdirSync(image).sort()) {
    const folder = path.join(image, moduleName);
    modules.set(moduleName, readModuleInfo(readFileSync(path.join(folder, "module-info.class"))));
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      if (file.endsWith(".class")) files.set(file.slice(0, -6).replaceAll(path.sep, "."), path.join(folder, file));
    }
  }
  const exported = new Set([...modules.values()].flatMap((module) => module.exports));
  return {
    modules: Object.fromEntries([...modules.keys()].map((name) => [name, importedPackages(name, modules)])),
    classes: selectClasses(files, exported),
  };
}

/**
 * Notes where an earlier release stores other fields. A superclass that only that release has comes along, so that
 * its subclasses can be laid out.
 */
export function addEarlierRelease(api: JdkApi, release: Release, earlier: JdkApi): void {
  const latest = new Map(api.classes.map((declaration) => [declaration.name, declaration]));
  const before = new Map(earlier.classes.map((declaration) => [declaration.name, declaration]));
  // The loop also visits what it adds.
  for (const declaration of api.classes) {
    const old = before.get(declaration.name);
    if (!old) continue;
    const storage = storageOf(old);
    const packed = packStorage(storage);
    if (JSON.stringify(packed) !== JSON.stringify(packStorage(storageOf(declaration))))
      declaration.earlier = { ...declaration.earlier, [release]: storage };
    const [superclass] = packed;
    if (latest.has(superclass)) continue;
    const bare = {
      ...before.get(superclass)!,
      flags: 0,
      outer: undefined,
      interfaces: [],
      methods: [],
      memberClasses: [],
    };
    latest.set(superclass, bare);
    api.classes.push(bare);
  }
}

function storageOf({ superclass, fields, contended }: ClassDeclaration): Storage {
  return { superclass, contended, fields: fields.filter((field) => !(field.flags & Flag.static) || field.contended) };
}

function importedPackages(moduleName: string, modules: Map<string, ModuleInfo>): string[] {
  const reached = new Set([moduleName]);
  for (const name of reached) modules.get(name)?.requiresTransitive.forEach((required) => reached.add(required));
  return [...reached].flatMap((name) => modules.get(name)?.exports ?? []).sort();
}

function selectClasses(files: Map<string, string>, exportedPackages: Set<string>): ClassDeclaration[] {
  const read = (name: string): ClassDeclaration => readClassFile(readFileSync(files.get(name)!));
  const selected = new Map<string, ClassDeclaration>();
  for (const name of files.keys()) {
    if (!exportedPackages.has(name.slice(0, name.lastIndexOf(".")))) continue;
    const declaration = read(name);
    if (declaration.outer === undefined && isVisible(declaration)) selected.set(name, declaration);
  }
  // The loop also visits what it adds. Hidden supertypes come along for the members that they pass on.
  for (const { name, outer, superclass, interfaces, memberClasses } of selected.values()) {
    const supertypes = [superclass, ...interfaces].flatMap((type) => (type?.kind === "binary" ? [type.name] : []));
    const members = memberClasses.map((member) => `${name}$${member}`).filter((member) => isVisible(read(member)));
    for (const needed of [...supertypes, ...members, ...(outer === undefined ? [] : [outer])]) {
      if (!selected.has(needed)) selected.set(needed, read(needed));
    }
  }
  return [...selected.keys()].sort().map((name) => withoutInternals(selected.get(name)!, selected));
}

/** Every field stays: a hidden one still hides an inherited name and takes room in the object. */
function withoutInternals(declaration: ClassDeclaration, selected: Map<string, unknown>): ClassDeclaration {
  return {
    ...declaration,
    fields: declaration.fields.map((field) => (isVisible(field) ? field : { ...field, constant: undefined })),
    methods: declaration.methods.filter(isVisible),
    memberClasses: declaration.memberClasses.filter((member) => selected.has(`${declaration.name}$${member}`)).sort(),
  };
}

function isVisible({ flags }: { flags: number }): boolean {
  return (flags & (Flag.public | Flag.protected)) !== 0;
}
