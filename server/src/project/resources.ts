/** A Java file in a resource folder is data, such as a template or a test's input. No build compiles it. */
import { isWithin } from "../host/files";
import type { BuildReader } from "./build-reader";
import { memoize } from "./memoize";
import type { ModuleFolder } from "./modules";

/**
 * Takes such files out of the modules, also of those that lie in a resource folder, and returns those folders.
 * An input inside one is still analysed, and the rest of that folder then resolves its names.
 */
export function dropResources(modules: ModuleFolder[], builds: BuildReader, inputs: string[]): string[] {
  const dropped = new Set<string>();
  const foldersAround = memoize((module: ModuleFolder): string[] => {
    const outer = module.enclosing ? foldersAround(module.enclosing) : [];
    const isData = outer.some((folder) => isWithin(module.root, folder) && inputsIn(folder).length === 0);
    if (isData) return outer;
    const { resourceFolders, sourceFolders } = builds.sourceSetsOf(module);
    // Builds often take resources from their source folders, or from their root.
    const isApart = (folder: string): boolean =>
      !isWithin(module.root, folder) &&
      !sourceFolders.some((source) => isWithin(source, folder) || isWithin(folder, source));
    return [...resourceFolders.filter(isApart), ...outer];
  });
  const inputsIn = memoize((folder: string) => inputs.filter((input) => isWithin(input, folder)));

  for (const module of modules) {
    if (module.sources.length + module.supportingSources.length === 0) continue;
    for (const folder of foldersAround(module)) {
      const asked = inputsIn(folder);
      const isOutside = (file: string): boolean => !isWithin(file, folder);
      const isAnalysed = (file: string): boolean => isOutside(file) || asked.some((input) => isWithin(file, input));
      const supporting = [...module.supportingSources, ...module.sources.filter((file) => !isAnalysed(file))];
      module.sources = module.sources.filter(isAnalysed);
      module.supportingSources = asked.length > 0 ? supporting : supporting.filter(isOutside);
      if (asked.length === 0) dropped.add(folder);
    }
  }
  return [...dropped];
}
