/** The yardstick: javac on sources of the JDK. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { jdkModuleSources } from "../support/sources";
import { type Bench, emptyFolder, type Figure, medianOfRuns, timeCommand } from "./measure";

const measured = new Map<string, number>();

/** Compiles just these files of a module. Rows that ask for the same files share one measurement. */
export function javacYardstick(bench: Bench, module: string, files: string[]): Figure["yardstick"] {
  const fileList = files.map((file) => JSON.stringify(file)).join("\n");
  const value = measured.get(fileList) ?? medianOfRuns(bench, () => timeJavac(bench, module, fileList));
  measured.set(fileList, value);
  return { name: "javac", value };
}

function timeJavac(bench: Bench, module: string, fileList: string): number {
  const folder = emptyFolder(bench);
  const argumentFile = path.join(folder, "files.txt");
  writeFileSync(argumentFile, fileList);
  const patch = ["--patch-module", `${module}=${jdkModuleSources(bench.jdk, module)}`];
  const args = [...patch, "-implicit:none", "-proc:none", "-nowarn", "-d", folder, `@${argumentFile}`];
  return timeCommand(bench.jdk.javac, args, path.join(folder, "javac.log"));
}
