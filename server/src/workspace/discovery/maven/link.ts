/** What each Maven module needs: other modules of the workspace, and jars from the local repository. */
import path from "node:path";
import { group } from "d3-array";
import type { Problem } from "../../../protocol/report";
import { type Dependency, nameOf } from "../artifacts/dependency";
import { type Artifact, resolveGraph } from "../artifacts/graph";
import { mavenRepository } from "../artifacts/repository";
import { isExact } from "../artifacts/versions";
import { closestTo, isFile, isWithin } from "../../files";
import type { ModuleFolder, Needs } from "../modules";
import { POM } from "../markers";
import { managedBy, type Model, Models } from "./model";
import type { Pom, PomReader } from "./pom";

interface MavenModule {
  root: string;
  module: ModuleFolder;
  pom: Pom;
}

export function linkMavenModules(
  modules: ModuleFolder[],
  readPom: PomReader,
  problems: Problem[],
): (module: ModuleFolder) => Needs {
  const byName = indexByName(modules, readPom);
  const named = (name: string, from: string): MavenModule | undefined => {
    const candidates = byName.get(name);
    return candidates && closestTo(from, candidates);
  };
  const isInWorkspace = (file: string): boolean => modules.some(({ root }) => isWithin(file, root));
  const models = new Models({
    readPom,
    repository: mavenRepository(problems),
    workspacePom: (name, from) => (isInWorkspace(from.file) ? named(name, path.dirname(from.file))?.pom : undefined),
  });

  /** A module of the workspace wins, unless another version is asked for and that one has been downloaded. */
  function locate(dependency: Dependency, from: string): Artifact | undefined {
    const { systemPath, version } = dependency;
    if (systemPath) return isFile(systemPath) ? { jar: path.resolve(systemPath), dependencies: [] } : undefined;
    const local = named(nameOf(dependency), from);
    const model = models.of(local?.pom);
    if (!local || !model) return models.downloadedArtifact(dependency);
    const released = isExact(version) && version !== model.version ? models.downloadedArtifact(dependency) : undefined;
    return released?.jar ? released : { module: local.module, dependencies: model.dependencies };
  }

  return ({ root }) => {
    const model = models.of(readPom(path.join(root, POM)));
    if (!model) return { modules: [], classpath: [] };
    return resolveGraph(model.dependencies, {
      manage: (dependency) => overrideBy(model, dependency),
      locate: (dependency) => locate(dependency, root),
    });
  };
}

function indexByName(modules: ModuleFolder[], readPom: PomReader): Map<string, MavenModule[]> {
  const found = modules.flatMap((module) => {
    const pom = module.kind === "maven" ? readPom(path.join(module.root, POM)) : undefined;
    return pom ? { root: module.root, module, pom } : [];
  });
  return group(found, ({ pom }) => nameOf(pom));
}

/** A project's `dependencyManagement` overrules the versions that its dependencies ask for. */
function overrideBy(project: Model, dependency: Dependency): Dependency {
  const managed = managedBy(project.management, dependency);
  if (!managed) return dependency;
  return {
    ...dependency,
    version: managed.version ?? dependency.version,
    exclusions: [...dependency.exclusions, ...managed.exclusions],
  };
}
