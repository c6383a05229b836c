/** Finds the Java files, modules and libraries of a workspace by reading files. It never runs a build. */
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Problem } from "../../protocol/report";
import type { Module, Project } from "../project";
import { fileProblem, realPathOf, statOf } from "../files";
import { expandClasspath } from "./jars";
import { assignModules, type ModuleFolder, type Needs } from "./modules";
import { declaresClasses, MODULE_INFO, POM } from "./markers";
import { createPomReader, type PomReader } from "./maven/pom";
import { createNeedsFinder } from "./needs";
import { type Input, surroundingsOf } from "./surroundings";
import { addFile, type Harvest, emptyHarvest, type Walk, walkAll } from "./walk";

const PROJECT_FILE_NAMES = new Set([POM, MODULE_INFO, ".gitignore", "gradle.properties"]);
const PROJECT_FILE_ENDINGS = [".gradle", ".gradle.kts", ".versions.toml", ".jar"];

/** `inputs` are absolute folders or files. They may overlap, and their order doesn't matter. */
export async function discoverProject(inputs: string[], options: { classpath: string[] }): Promise<Project> {
  const harvest = emptyHarvest();
  const { problems } = harvest;
  const readPom = createPomReader(problems);
  const folders = await findModules(checkInputs(inputs, problems), readPom, harvest);
  const needs = await findNeeds(folders, createNeedsFinder(folders, readPom, problems));
  const givenClasspath = expandClasspath(options.classpath, problems);

  const withFiles = folders.filter(({ sources, supportingSources }) => sources.length + supportingSources.length > 0);
  const indexes = new Map(withFiles.map((folder, index) => [folder, index]));
  const modules = withFiles.map((folder): Module => {
    const { modules = [], classpath = [] } = needs.get(folder) ?? {};
    return {
      root: folder.root,
      sources: folder.sources.sort(),
      supportingSources: folder.supportingSources.sort(),
      dependencies: [...new Set(modules)].flatMap((other) => (other === folder ? [] : (indexes.get(other) ?? []))),
      classpath: [...new Set([...givenClasspath, ...classpath])],
    };
  });
  return { modules, problems };
}

/** Whether a change to this file calls for a new discovery. */
export function affectsProject(file: string): boolean {
  const name = path.basename(file);
  // `.gradle` alone is Gradle's working folder.
  return (
    PROJECT_FILE_NAMES.has(name) || PROJECT_FILE_ENDINGS.some((ending) => name.endsWith(ending) && name !== ending)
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

async function findModules(inputs: Input[], readPom: PomReader, harvest: Harvest): Promise<ModuleFolder[]> {
  const inputWalks: Walk[] = [];
  const supportingWalks = new Map<string, Walk>();
  // One file tells where its folder stands, and a shell pattern may give thousands.
  const samples = new Map(
    inputs.map((input) => [input.isFolder ? input.path : `${path.dirname(input.path)}\0`, input]),
  );
  for (const input of samples.values()) {
    const around = surroundingsOf(input, readPom);
    if (input.isFolder) inputWalks.push({ folder: input.path, projectRoot: around[0].projectRoot, role: "source" });
    for (const walk of around) supportingWalks.set(`${walk.folder}\0${walk.shallow}`, walk);
  }
  await walkAll(inputWalks, harvest);
  for (const input of inputs) if (!input.isFolder) addFile(harvest, input.path, realPathOf(input.path), "source");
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
    await setImmediate();
  }
  return needs;
}
