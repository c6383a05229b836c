/** Decides which folders are modules, and gives each file to the nearest one above it. */
import { ancestorsOf } from "../host/files";
import { path } from "../host/paths";
import { type ModuleKind, SOURCE_FOLDER } from "./markers";
import type { Harvest } from "./walk";

export interface ModuleFolder {
  root: string;
  kind: ModuleKind;
  /** The module in whose folder it lies. */
  enclosing?: ModuleFolder;
  sources: string[];
  supportingSources: string[];
}

/** What a module needs. Both lists are transitive, nearest first. */
export interface Needs {
  modules: ModuleFolder[];
  classpath: string[];
}

/** Sorted by root. Modules with no Java file are there too: a parent pom still has its say. */
export function assignModules(harvest: Harvest, projectRoots: string[]): ModuleFolder[] {
  const modules = new Map<string, ModuleFolder>();
  const moduleAround = (folder: string): ModuleFolder | undefined =>
    modules.get(ancestorsOf(folder).find((ancestor) => modules.has(ancestor)) ?? "");

  const starts = new Set(projectRoots.filter((root) => !harvest.nested.has(root)));
  for (const root of [...new Set([...starts, ...harvest.moduleKinds.keys()])].sort()) {
    const kind = harvest.moduleKinds.get(root) ?? "plain";
    const enclosing = moduleAround(root);
    if (enclosing && !starts.has(root) && isPartOf(enclosing, root, kind)) continue;
    modules.set(root, { root, kind, enclosing, sources: [], supportingSources: [] });
  }

  const owners = new Map<string, ModuleFolder | undefined>();
  for (const { path: file, role } of harvest.files.values()) {
    const folder = path.dirname(file);
    if (!owners.has(folder)) owners.set(folder, moduleAround(folder));
    owners.get(folder)?.[role === "source" ? "sources" : "supportingSources"].push(file);
  }
  return [...modules.values()];
}

function isPartOf(enclosing: ModuleFolder, root: string, kind: ModuleKind): boolean {
  switch (kind) {
    case "maven":
    case "gradle":
      return false;
    case "java-module":
      return enclosing.kind === "maven" || enclosing.kind === "gradle";
    case "plain":
      // A package that is called `src`.
      return (
        enclosing.kind === "java-module" || path.relative(enclosing.root, root).split(path.sep)[0] === SOURCE_FOLDER
      );
  }
}
