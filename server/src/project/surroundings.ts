/** What lies around an input and is needed to resolve its names. */
import { ancestorsOf, isFile, isSharedFolder, isWithin, statOf } from "../host/files";
import { path } from "../host/paths";
import { type BuildTool, buildToolsOf, GRADLE_SETTINGS_SCRIPTS, POM, SOURCE_FOLDER } from "./markers";
import type { PomReader } from "./maven/pom";
import { firstJavaFile, sourceRootOf } from "./probe";
import type { Walk } from "./walk";

export interface Input {
  path: string;
  isFolder: boolean;
}

export interface Surroundings {
  /** The outermost first. There is always one. */
  walks: Walk[];
  /** The folder of the Maven or Gradle module that the input is in. */
  module?: string;
}

export function surroundingsOf(input: Input, readPom: PomReader): Surroundings {
  const folder = input.isFolder ? input.path : path.dirname(input.path);
  const module = projectFoldersFrom(folder).find((candidate) => buildToolsIn(candidate).length > 0);
  const sample = !input.isFolder ? input.path : module === folder ? undefined : firstJavaFile(folder);
  const sourceRoot = sample === undefined ? undefined : sourceRootOf(sample);
  const isLoose = !input.isFolder && sourceRoot === undefined;
  const tree = isLoose ? { ...supportingWalk(folder), shallow: true } : sourceTreeAround(folder, sourceRoot);
  if (module === undefined || (isLoose && !isWithin(folder, path.join(module, SOURCE_FOLDER))))
    return { walks: [tree] };
  const root = buildRootOf(module, readPom);
  const build: Walk = { folder: root, projectRoot: root, role: "supporting" };
  return { walks: module === folder ? [build] : [build, tree], module };
}

/** The folder of the settings script that a Gradle project belongs to. */
export function gradleRootOf(module: string): string | undefined {
  return projectFoldersFrom(module).find((folder) =>
    GRADLE_SETTINGS_SCRIPTS.some((name) => isFile(path.join(folder, name))),
  );
}

/** The folder and those above it that may be part of the same project. */
export function projectFoldersFrom(start: string): string[] {
  const folders: string[] = [];
  for (const folder of ancestorsOf(start)) {
    if (isSharedFolder(folder)) break;
    folders.push(folder);
    if (statOf(path.join(folder, ".git"))) break;
  }
  return folders;
}

export function buildToolsIn(folder: string): BuildTool[] {
  return buildToolsOf((name) => isFile(path.join(folder, name)));
}

/** The outer one, if it is in two builds. */
function buildRootOf(module: string, readPom: PomReader): string {
  const roots = buildToolsIn(module).map((tool) =>
    tool === "maven" ? mavenRootOf(module, readPom) : (gradleRootOf(module) ?? module),
  );
  return roots.sort()[0];
}

function mavenRootOf(module: string, readPom: PomReader): string {
  let root = module;
  for (const folder of projectFoldersFrom(module).slice(1)) {
    const listed = readPom(path.join(folder, POM))?.modules ?? [];
    const isRoot = (member: string): boolean => [root, path.join(root, POM)].includes(path.resolve(folder, member));
    if (listed.some(isRoot)) root = folder;
  }
  return root;
}

function sourceTreeAround(folder: string, sourceRoot: string | undefined): Walk {
  if (sourceRoot === undefined || sourceRoot === folder || !isWithin(folder, sourceRoot)) return supportingWalk(folder);
  if (!isSharedFolder(sourceRoot)) return supportingWalk(sourceFolderAbove(sourceRoot) ?? sourceRoot);
  const topPackage = path.join(sourceRoot, path.relative(sourceRoot, folder).split(path.sep)[0]);
  return { folder: topPackage, projectRoot: sourceRoot, role: "supporting" };
}

/** The `src` of `src/main/java`, so that tests see the main sources. */
function sourceFolderAbove(sourceRoot: string): string | undefined {
  const candidate = path.resolve(sourceRoot, "..", "..");
  return path.basename(sourceRoot) === "java" && path.basename(candidate) === SOURCE_FOLDER ? candidate : undefined;
}

/** A project's `lib` folder is beside its `src`, so that is where the project starts. */
function supportingWalk(folder: string): Walk {
  const parent = path.dirname(folder);
  const isInProject = path.basename(folder) === SOURCE_FOLDER && !isSharedFolder(parent);
  return { folder, projectRoot: isInProject ? parent : folder, role: "supporting" };
}
