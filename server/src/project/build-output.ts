import { isFile, isWithin } from "../host/files";
import { path } from "../host/paths";
import { type BuildTool, buildToolsOf, type Has, SOURCE_FOLDER } from "./markers";
import { firstJavaFile, sourceRootOf } from "./probe";

const OUTPUT_NAMES = new Set(["target", "build", "out", "bin"]);
const OUTPUT_OF_TOOL: Record<BuildTool, string> = { maven: "target", gradle: "build" };

/** A folder with the name of build output may also be a module or a package. */
export function isBuildOutput(folder: string, name: string, parentHas: Has): boolean {
  if (!OUTPUT_NAMES.has(name)) return false;
  const tools = buildToolsOf(parentHas);
  if (tools.some((tool) => OUTPUT_OF_TOOL[tool] === name)) return true;
  if (buildToolsOf((marker) => isFile(path.join(folder, marker))).length > 0) return false;
  const sample = firstJavaFile(folder);
  if (sample === undefined) return false;
  const sourceRoot = sourceRootOf(sample);
  if (sourceRoot !== undefined) return isWithin(sourceRoot, folder);
  return tools.length > 0 || parentHas(SOURCE_FOLDER);
}

/** `generated-sources`, `generated`, `gen`, `src-gen`. */
export function holdsGeneratedSources(name: string): boolean {
  return /^generated|(^|[-_.])gen(erated)?$/.test(name);
}

/** Lombok's plugins write a second copy of every source file there. */
export function holdsCopiesOfSources(name: string): boolean {
  return name === "delombok";
}
