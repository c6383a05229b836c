/** What a project's scripts say of its source sets: their folders, and the Java that each is compiled for. */
import { entriesOrNone, statOf } from "../../host/files";
import { path } from "../../host/paths";
import type { Compilation } from "../project";
import { featureRelease, type SourceSets } from "../build-reader";
import { SOURCE_FOLDER } from "../markers";
import type { GradleProject } from "./build";
import { stringsIn, withoutStrings } from "./script";
import { expand, valueOf } from "./variables";

const FOLDERS = /\b(java|resources)\W+(srcDirs?|setSrcDirs)\b(.*)$/s;
const SOURCE_SET = /\bsourceSets\W+(?:(?:val|named|getByName|create|register|maybeCreate)\W+)?(\w+)/;
const COMPILE_TASK = /\bcompile(\w*)Java\b/;
const OTHER_TOOL = /javadoc|launcher|(groovy|scala|kotlin)Compile|compile\w*(groovy|scala|kotlin)/i;
const VALUE = String.raw`\b\s*(?:=(?!=)|\.(?:set|value|convention)\b|(?=\()|\s(?=[\w"']))(.+)$`;

/** In the order in which they decide the target. */
const SETTINGS = Object.entries({
  release: new RegExp(String.raw`\boptions\W+release${VALUE}`, "s"),
  argument: /\bcompilerArgs\b.*["']--release["']\s*(?:,|<<)([^,\]]+)/s,
  target: new RegExp(String.raw`\btargetCompatibility${VALUE}`, "s"),
  source: new RegExp(String.raw`\bsourceCompatibility${VALUE}`, "s"),
  toolchain: new RegExp(String.raw`\b(?:(?:\w*[tT]oolchain|compilerFor)\W+languageVersion|jvmToolchain)${VALUE}`, "s"),
});

interface Setting {
  name: string;
  version: number;
  /** Absent if it is for all. */
  sourceSet?: string;
  /** What is set on a task overrules what is set on the project. */
  isOnTask: boolean;
}

export function gradleSourceSets(project: GradleProject): SourceSets {
  const { java, resources } = foldersOf(project);
  const settings = project.paths.flatMap((statement) => settingsIn(statement, project));
  const versionsOf = (sourceSet: string): Omit<Compilation, "folder"> => {
    const applying = settings.filter((each) => (each.sourceSet ?? sourceSet) === sourceSet);
    const valueOf = (name: string): number | undefined => {
      const named = applying.filter((each) => each.name === name);
      return (named.findLast(({ isOnTask }) => isOnTask) ?? named.at(-1))?.version;
    };
    return { target: SETTINGS.map(([name]) => valueOf(name)).find(Boolean), compiler: valueOf("toolchain") };
  };
  const compilations = [["main", project.folder], ...java].map(([name, folder]) => ({ folder, ...versionsOf(name) }));
  return {
    sourceFolders: java.map(([, folder]) => folder),
    resourceFolders: resources.map(([, folder]) => folder),
    compilations: settings.length > 0 ? compilations : [],
  };
}

function foldersOf({ folder, paths, variables }: GradleProject): Record<string, [sourceSet: string, folder: string][]> {
  const top = path.join(folder, SOURCE_FOLDER);
  // Plugins add source sets that no script names.
  const found = entriesOrNone(top).filter(({ name }) => statOf(path.join(top, name, "java")));
  const declared = paths.flatMap((statement) => SOURCE_SET.exec(statement)?.[1] ?? []);
  const names = [...new Set(["main", "test", ...found.map(({ name }) => name), ...declared])];
  const defaults = (kind: string): [string, string][] => names.map((name) => [name, path.join(top, name, kind)]);
  const folders: Record<string, [string, string][]> = { java: defaults("java"), resources: defaults("resources") };
  for (const statement of paths) {
    const sourceSet = SOURCE_SET.exec(statement)?.[1];
    const [, kind, , value] = FOLDERS.exec(statement) ?? [];
    if (!sourceSet || !kind) continue;
    for (const name of stringsIn(value)) folders[kind].push([sourceSet, path.resolve(folder, expand(name, variables))]);
  }
  return folders;
}

function settingsIn(statement: string, project: GradleProject): Setting[] {
  return SETTINGS.flatMap(([name, pattern]): Setting[] => {
    const match = pattern.exec(statement);
    if (!match) return [];
    const place = statement.slice(0, statement.length - match[1].length);
    const version = versionIn(match[1], project);
    if (version === undefined || OTHER_TOOL.test(place)) return [];
    const task = COMPILE_TASK.exec(place)?.[1];
    const sourceSet = task === undefined ? undefined : task.replace(/^./, (first) => first.toLowerCase()) || "main";
    return [{ name, version, sourceSet, isOnTask: task !== undefined || /\bJavaCompile\b/.test(place) }];
  });
}

/** From `17`, `'1.8'`, `JavaVersion.VERSION_17` or `JavaLanguageVersion.of(…)`, or a variable that holds one. */
function versionIn(expression: string, project: GradleProject, seen = new Set<string>()): number | undefined {
  const { variables, statements } = project;
  const code = withoutStrings(expression);
  const literal =
    /\bVERSION_(\d+(?:_\d+)?)/.exec(code)?.[1].replace("_", ".") ?? /(?<![\w.])\d+(\.\d+)?/.exec(code)?.[0];
  if (literal) return featureRelease(literal);
  const inVariable = (name: string): number | undefined => {
    const simpleName = name.slice(name.lastIndexOf(".") + 1);
    const known = featureRelease(valueOf(name, variables));
    if (known !== undefined || seen.has(simpleName)) return known;
    const assignment = new RegExp(
      String.raw`^(?:(?:def|val|var|final|int)\s+|[\w.]+\.)*${simpleName}\s*(?::\s*\w+\s*)?=(.+)`,
      "s",
    );
    const assigned = statements.map(({ text }) => assignment.exec(text)?.[1]).find(Boolean);
    return assigned === undefined ? undefined : versionIn(assigned, project, seen.add(simpleName));
  };
  const strings = stringsIn(expression).map((text) => expand(text, variables));
  // Without the methods that are called on them.
  const names = code.replace(/\.\w+\(/g, "(").match(/[A-Za-z_]\w*(?:\.\w+)*/g) ?? [];
  const inStrings = strings.map((text) => featureRelease(text) ?? featureRelease(variables.get(text)));
  return inStrings.find(Boolean) ?? names.map(inVariable).find(Boolean);
}
