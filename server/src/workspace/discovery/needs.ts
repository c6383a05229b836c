/** Asks whatever describes a module, its pom, its Gradle scripts or its folders, what it needs. */
import type { Problem } from "../../protocol/report";
import { linkGradleProjects } from "./gradle/link";
import { libraryJarsOf } from "./jars";
import { linkJavaModules } from "./java-modules";
import type { ModuleFolder, Needs } from "./modules";
import { linkMavenModules } from "./maven/link";
import type { PomReader } from "./maven/pom";
import { memoize } from "./memoize";

export function createNeedsFinder(
  modules: ModuleFolder[],
  readPom: PomReader,
  problems: Problem[],
): (module: ModuleFolder) => Needs {
  // Each is set up on first use, so that a project is not bothered with the settings of a tool that it doesn't use.
  let maven: ReturnType<typeof linkMavenModules> | undefined;
  let gradle: ReturnType<typeof linkGradleProjects> | undefined;
  const requiredModules = linkJavaModules(modules);

  const needsOf = memoize((module: ModuleFolder): Needs => {
    if (module.kind === "maven") return (maven ??= linkMavenModules(modules, readPom, problems))(module);
    const own = isInGradleBuild(module)
      ? (gradle ??= linkGradleProjects(modules, readPom, problems))(module)
      : { modules: requiredModules(module), classpath: libraryJarsOf(module.root) };
    const { kind, enclosing } = module;
    if (kind === "gradle" || !enclosing) return own;
    // With no build file of its own, it may be just another source folder of the module around it.
    const inherited = needsOf(enclosing);
    return {
      modules: [...own.modules, enclosing, ...inherited.modules],
      classpath: [...own.classpath, ...inherited.classpath],
    };
  });
  return needsOf;
}

/** A Gradle project needs no script of its own. */
function isInGradleBuild({ kind, enclosing }: ModuleFolder): boolean {
  return kind === "gradle" || (kind === "plain" && enclosing !== undefined && isInGradleBuild(enclosing));
}
