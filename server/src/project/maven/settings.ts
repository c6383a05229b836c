/** What Maven is told from outside the poms: its options, and where its local repository is. */
import type { Problem } from "../../protocol/report";
import { ancestorsOf, isFile, realPathOf, statOf, textOrEmpty } from "../../host/files";
import { path } from "../../host/paths";
import { environment, homedir } from "../../host/system";
import { interpolate } from "./interpolate";
import { readXml, textOf } from "./xml";

const OPTION = /^(-D|-s|-gs|--define|--settings|--global-settings)[\s=]*(.*)$/s;
const SHORT_NAMES: Record<string, string> = { "--define": "-D", "--settings": "-s", "--global-settings": "-gs" };

export interface MavenSettings {
  repository: string;
  /** Those given with `-D`. They overrule a pom's. */
  properties: Map<string, string>;
}

/** The nearest folder with a `.mvn`, whose options count for the builds inside it. */
export function mavenBaseOf(folder: string): string | undefined {
  return ancestorsOf(folder).find((ancestor) => statOf(path.join(ancestor, ".mvn"))?.isDirectory());
}

/** `root` is where Maven would be started. Its `.mvn` is read only if `readsOptions`. */
export function readMavenSettings(root: string, readsOptions: boolean, problems: Problem[]): MavenSettings {
  const optionsIn = (name: string): string => (readsOptions ? textOrEmpty(path.join(root, ".mvn", name)) : "");
  const { MAVEN_OPTS = "", MAVEN_ARGS = "" } = environment;
  // The later ones win.
  const options = [optionsIn("jvm.config"), MAVEN_OPTS, optionsIn("maven.config"), MAVEN_ARGS].flatMap(parseOptions);
  const properties = new Map(options.flatMap(([name, value]) => (name === "-D" ? [definitionOf(value)] : [])));

  const home = properties.get("user.home") ?? homedir();
  const known = new Map([
    ["user.home", home],
    ...["maven.multiModuleProjectDirectory", "session.rootDirectory"].map((name) => [name, root] as const),
    ...properties,
  ]);
  const locate = (text: string | undefined): string | undefined =>
    text &&
    path.resolve(
      root,
      interpolate(text, (name) => known.get(name)),
    );
  const given = (option: string): string | undefined => locate(options.findLast(([name]) => name === option)?.[1]);
  const repositoryIn = (file: string | undefined): string | undefined =>
    file && textOf(readXml(file, problems), "localRepository");
  const configured =
    properties.get("maven.repo.local") ||
    repositoryIn(given("-s") ?? path.join(home, ".m2", "settings.xml")) ||
    repositoryIn(given("-gs") ?? globalSettingsFile());
  return { repository: locate(configured) ?? path.join(home, ".m2", "repository"), properties };
}

/** Maven 3.8 splits its files at any space, and 3.9 at line ends, so a value goes on to the next option. */
function parseOptions(text: string): [name: string, value: string][] {
  return text
    .replace(/^\s*#.*/gm, "")
    .replace(/["']/g, "")
    .split(/\s+(?=-)/)
    .flatMap((option): [string, string][] => {
      const [, name, value] = OPTION.exec(option.trim()) ?? [];
      return name ? [[SHORT_NAMES[name] ?? name, value]] : [];
    });
}

function definitionOf(text: string): [string, string] {
  const [name, ...value] = text.split("=");
  return [name, value.length > 0 ? value.join("=") : "true"];
}

/** That of the `mvn` on the path. Homebrew keeps Maven itself in `libexec`. */
function globalSettingsFile(): string | undefined {
  const { PATH = "", MAVEN_HOME, M2_HOME } = environment;
  const launcher = PATH.split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, "mvn"))
    .find(isFile);
  return [launcher && path.resolve(realPathOf(launcher), "..", ".."), MAVEN_HOME, M2_HOME]
    .flatMap((home) => (home ? [home, path.join(home, "libexec")] : []))
    .map((home) => path.join(home, "conf", "settings.xml"))
    .find(isFile);
}
