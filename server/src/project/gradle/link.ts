/** What each Gradle project needs: other projects, and jars from Gradle's cache or Maven's local repository. */
import { homedir } from "../../host/system";
import { type Dependency, nameOf } from "../artifacts/dependency";
import { type Artifact, resolveGraph } from "../artifacts/graph";
import {
  chooseVersion,
  combineRepositories,
  gradleCache,
  jarOf,
  mavenRepository,
  type Repository,
} from "../artifacts/repository";
import { compareVersions, isExact } from "../artifacts/versions";
import type { BuildContext, BuildReader } from "../build-reader";
import type { ModuleFolder } from "../modules";
import { managedBy, type Model, Models } from "../maven/model";
import { readMavenSettings } from "../maven/settings";
import { memoize } from "../memoize";
import { gradleRootOf } from "../surroundings";
import { readBuild } from "./build";
import { type Declaration, declarationsOf } from "./declarations";
import { createMetadataReader } from "./metadata";
import { gradleSourceSets } from "./source-sets";

export interface GradleReader extends BuildReader {
  /** Whether a settings script makes this folder a project. */
  includes: (folder: string) => boolean;
}

/** What has been downloaded, and the two ways to read it. */
interface Downloads {
  cache: Repository;
  models: Models;
  fromMetadata: (dependency: Dependency) => Artifact | undefined;
}

export function readGradleBuilds(modules: ModuleFolder[], context: BuildContext): GradleReader {
  const { readPom, problems, mayOpen } = context;
  const cache = gradleCache();
  const local = mavenRepository(readMavenSettings(homedir(), false, problems).repository);
  const repository = combineRepositories(cache, local);
  const models = new Models({ readPom, mayOpen, repository });
  const downloads = { cache, models, fromMetadata: createMetadataReader(repository, problems) };
  const byRoot = new Map(modules.map((module) => [module.root, module]));
  const buildAt = memoize((root: string) => readBuild(root, context));
  const buildOf = memoize((folder: string) => buildAt(gradleRootOf(folder) ?? folder));
  const declaredIn = memoize((folder: string): Declaration[] =>
    byRoot.has(folder) || mayOpen(folder) ? declarationsOf(buildOf(folder).project(folder), buildOf(folder)) : [],
  );

  return {
    includes: (folder) => [...buildOf(folder).folders.values()].includes(folder),
    sourceSetsOf: ({ root }) => gradleSourceSets(buildOf(root).project(root)),
    needsOf({ root }) {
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
        classpath: [...declarations.flatMap(({ jars }) => jars), ...downloadedJars(declarations, downloads)],
      };
    },
  };
}

/** Gradle takes the highest version that anything asks for. Raising one changes what is asked for, so this repeats. */
function downloadedJars(declarations: Declaration[], { cache, models, fromMetadata }: Downloads): string[] {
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
  const locate = (dependency: Dependency): Artifact | undefined => {
    const version = highest.get(nameOf(dependency)) ?? dependency.version;
    const variant = fromMetadata({ ...dependency, version });
    if (variant) return variant;
    const artifact = models.downloadedArtifact({ ...dependency, version });
    if (artifact?.jar) return artifact;
    // Plugins and resolution rules may have chosen another version, and then that is the one in the cache.
    const cached = { ...dependency, version: chooseVersion(cache, { ...dependency, version: undefined }) };
    if (cached.version === undefined) return artifact;
    return (
      fromMetadata(cached) ?? (jarOf(cache, dependency, cached.version) ? models.downloadedArtifact(cached) : artifact)
    );
  };
  for (;;) {
    raised = false;
    const { classpath } = resolveGraph(librariesOf(false).map(request), { manage: request, locate });
    if (!raised) return classpath;
  }
}
