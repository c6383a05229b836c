/** Builds a workspace in a temporary folder, with a home folder of its own, and discovers it. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { DEFAULT_SETTINGS, type Settings } from "../../server/src/protocol/settings";
import { discoverProject } from "../../server/src/project/discover";
import { analyzeAll } from "../../server/tools/support/analyze";

export type Files = Record<string, string | Uint8Array | { linkTo: string }>;

export function workspace(files: Files) {
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "discovery ü-")));
  const at = (name: string) => path.join(root, name);
  const short = (file: string) => path.relative(root, file).replaceAll(path.sep, "/");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(at(name), content);
    else symlinkSync(at(content.linkTo), at(name));
  }
  vi.stubEnv("HOME", at("home"));
  vi.stubEnv("USERPROFILE", at("home"));
  vi.stubEnv("PATH", at("bin"));
  for (const name of ["GRADLE_USER_HOME", "MAVEN_OPTS", "MAVEN_ARGS", "MAVEN_HOME", "M2_HOME"])
    vi.stubEnv(name, undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });

  /** Paths in and out are relative to the workspace. `jars` has only the file names of the class path. */
  async function discover(inputs: string[], classpath: string[] = [], isTrusted = true) {
    const project = await discoverProject(inputs.map(at), { classpath: classpath.map(at), isTrusted });
    const modules = project.modules.map((module) => ({
      root: short(module.root),
      sources: module.sources.map(short),
      supporting: module.supportingSources.map(short),
      dependencies: module.dependencies.map((index) => short(project.modules[index].root)),
      classpath: module.classpath.map(short),
      jars: module.classpath.map((jar) => path.basename(jar, ".jar")),
    }));
    return {
      project,
      modules,
      module: (name: string) => modules.find((module) => module.root === name)!,
      sources: modules.flatMap((module) => module.sources).sort(),
      supporting: modules.flatMap((module) => module.supporting).sort(),
      problems: project.problems.map((problem) => ({ ...problem, file: short(problem.file) })),
    };
  }

  /** The whole analysis, in this process. */
  async function analyze(inputs: string[], changes: Partial<Settings> = {}) {
    const settings = { ...DEFAULT_SETTINGS, ...changes };
    return analyzeAll({ modules: (await discover(inputs)).project.modules, settings });
  }
  return { at, discover, analyze };
}

/** Java files. What follows `//` in a path is the package: `src//a/B.java` is the class `a.B`. */
export function java(...paths: string[]): Files {
  return Object.fromEntries(
    paths.map((file) => {
      const packageName = (file.split("//")[1] ?? "").split("/").slice(0, -1).join(".");
      const header = packageName === "" ? "" : `/* package wrong; */\npackage ${packageName};\n`;
      return [file.replace("//", "/"), `${header}class ${path.basename(file, ".java")} {}\n`];
    }),
  );
}

export const tag = (name: string, ...content: string[]) => `<${name}>${content.join("")}</${name}>`;

/** From `group:artifact:version`, where any part may be empty. */
export function coordinates(name: string) {
  const tags = ["groupId", "artifactId", "version"];
  return name
    .split(":")
    .map((part, index) => part && tag(tags[index], part))
    .join("");
}

export const pom = (name: string, ...content: string[]) => tag("project", coordinates(name), ...content);
export const parent = (name: string, ...content: string[]) => tag("parent", coordinates(name), ...content);
export const dependency = (name: string, ...content: string[]) => tag("dependency", coordinates(name), ...content);
export const needs = (...entries: string[]) =>
  tag("dependencies", ...entries.map((entry) => (entry.startsWith("<") ? entry : dependency(entry))));
export const manages = (...entries: string[]) => tag("dependencyManagement", needs(...entries));

/** A jar and its pom in Maven's local repository. */
export function inMavenRepository(name: string, ...content: string[]): Files {
  const [group, artifact, version] = name.split(":");
  const stem = `home/.m2/repository/${group.replaceAll(".", "/")}/${artifact}/${version}/${artifact}-${version}`;
  return { [`${stem}.pom`]: pom(name, ...content), [`${stem}.jar`]: "" };
}

export function inGradleCache(name: string, ...content: string[]): Files {
  const [group, artifact, version] = name.split(":");
  const folder = `home/.gradle/caches/modules-2/files-2.1/${group}/${artifact}/${version}`;
  return {
    [`${folder}/0a1b/${artifact}-${version}.pom`]: pom(name, ...content),
    [`${folder}/2c3d/${artifact}-${version}-sources.jar`]: "",
    [`${folder}/4e5f/${artifact}-${version}.jar`]: "",
  };
}

export function each(store: (name: string) => Files, ...names: string[]): Files {
  return Object.assign({}, ...names.map((name) => store(name)));
}
