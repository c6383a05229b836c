/** What each Maven module needs: other modules of the workspace, and jars from the local repository. */
import { group } from "d3-array";
import { type Dependency, nameOf } from "../artifacts/dependency";
import { type Artifact, resolveGraph } from "../artifacts/graph";
import { mavenRepository } from "../artifacts/repository";
import { isExact } from "../artifacts/versions";
import { closestTo, isFile, isWithin } from "../../host/files";
import { path } from "../../host/paths";
import type { BuildContext, BuildReader } from "../build-reader";
import { memoize } from "../memoize";
import type { ModuleFolder } from "../modules";
import { POM } from "../markers";
import { type Lineage, managedBy, type Model, Models } from "./model";
import type { Pom, PomReader } from "./pom";
import { mavenBaseOf, readMavenSettings } from "./settings";
import { mavenSourceSets } from "./source-sets";

/** For a pom that can't be read. */
const NO_LINEAGE: Lineage = { poms: [], isComplete: false, property: () => undefined, fill: (text) => text };

interface MavenModule {
  root: string;
  module: ModuleFolder;
  pom: Pom;
}

export function readMavenBuilds(modules: ModuleFolder[], context: BuildContext): BuildReader {
  const { readPom, problems, isTrusted, mayOpen } = context;
  const byName = indexByName(modules, readPom);
  const named = (name: string, from: string): MavenModule | undefined => {
    const candidates = byName.get(name);
    return candidates && closestTo(from, candidates);
  };
  const isInWorkspace = memoize(({ file }: Pom): boolean => modules.some(({ root }) => isWithin(file, root)));
  const modelsAt = memoize((base: string): Models => {
    const { repository, properties } = readMavenSettings(base, isTrusted, problems);
    return new Models({
      readPom,
      mayOpen,
      repository: mavenRepository(repository),
      givenProperties: (pom) => (isInWorkspace(pom) ? properties : undefined),
      workspacePom: (name, from) => (isInWorkspace(from) ? named(name, path.dirname(from.file))?.pom : undefined),
    });
  });
  const modelsFor = (module: ModuleFolder): Models => modelsAt(mavenBaseOf(module.root) ?? outermostOf(module).root);

  /** A module of the workspace wins, unless another version is asked for and that one has been downloaded. */
  function locate(dependency: Dependency, from: string, models: Models): Artifact | undefined {
    const { systemPath, version } = dependency;
    if (systemPath) {
      const jar = path.resolve(from, systemPath);
      return isTrusted && isFile(jar) ? { jar, dependencies: [] } : undefined;
    }
    const local = named(nameOf(dependency), from);
    const model = models.of(local?.pom);
    if (!local || !model) return models.downloadedArtifact(dependency);
    const released = isExact(version) && version !== model.version ? models.downloadedArtifact(dependency) : undefined;
    return released?.jar ? released : { module: local.module, dependencies: model.dependencies };
  }

  return {
    needsOf(module) {
      const models = modelsFor(module);
      const model = models.of(readPom(path.join(module.root, POM)));
      if (!model) return { modules: [], classpath: [] };
      return resolveGraph(model.dependencies, {
        manage: (dependency) => overrideBy(model, dependency),
        locate: (dependency) => locate(dependency, module.root, models),
      });
    },
    sourceSetsOf(module) {
      const pom = readPom(path.join(module.root, POM));
      return mavenSourceSets(module.root, pom ? modelsFor(module).lineageOf(pom) : NO_LINEAGE);
    },
  };
}

function outermostOf(module: ModuleFolder): ModuleFolder {
  return module.enclosing?.kind === "maven" ? outermostOf(module.enclosing) : module;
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
