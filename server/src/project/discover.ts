/** Finds the Java files, modules and libraries of a workspace by reading files. It never runs a build. */
import type { Problem } from "../protocol/report";
import type { Module, Project } from "./project";
import { fileProblem, isWithin, statOf } from "../host/files";
import { path } from "../host/paths";
import { yieldToEvents } from "../host/system";
import type { BuildContext } from "./build-reader";
import { readBuilds } from "./builds";
import { expandClasspath } from "./jars";
import { createLombokReader } from "./lombok-config";
import { createManifestFollower } from "./manifests";
import { assignModules, type ModuleFolder, type Needs } from "./modules";
import { declaresClasses, MODULE_INFO, POM } from "./markers";
import { createPomReader } from "./maven/pom";
import { dropResources } from "./resources";
import { buildToolsIn, type Input, surroundingsOf } from "./surroundings";
import { trustIn } from "./trust";
import { addFile, emptyHarvest, type Walk, walkAll } from "./walk";

/**
 * The names of the files that discovery reads, where `*` stands for any start.
 * `*.config` takes in `lombok.config`, what it usually imports, and the options in `.mvn`.
 */
export const PROJECT_FILES: readonly string[] = [
  ...[POM, MODULE_INFO, ".gitignore", "gradle.properties", "settings.xml"],
  ...["*.gradle", "*.gradle.kts", "*.versions.toml", "*.config", "*.jar"],
];

export interface DiscoveryOptions {
  classpath: string[];
  /** If false, what the inputs' own files name outside the input folders is not opened. */
  isTrusted?: boolean;
}

/** `paths` are absolute folders or files. They may overlap, and their order doesn't matter. */
export async function discoverProject(paths: string[], options: DiscoveryOptions): Promise<Project> {
  const problems: Problem[] = [];
  const inputs = checkInputs(paths, problems);
  const places = inputs.map((input) => input.path);
  const context = { ...trustIn(places, options.isTrusted ?? true), readPom: createPomReader(problems), problems };
  const folders = await findModules(inputs, context);
  const builds = readBuilds(folders, context);
  const resourceFolders = dropResources(folders, builds, places);
  const needs = await findNeeds(folders, builds.needsOf);
  const givenClasspath = expandClasspath(options.classpath, problems);
  const withManifests = createManifestFollower(context);
  const lombokConfigIn = createLombokReader(context);

  const withFiles = folders.filter(({ sources, supportingSources }) => sources.length + supportingSources.length > 0);
  const indexes = new Map(withFiles.map((folder, index) => [folder, index]));
  const modules = withFiles.map((folder): Module => {
    const { modules = [], classpath = [] } = needs.get(folder) ?? {};
    const [sources, supportingSources] = [folder.sources.sort(), folder.supportingSources.sort()];
    const packageFolders = new Set([...sources, ...supportingSources].map((file) => path.dirname(file)));
    const configs = [...packageFolders].flatMap((each) => {
      const config = lombokConfigIn(each);
      return config ? [[each, config] as const] : [];
    });
    return {
      root: folder.root,
      sources,
      supportingSources,
      dependencies: [...new Set(modules)].flatMap((other) => (other === folder ? [] : (indexes.get(other) ?? []))),
      classpath: withManifests([...givenClasspath, ...classpath]),
      compilations: builds.sourceSetsOf(folder).compilations,
      lombok: Object.fromEntries(configs),
    };
  });
  // Several builds may meet the same bad file, and a test's input may be broken on purpose.
  const distinct = [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
  return { modules, problems: distinct.filter(({ file }) => !resourceFolders.some((each) => isWithin(file, each))) };
}

/** Whether a change to this file calls for a new discovery. */
export function affectsProject(file: string): boolean {
  const name = path.basename(file);
  // `.gradle` alone is Gradle's working folder.
  return PROJECT_FILES.some((pattern) =>
    pattern.startsWith("*") ? name.slice(1).endsWith(pattern.slice(1)) : name === pattern,
  );
}

/** Sorted, so that a folder comes before what is in it. */
function checkInputs(inputs: string[], problems: Problem[]): Input[] {
  return [...new Set(inputs.map((input) => path.resolve(input)))].sort().flatMap((input): Input[] => {
    const stats = statOf(input);
    if (stats?.isDirectory()) return [{ path: input, isFolder: true }];
    if (!stats) problems.push(fileProblem(input, "This file or folder does not exist, or can't be reached."));
    else if (!stats.isFile() || !input.endsWith(".java")) problems.push(fileProblem(input, "This is not a Java file."));
    else if (declaresClasses(path.basename(input))) return [{ path: input, isFolder: false }];
    return [];
  });
}

async function findModules(inputs: Input[], context: BuildContext): Promise<ModuleFolder[]> {
  const harvest = emptyHarvest(context, context.problems);
  const inputWalks: Walk[] = [];
  const supportingWalks = new Map<string, Walk>();
  // One file tells where its folder stands, and a shell pattern may give thousands.
  const samples = new Map(
    inputs.map((input) => [input.isFolder ? input.path : `${path.dirname(input.path)}\0`, input]),
  );
  for (const input of samples.values()) {
    const { walks, module } = surroundingsOf(input, context.readPom);
    if (input.isFolder) inputWalks.push({ folder: input.path, projectRoot: walks[0].projectRoot, role: "source" });
    // The walks miss its module if they have been there by another path.
    if (module) harvest.moduleKinds.set(module, buildToolsIn(module)[0]);
    for (const walk of walks) supportingWalks.set(`${walk.folder}\0${walk.shallow}`, walk);
  }
  await walkAll(inputWalks, harvest);
  for (const input of inputs) if (!input.isFolder) addFile(harvest, input.path, "source");
  const outermostFirst = [...supportingWalks.keys()].sort().map((key) => supportingWalks.get(key)!);
  await walkAll(outermostFirst, harvest);
  const projectRoots = outermostFirst.map(({ projectRoot }) => projectRoot);
  return assignModules(harvest, projectRoots);
}

/** Only for the modules under analysis and those that they need: one file of a huge build must open quickly. */
async function findNeeds(
  folders: ModuleFolder[],
  needsOf: (folder: ModuleFolder) => Needs,
): Promise<Map<ModuleFolder, Needs>> {
  const needs = new Map<ModuleFolder, Needs>();
  const wanted = new Set(folders.filter(({ sources }) => sources.length > 0));
  for (const folder of wanted) {
    const found = needsOf(folder);
    needs.set(folder, found);
    for (const other of found.modules) wanted.add(other);
    await yieldToEvents();
  }
  return needs;
}
