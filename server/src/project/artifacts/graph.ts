import type { ModuleFolder, Needs } from "../modules";
import { type Dependency, keyOf } from "./dependency";

/** A dependency once it is found: a jar, a module of the workspace, or only a list of further dependencies. */
export interface Artifact {
  jar?: string;
  module?: ModuleFolder;
  dependencies: Dependency[];
}

export interface Resolver {
  /** Applies the project's own choices to a dependency of a dependency. */
  manage(dependency: Dependency): Dependency;
  locate(dependency: Dependency): Artifact | undefined;
}

/** Breadth first, so the nearest version of each artifact wins and, among those as near, the first. */
export function resolveGraph(direct: Dependency[], resolver: Resolver): Needs {
  const needs: Needs = { modules: [], classpath: [] };
  const seen = new Set<string>();
  const queue = [...direct];
  for (const dependency of queue) {
    if (seen.has(keyOf(dependency))) continue;
    seen.add(keyOf(dependency));
    const artifact = resolver.locate(dependency);
    if (artifact?.jar) needs.classpath.push(artifact.jar);
    if (artifact?.module) needs.modules.push(artifact.module);
    for (const next of artifact?.dependencies ?? []) {
      if (!isPassedOn(next) || isExcluded(next, dependency.exclusions)) continue;
      const managed = resolver.manage(next);
      queue.push({ ...managed, exclusions: [...dependency.exclusions, ...managed.exclusions] });
    }
  }
  return needs;
}

/** Tests compile against the runtime scope too. */
function isPassedOn({ scope = "compile", optional }: Dependency): boolean {
  return !optional && (scope === "compile" || scope === "runtime");
}

function isExcluded({ group, artifact }: Dependency, exclusions: string[]): boolean {
  return [`${group}:${artifact}`, `${group}:*`, `*:${artifact}`, "*:*"].some((pattern) => exclusions.includes(pattern));
}
