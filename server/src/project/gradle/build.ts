/** One Gradle build: where its projects are, and which statements configure each. */
import { gradleUserHome } from "../artifacts/repository";
import { ancestorsOf, entriesOrNone, isWithin, textOrEmpty } from "../../host/files";
import { path } from "../../host/paths";
import type { BuildContext } from "../build-reader";
import { GRADLE_BUILD_SCRIPTS, GRADLE_SETTINGS_SCRIPTS } from "../markers";
import { memoize } from "../memoize";
import { type Catalogs, readCatalogs } from "./catalog";
import { flatten, parseScript, type Statement, stringsIn } from "./script";
import { assignmentsIn, expand, readProperties, type Variables } from "./variables";

const SCRIPT_ENDING = /\.gradle(\.kts)?$/;
const FOR_OTHER_PROJECTS = /^(subprojects|configure\s*\(|project\s*\()/;
const FOR_PROJECTS_BELOW = /^(allprojects|subprojects|configure\s*\()/;

export interface GradleProject {
  folder: string;
  /** What applies to it: its script, its parents' blocks for it, and the scripts and plugins that those apply. */
  statements: Statement[];
  /** The same in the order in which they run, each after the heads of the blocks around it: `java.toolchain.x = 1`. */
  paths: string[];
  variables: Variables;
}

export interface Build {
  catalogs: Catalogs;
  /** By project path, `:a:b`. */
  folders: Map<string, string>;
  project(folder: string): GradleProject;
  mayOpen: BuildContext["mayOpen"];
}

export function readBuild(root: string, { problems, mayOpen }: BuildContext): Build {
  const readScript = memoize((file: string) => parseScript(textOrEmpty(file)));
  const scriptIn = (folder: string, names: string[]): Statement[] =>
    names.flatMap((name) => readScript(path.join(folder, name)));
  const settings = flatten(scriptIn(root, GRADLE_SETTINGS_SCRIPTS));
  const folders = projectFolders(root, settings);
  const plugins = conventionPlugins(root, settings, mayOpen);
  const catalogs = readCatalogs(root, problems);
  const locations = (folder: string): [string, string][] => [
    ["rootDir", root],
    ["projectDir", folder],
  ];

  /** Builds that rename their scripts name each after its project. */
  const ownScript = (folder: string): Statement[] =>
    scriptIn(folder, [
      ...GRADLE_BUILD_SCRIPTS,
      ...[".gradle", ".gradle.kts"].map((end) => path.basename(folder) + end),
    ]);

  /** The script, then those that it applies. */
  function withApplied(script: Statement[], folder: string): Statement[][] {
    const scripts = new Set([script]);
    for (const current of scripts) {
      for (const { text } of flatten(current, appliesHere)) {
        const name = stringsIn(text)[0] ?? /^`(.+)`$/.exec(text)?.[1] ?? "";
        const isScript = /^apply\W+from\b/.test(text);
        const file = isScript ? path.resolve(folder, expand(name, new Map(locations(folder)))) : plugins.get(name);
        if (file && /^(apply|id|`)/.test(text) && mayOpen(file)) scripts.add(readScript(file));
      }
    }
    return [...scripts];
  }

  const scriptAt = memoize((folder: string) => withApplied(ownScript(folder), folder).flat());
  const sharedBlocksAt = memoize((folder: string) =>
    flatten(scriptAt(folder)).filter(({ text }) => FOR_PROJECTS_BELOW.test(text) || FOR_OTHER_PROJECTS.test(text)),
  );

  function blocksFor(folder: string, ancestor: string): Statement[] {
    const namesFolder = (text: string): boolean =>
      /^project\s*\(/.test(text) && folders.get(absolutePath(stringsIn(text)[0] ?? "")) === folder;
    return sharedBlocksAt(ancestor)
      .filter(({ text }) => FOR_PROJECTS_BELOW.test(text) || namesFolder(text))
      .flatMap(({ block }) => block);
  }

  const assignmentsAt = memoize((folder: string) => assignmentsIn(scriptAt(folder)));

  const project = memoize((folder: string): GradleProject => {
    const downwards = ancestorsOf(folder)
      .filter((ancestor) => isWithin(ancestor, root))
      .reverse();
    const inherited = downwards.slice(0, -1).flatMap((ancestor) => blocksFor(folder, ancestor));
    return {
      folder,
      statements: flatten(withApplied([...ownScript(folder), ...inherited], folder).flat(), appliesHere),
      paths: [inherited, ownScript(folder)].flatMap((script) => pathsOf(withApplied(script, folder).reverse().flat())),
      variables: new Map([
        ...[...downwards, gradleUserHome()].flatMap(readProperties),
        ...downwards.flatMap(assignmentsAt),
        ...catalogs.versions,
        ...locations(folder),
      ]),
    };
  });
  return { catalogs, folders, project, mayOpen };
}

export function absolutePath(projectPath: string): string {
  return projectPath.startsWith(":") ? projectPath : `:${projectPath}`;
}

/** `buildscript` lists what the script itself needs. */
function appliesHere({ text }: Statement): boolean {
  return text !== "buildscript" && !FOR_OTHER_PROJECTS.test(text);
}

function pathsOf(statements: Statement[], head = ""): string[] {
  return statements
    .filter(appliesHere)
    .flatMap(({ text, block }) => (block.length > 0 ? pathsOf(block, `${head}${text}.`) : head + text));
}

function projectFolders(root: string, settings: Statement[]): Map<string, string> {
  const folders = new Map([[":", root]]);
  for (const { text } of settings) {
    const strings = stringsIn(text);
    if (/^include\b/.test(text)) {
      for (const name of strings) folders.set(absolutePath(name), path.join(root, ...name.split(":")));
    } else if (/^project\s*\(.*\.projectDir\s*=/s.test(text) && strings.length === 2) {
      const folder = expand(strings[1], new Map(["rootDir", "settingsDir"].map((name) => [name, root])));
      folders.set(absolutePath(strings[0]), path.resolve(root, folder));
    }
  }
  return folders;
}

/** The scripts of `buildSrc` and included builds, by plugin id. */
function conventionPlugins(root: string, settings: Statement[], mayOpen: BuildContext["mayOpen"]): Map<string, string> {
  const included = settings.filter(({ text }) => /^includeBuild\b/.test(text)).flatMap(({ text }) => stringsIn(text));
  const plugins = new Map<string, string>();
  for (const build of ["buildSrc", ...included].map((name) => path.resolve(root, name)).filter(mayOpen)) {
    const subprojects = entriesOrNone(build).filter((entry) => entry.isDirectory());
    for (const project of [".", ...subprojects.map(({ name }) => name)]) {
      for (const folder of ["groovy", "kotlin"].map((language) => path.join(build, project, "src", "main", language))) {
        for (const { name } of entriesOrNone(folder)) {
          if (SCRIPT_ENDING.test(name)) plugins.set(name.replace(SCRIPT_ENDING, ""), path.join(folder, name));
        }
      }
    }
  }
  return plugins;
}
