/** What each Gradle project needs: other projects, and jars from Gradle's cache or Maven's local repository. */
import type { Problem } from "../../../protocol/report";
import { type Dependency, nameOf } from "../artifacts/dependency";
import { resolveGraph } from "../artifacts/graph";
import {
  chooseVersion,
  combineRepositories,
  gradleCache,
  jarOf,
  mavenRepository,
  type Repository,
} from "../artifacts/repository";
import { compareVersions, isExact } from "../artifacts/versions";
import type { ModuleFolder, Needs } from "../modules";
import { managedBy, type Model, Models } from "../maven/model";
import type { PomReader } from "../maven/pom";
import { memoize } from "../memoize";
import { gradleRootOf } from "../surroundings";
import { readBuild } from "./build";
import { type Declaration, declarationsOf } from "./declarations";

export function linkGradleProjects(
  modules: ModuleFolder[],
  readPom: PomReader,
  problems: Problem[],
): (module: ModuleFolder) => Needs {
  const cache = gradleCache();
  const models = new Models({ readPom, repository: combineRepositories(cache, mavenRepository(problems)) });
  const byRoot = new Map(modules.map((module) => [module.root, module]));
  const buildAt = memoize((root: string) => readBuild(root, problems));
  const declaredIn = memoize((folder: string): Declaration[] => {
    const build = buildAt(gradleRootOf(folder) ?? folder);
    return declarationsOf(build.project(folder), build);
  });

  return ({ root }) => {
    const projects = new Set([root]);
    const declarations: Declaration[] = [];
    for (const folder of projects) {
      for (const declaration of declaredIn(folder).filter(({ isPassedOn }) => isPassedOn || folder === root)) {
        declarations.push(declaration);
        if (!declaration.isPlatform) declaration.projects.forEach((project) => projects.add(project));
      }
    }
    return {
      modules: [...projects].flatMap((folder) => byRoot.get(folder) ?? []),
      classpath: [...declarations.flatMap(({ jars }) => jars), ...downloadedJars(declarations, models, cache)],
    };
  };
}

/** Gradle takes the highest version that anything asks for. Raising one changes what is asked for, so this repeats. */
function downloadedJars(declarations: Declaration[], models: Models, cache: Repository): string[] {
  const librariesOf = (isPlatform: boolean): Dependency[] =>
    declarations.filter((declaration) => declaration.isPlatform === isPlatform).flatMap(({ libraries }) => libraries);
  const management: Model["management"] = librariesOf(true).flatMap(
    (platform) => models.of(models.downloadedPom(platform))?.management ?? [],
  );
  const highest = new Map<string, string>();
  let raised: boolean;
  const request = (dependency: Dependency): Dependency => {
    for (const version of [dependency.version, managedBy(management, dependency)?.version].filter(isExact)) {
      const known = highest.get(nameOf(dependency));
      if (known !== undefined && (version === known || compareVersions(version, known) <= 0)) continue;
      highest.set(nameOf(dependency), version);
      raised = true;
    }
    return dependency;
  };
  const locate = (dependency: Dependency): ReturnType<Models["downloadedArtifact"]> => {
    const version = highest.get(nameOf(dependency)) ?? dependency.version;
    const artifact = models.downloadedArtifact({ ...dependency, version });
    if (artifact?.jar) return artifact;
    // Plugins and resolution rules may have chosen another version, and then that is the one in the cache.
    const cached = chooseVersion(cache, { ...dependency, version: undefined });
    return cached && jarOf(cache, dependency, cached)
      ? models.downloadedArtifact({ ...dependency, version: cached })
      : artifact;
  };
  for (;;) {
    raised = false;
    const { classpath } = resolveGraph(librariesOf(false).map(request), { manage: request, locate });
    if (!raised) return classpath;
  }
}
