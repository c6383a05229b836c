import { statSync } from "../../host/files";
import { type ModuleInfo, readModuleInfo } from "../../symbols/class-file/module-info";
import { readClassFile } from "../../symbols/class-file/read";
import type { ClassDeclaration, Library } from "../../symbols/declarations";
import { openClassFolder } from "./class-folder";
import type { ClassStore } from "./class-store";
import { openJar } from "./jar";
import { jdkLibrary } from "./jdk";

const EMPTY_STORE: ClassStore = { read: () => undefined };

/** A jar or class folder, read on demand. What can't be read is reported once and is then absent. */
export function openLibrary(path: string, onProblem: (message: string) => void): Library {
  let store: ClassStore | undefined;
  let module: { info?: ModuleInfo } | undefined;
  /** Misses are not kept: there are far more of them than classes, and they are cheap. */
  const declarations = new Map<string, ClassDeclaration>();
  const unreadable = new Set<string>();

  function openStore(): ClassStore {
    try {
      return statSync(path).isDirectory() ? openClassFolder(path) : openJar(path);
    } catch (error) {
      onProblem(`The library ${path} can't be read, so its classes are unknown. ${(error as Error).message}`);
      return EMPTY_STORE;
    }
  }

  function load<T>(binaryName: string, parse: (bytes: Uint8Array) => T): T | undefined {
    store ??= openStore();
    if (unreadable.has(binaryName)) return undefined;
    try {
      const bytes = store.read(binaryName);
      return bytes && parse(bytes);
    } catch (error) {
      unreadable.add(binaryName);
      onProblem(`The class ${binaryName} in ${path} can't be read. ${(error as Error).message}`);
      return undefined;
    }
  }

  return {
    find(binaryName) {
      const declaration = declarations.get(binaryName) ?? load(binaryName, readClassFile);
      // A folder one level too high or low has the right file for the wrong name.
      if (declaration?.name !== binaryName) return undefined;
      declarations.set(declaration.name, declaration);
      return declaration;
    },
    packagesOfModule(moduleName) {
      const { info } = (module ??= { info: load("module-info", readModuleInfo) });
      if (info?.name !== moduleName) return undefined;
      const inherited = info.requiresTransitive.flatMap((required) => jdkLibrary().packagesOfModule(required) ?? []);
      return [...new Set([...info.exports, ...inherited])];
    },
  };
}
