/** Gradle Module Metadata: the `.module` file beside a pom, which Gradle reads in its place. */
import type { Problem } from "../../protocol/report";
import { buildFileProblem, readText } from "../../host/files";
import { classifierOf, type Coordinates, type Dependency } from "../artifacts/dependency";
import type { Artifact } from "../artifacts/graph";
import { chooseVersion, fileOf, type Repository } from "../artifacts/repository";
import { memoize } from "../memoize";

type Attributes = Record<string, unknown>;

interface WrittenDependency {
  group: string;
  module: string;
  version?: { strictly?: string; requires?: string; prefers?: string };
  excludes?: { group: string; module: string }[];
  attributes?: Attributes;
  thirdPartyCompatibility?: { artifactSelector?: { classifier?: string } };
}

interface WrittenVariant {
  attributes?: Attributes;
  capabilities?: { name: string }[];
  "available-at"?: { group: string; module: string; version: string };
  files?: { name: string }[];
  dependencies?: WrittenDependency[];
}

interface Variant {
  /** The artifacts that it can stand for. None means its own. */
  capabilities: string[];
  /** The module that holds it, if that is another. */
  movedTo?: Required<Coordinates>;
  files: string[];
  dependencies: Dependency[];
}

/** Returns a function that gives nothing where the pom must serve: there is no metadata, or none of its jars. */
export function createMetadataReader(
  repository: Repository,
  problems: Problem[],
): (dependency: Dependency) => Artifact | undefined {
  const variantsIn = memoize((file: string): Variant[] => {
    try {
      const { variants = [] } = JSON.parse(readText(file)) as { variants?: WrittenVariant[] };
      return variants
        .filter(isForJava)
        .sort((a, b) => rankOf(a) - rankOf(b))
        .map(readVariant);
    } catch (error) {
      problems.push(buildFileProblem(file, error as Error));
      return [];
    }
  });

  return (dependency) => {
    const version = chooseVersion(repository, dependency);
    if (version === undefined || dependency.type === "pom" || classifierOf(dependency) !== "") return undefined;
    const coordinates = { ...dependency, version };
    const file = fileOf(repository, coordinates, ".module");
    // What has been downloaded tells which variant the build chose.
    for (const { capabilities, movedTo, files, dependencies } of file ? variantsIn(file) : []) {
      if (capabilities.length > 0 && !capabilities.includes(dependency.artifact)) continue;
      if (movedTo) {
        if (repository.versions(movedTo).includes(movedTo.version))
          return { dependencies: [{ ...movedTo, exclusions: [] }] };
        continue;
      }
      const jars = files.filter((name) => name.endsWith(".jar"));
      const jar = jars.map((name) => repository.file(coordinates, name)).find(Boolean);
      if (jar || files.length === 0) return { jar, dependencies };
    }
    return undefined;
  };
}

function isForJava({ attributes = {} }: WrittenVariant): boolean {
  const { "org.gradle.category": category = "library", "org.gradle.usage": usage } = attributes;
  return category === "library" && /^java-(api|runtime)/.test(String(usage));
}

/** A Java project prefers the standard JVM, then dependencies that are not bundled, and compiles against the API. */
function rankOf({ attributes = {} }: WrittenVariant): number {
  const isAndroid =
    attributes["org.gradle.jvm.environment"] === "android" ||
    attributes["org.jetbrains.kotlin.platform.type"] === "androidJvm";
  const isBundled = (attributes["org.gradle.dependency.bundling"] ?? "external") !== "external";
  const isRuntime = String(attributes["org.gradle.usage"]).startsWith("java-runtime");
  return 4 * Number(isAndroid) + 2 * Number(isBundled) + Number(isRuntime);
}

function readVariant({
  capabilities = [],
  files = [],
  dependencies = [],
  "available-at": at,
}: WrittenVariant): Variant {
  return {
    capabilities: capabilities.map(({ name }) => name),
    movedTo: at && { group: String(at.group), artifact: String(at.module), version: String(at.version) },
    files: files.map(({ name }) => String(name)),
    dependencies: dependencies
      .filter(({ attributes = {} }) => !String(attributes["org.gradle.category"]).endsWith("platform"))
      .map(({ group, module, version, excludes = [], thirdPartyCompatibility }) => ({
        group: String(group),
        artifact: String(module),
        version: (version?.strictly ?? version?.requires ?? version?.prefers)?.trim(),
        classifier: thirdPartyCompatibility?.artifactSelector?.classifier,
        exclusions: excludes.map((excluded) => `${excluded.group}:${excluded.module}`),
      })),
  };
}
