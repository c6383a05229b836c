/** Dependencies between folders that have a `module-info.java` and no build file, as in the JDK's sources. */
import { closestTo } from "../host/files";
import { path } from "../host/paths";
import type { ModuleFolder } from "./modules";
import { MODULE_INFO } from "./markers";
import { javaWithoutComments } from "./probe";

const MODULE_NAME = /\bmodule\s+([^\s{]+)\s*\{/;
const REQUIRES = /\brequires\s+(?:(?:transitive|static)\s+)*([^\s;]+)\s*;/g;

/** Returns a function that gives the modules that one requires, transitively and nearest first. */
export function linkJavaModules(modules: ModuleFolder[]): (module: ModuleFolder) => ModuleFolder[] {
  const javaModules = modules.filter(({ kind }) => kind === "java-module");
  const descriptors = new Map(javaModules.map((module) => [module, readDescriptor(module.root)]));
  const named = (name: string): ModuleFolder[] => javaModules.filter((other) => descriptors.get(other)?.name === name);
  return (module) => {
    const reached = new Set([module]);
    for (const current of reached) {
      for (const name of descriptors.get(current)?.requires ?? []) {
        const required = closestTo(current.root, named(name));
        if (required) reached.add(required);
      }
    }
    return [...reached].slice(1);
  };
}

function readDescriptor(root: string): { name?: string; requires: string[] } {
  const text = javaWithoutComments(path.join(root, MODULE_INFO));
  const requires = [...text.matchAll(REQUIRES)].map((match) => match[1]);
  return { name: MODULE_NAME.exec(text)?.[1], requires: [...requires, "java.base"] };
}
