/** Asks whatever describes a module: its pom, its Gradle scripts, both, or its folders. */
import { statOf } from "../host/files";
import { path } from "../host/paths";
import type { BuildContext, BuildReader } from "./build-reader";
import { type GradleReader, readGradleBuilds } from "./gradle/link";
import { libraryJarsOf } from "./jars";
import { linkJavaModules } from "./java-modules";
import { readMavenBuilds } from "./maven/link";
import { memoize } from "./memoize";
import type { ModuleFolder } from "./modules";
import { buildToolsIn, gradleRootOf } from "./surroundings";

export function readBuilds(modules: ModuleFolder[], context: BuildContext): BuildReader {
  // Each is set up on first use, so that a project is not bothered with the settings of a tool that it doesn't use.
  let mavenReader: BuildReader | undefined;
  let gradleReader: GradleReader | undefined;
  const maven = (): BuildReader => (mavenReader ??= readMavenBuilds(modules, context));
  const gradle = (): GradleReader => (gradleReader ??= readGradleBuilds(modules, context));
  const requiredModules = linkJavaModules(modules);
  const noBuild: BuildReader = {
    needsOf: (module) => ({
      modules: requiredModules(module),
      classpath: libraryJarsOf(module.root, context.mayOpen),
    }),
    sourceSetsOf: () => ({ sourceFolders: [], resourceFolders: [], compilations: [] }),
  };

  const isGradleProject = memoize(({ root, kind, enclosing }: ModuleFolder): boolean => {
    if (buildToolsIn(root).includes("gradle")) return true;
    // A Gradle project needs no script of its own.
    if (!enclosing || !isGradleProject(enclosing)) return false;
    return kind === "plain" || (kind === "maven" && gradle().includes(root));
  });

  /** Where they disagree, the first counts. */
  const readersOf = (module: ModuleFolder): BuildReader[] => {
    if (module.kind !== "maven") return [isGradleProject(module) ? gradle() : noBuild];
    if (!isGradleProject(module)) return [maven()];
    return isBuiltByGradleAlone(module.root) ? [gradle(), maven()] : [maven(), gradle()];
  };

  /** With no build file of its own, a module may be just another source folder of the one around it. */
  const hostOf = ({ kind, enclosing }: ModuleFolder): ModuleFolder[] =>
    enclosing && kind !== "maven" && kind !== "gradle" ? [enclosing] : [];

  const builds: BuildReader = {
    needsOf: memoize((module) => {
      const hosts = hostOf(module);
      const own = readersOf(module).map((reader) => reader.needsOf(module));
      const all = [...own, { modules: hosts, classpath: [] }, ...hosts.map(builds.needsOf)];
      return { modules: all.flatMap((each) => each.modules), classpath: all.flatMap((each) => each.classpath) };
    }),
    sourceSetsOf: memoize((module) => {
      const own = readersOf(module).map((reader) => reader.sourceSetsOf(module));
      const all = [...own, ...hostOf(module).map(builds.sourceSetsOf)];
      return {
        sourceFolders: all.flatMap((each) => each.sourceFolders),
        resourceFolders: all.flatMap((each) => each.resourceFolders),
        compilations: all.find((each) => each.compilations.length > 0)?.compilations ?? [],
      };
    }),
  };
  return builds;
}

/** By the folders that each tool leaves behind. */
function isBuiltByGradleAlone(root: string): boolean {
  return !!statOf(path.join(gradleRootOf(root) ?? root, ".gradle")) && !statOf(path.join(root, "target"));
}
