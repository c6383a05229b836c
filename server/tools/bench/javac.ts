/** The yardstick: javac on sources of the JDK. */
import { cpSync, writeFileSync } from "node:fs";
import path from "node:path";
import { javaFilesIn, jdkModuleSources } from "../support/sources";
import { type Bench, emptyFolder, type Figure, medianOfRuns, shared, timeCommand } from "./measure";

/** Compiles a whole module, or only one `file` of it, named from the module's folder. */
export const javacYardstick = shared((bench, module: string, file?: string): Figure["yardstick"] => ({
  name: "javac",
  value: medianOfRuns(bench, () => timeJavac(bench, module, file)),
}));

/** Beside the rest of its module, javac would parse half of those sources too, and take five times as long. */
function copyAlone(bench: Bench, sources: string, file: string): string {
  const folder = emptyFolder(bench);
  cpSync(path.join(sources, file), path.join(folder, file));
  return folder;
}

function timeJavac(bench: Bench, module: string, file?: string): number {
  const moduleSources = jdkModuleSources(bench.jdk, module);
  const sources = file ? copyAlone(bench, moduleSources, file) : moduleSources;
  const output = emptyFolder(bench);
  const argumentFile = path.join(output, "files.txt");
  const quotedFiles = javaFilesIn(sources).map((source) => JSON.stringify(source));
  writeFileSync(argumentFile, quotedFiles.join("\n"));
  const options = ["--patch-module", `${module}=${sources}`, "-implicit:none", "-proc:none", "-nowarn", "-d", output];
  return timeCommand(bench.jdk.javac, [...options, `@${argumentFile}`], path.join(output, "javac.log")).ms;
}
