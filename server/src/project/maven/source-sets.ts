/** What a pom's `<build>` says of folders and of the compiler, with all that it inherits. */
import { group } from "d3-array";
import { path } from "../../host/paths";
import type { Compilation } from "../project";
import { featureRelease, type SourceSets } from "../build-reader";
import type { Lineage } from "./model";
import { childOf, childrenOf, type Element, textOf } from "./xml";

/** No version 3 of the compiler plugin has a later default, whatever JDK runs it. */
const DEFAULT_TARGET = 8;

/** Declarations of one thing, the strongest first. */
type Layers = Element[];

interface Execution {
  goals: string[];
  configuration: Layers;
}

export function mavenSourceSets(root: string, lineage: Lineage): SourceSets {
  const builds = lineage.poms.flatMap((pom) => pom.builds);
  const folderAt = (text: string): string => path.resolve(root, lineage.fill(text.trim()).replaceAll("\\", "/"));
  const main = folderAt(firstText(builds, "sourceDirectory") ?? "src/main/java");
  const test = folderAt(firstText(builds, "testSourceDirectory") ?? "src/test/java");
  const helpers = executionsOf(pluginLayers(lineage, "build-helper-maven-plugin"));
  const added = (list: string, ...goals: string[]): NonNullable<Element>[] =>
    helpers
      .filter((each) => goals.some((goal) => each.goals.includes(goal)))
      .flatMap(({ configuration }) => firstList(configuration, list));
  const addedSources = (goal: string): string[] => added("sources", goal).map(({ text }) => folderAt(text));
  const resources = [
    ...["resources", "testResources"].flatMap((list) => firstList(builds, list)),
    ...added("resources", "add-resource", "add-test-resource"),
  ];

  const compilerPlugin = pluginLayers(lineage, "maven-compiler-plugin");
  const compilations = (goal: "compile" | "testCompile", folders: string[]): Compilation[] =>
    executionsOf(compilerPlugin, goal)
      .filter(({ goals, configuration }) => goals.includes(goal) && firstList(configuration, "includes").length === 0)
      // A later execution overwrites the classes of an earlier one.
      .toReversed()
      .flatMap(({ configuration }) => {
        const roots = firstList(configuration, "compileSourceRoots").map(({ text }) => folderAt(text));
        const versions = versionsOf(configuration, goal === "testCompile", compilerPlugin, lineage);
        return (roots.length > 0 ? roots : folders).map((folder) => ({ folder, ...versions }));
      });
  const [mainFolders, testFolders] = [
    [main, ...addedSources("add-source")],
    [test, ...addedSources("add-test-source")],
  ];
  const all = [
    ...compilations("compile", [root, ...mainFolders]),
    ...compilations("testCompile", [...testFolders, folderAt("target/generated-test-sources")]),
  ];
  return {
    sourceFolders: [...mainFolders, ...testFolders, ...all.map(({ folder }) => folder).filter((each) => each !== root)],
    resourceFolders: [
      "src/main/resources",
      "src/test/resources",
      ...resources.filter(copiesJavaFiles).flatMap((resource) => textOf(resource, "directory") ?? []),
    ].map(folderAt),
    compilations: all.some(({ target, compiler }) => target ?? compiler) ? all : [],
  };
}

/** One that is told to leave them out shares its folder with sources. */
function copiesJavaFiles(resource: Element): boolean {
  const patterns = (list: string): string[] => childrenOf(childOf(resource, list)).map(({ text }) => text.trim());
  const included = patterns("includes");
  const isIncluded = included.length === 0 || included.some((pattern) => /(\*|\/|\.java)$/.test(pattern));
  return isIncluded && !patterns("excludes").some((pattern) => pattern.endsWith(".java"));
}

function versionsOf(
  configuration: Layers,
  isTest: boolean,
  plugin: Layers,
  lineage: Lineage,
): Omit<Compilation, "folder"> {
  // An element whose property is not defined counts as absent.
  const defined = (text: string | undefined): string | undefined =>
    [lineage.fill(text ?? "").trim()].find((filled) => filled !== "" && !filled.includes("${"));
  const parameter = (name: string): string | undefined =>
    defined(firstText(configuration, name) ?? `\${maven.compiler.${name}}`);
  const names = isTest
    ? ["testRelease", "release", "testTarget", "target", "testSource", "source"]
    : ["release", "target", "source"];
  const given = names.map(parameter).find(Boolean);
  const isMentioned = names.some(
    (name) => firstText(configuration, name) ?? lineage.property(`maven.compiler.${name}`),
  );
  const hasDefault = lineage.isComplete && !isMentioned && !/^[4-9]/.test(defined(firstText(plugin, "version")) ?? "");
  // Spring Boot's parent, which may not have been downloaded yet, takes the release from this property.
  const conventional = lineage.isComplete ? undefined : defined("${java.version}");

  const toolchains = executionsOf(pluginLayers(lineage, "maven-toolchains-plugin")).flatMap(
    (each) => each.configuration,
  );
  const toolchain = [
    ...children(configuration, "jdkToolchain"),
    ...children(children(toolchains, "toolchains"), "jdk"),
  ];
  return {
    target: hasDefault ? DEFAULT_TARGET : featureRelease(given ?? conventional),
    compiler: featureRelease(defined(firstText(toolchain, "version"))),
  };
}

/** Any `<plugins>` overrules any `<pluginManagement>`. */
function pluginLayers({ poms }: Lineage, artifact: string): Layers {
  const declaredIn = (holderOf: (build: Element) => Element): Layers =>
    poms.flatMap(({ builds }, depth) =>
      builds
        .flatMap((build) => childrenOf(childOf(holderOf(build), "plugins")))
        .filter((plugin) => textOf(plugin, "artifactId") === artifact)
        .filter((plugin) => depth === 0 || textOf(plugin, "inherited") !== "false"),
    );
  return [...declaredIn((build) => build), ...declaredIn((build) => childOf(build, "pluginManagement"))];
}

/** Those that run, in their order. `defaultGoal` is one that the lifecycle binds by itself. */
function executionsOf(plugin: Layers, defaultGoal?: string): Execution[] {
  const declared = children(plugin, "executions").toReversed().flatMap(childrenOf);
  const byId = group(declared, (execution) => textOf(execution, "id") ?? "default");
  const defaultId = `default-${defaultGoal}`;
  return [...new Set([...(defaultGoal ? [defaultId] : []), ...byId.keys()])].flatMap((id): Execution[] => {
    const layers = byId.get(id)?.toReversed() ?? [];
    const phase = children(layers, "phase").at(0)?.text.trim();
    if (phase === "none" || phase === "") return [];
    const goals = children(layers, "goals").flatMap((list) => childrenOf(list).map(({ text }) => text.trim()));
    if (defaultGoal && id === defaultId) goals.push(defaultGoal);
    return [{ goals, configuration: children([...layers, ...plugin], "configuration") }];
  });
}

function children(layers: Layers, name: string): NonNullable<Element>[] {
  return layers.flatMap((layer) => childOf(layer, name) ?? []);
}

function firstText(layers: Layers, name: string): string | undefined {
  return layers.map((layer) => textOf(layer, name)).find(Boolean);
}

function firstList(layers: Layers, name: string): NonNullable<Element>[] {
  return childrenOf(children(layers, name).at(0));
}
