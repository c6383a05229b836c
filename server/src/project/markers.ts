/** The names by which projects are recognised. */

export const POM = "pom.xml";
export const GRADLE_BUILD_SCRIPTS: string[] = ["build.gradle", "build.gradle.kts"];
export const GRADLE_SETTINGS_SCRIPTS: string[] = ["settings.gradle", "settings.gradle.kts"];
export const MODULE_INFO = "module-info.java";
export const LOMBOK_CONFIG = "lombok.config";
export const SOURCE_FOLDER = "src";

export type BuildTool = "maven" | "gradle";
export type ModuleKind = BuildTool | "java-module" | "plain";

/** Says whether a folder has an entry of this name. */
export type Has = (name: string) => boolean;

export function buildToolsOf(has: Has): BuildTool[] {
  const hasScript = GRADLE_BUILD_SCRIPTS.some(has) || GRADLE_SETTINGS_SCRIPTS.some(has);
  return [...(has(POM) ? (["maven"] as const) : []), ...(hasScript ? (["gradle"] as const) : [])];
}

/** What kind of module a folder looks like. Whether it is one also depends on the folders around it. */
export function moduleKindOf(has: Has): ModuleKind | undefined {
  const tool = buildToolsOf(has).at(0);
  if (tool) return tool;
  if (has(MODULE_INFO)) return "java-module";
  return has(SOURCE_FOLDER) ? "plain" : undefined;
}

export function declaresClasses(fileName: string): boolean {
  return fileName.endsWith(".java") && fileName !== MODULE_INFO && fileName !== "package-info.java";
}
