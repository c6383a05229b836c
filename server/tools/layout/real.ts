/** A running JVM's side of the comparison. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import type { JvmSettings } from "../../src/protocol/jvm";
import { type Jdk, projectRoot } from "../support/tools";

export interface RealLayout {
  name: string;
  size: number;
  /** Inherited ones too. */
  fields: { class: string; name: string; offset: number }[];
}

const PRINTER = path.join(projectRoot, "server/tools/layout/RealLayouts.java");
const COMPILER_INTERFACE = [
  "--add-modules=jdk.internal.vm.ci",
  ...["hotspot", "meta", "runtime"].map((name) => `--add-exports=jdk.internal.vm.ci/jdk.vm.ci.${name}=ALL-UNNAMED`),
];
/** Lets sources use `@Contended`. */
export const CONTENDED_EXPORT = "--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED";

/** Compiles some files into a folder, together with the program that `realLayouts` runs from there. */
export function compileWithPrinter(jdk: Jdk, classes: string, args: string[] = []): void {
  const options = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", classes];
  execFileSync(jdk.javac, [...options, ...COMPILER_INTERFACE, CONTENDED_EXPORT, PRINTER, ...args], { stdio: "pipe" });
}

/** Leaves out interfaces, synthetic classes, and classes that the JVM can't load. */
export function realLayouts(jdk: Jdk, settings: JvmSettings, classpath: string[], names: string[]): RealLayout[] {
  const flags = [
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:+EnableJVMCI",
    "-XX:-UseJVMCICompiler",
    "-Xmx1g",
    `-XX:${settings.compressedOops ? "+" : "-"}UseCompressedOops`,
    `-XX:${settings.restrictContended ? "+" : "-"}RestrictContended`,
    ...(settings.jvm === "25-compact" ? ["-XX:+UseCompactObjectHeaders"] : []),
  ];
  const args = [...flags, ...COMPILER_INTERFACE, "-cp", classpath.join(path.delimiter), "RealLayouts"];
  const output = execFileSync(jdk.java, args, { input: names.join("\n"), encoding: "utf8", maxBuffer: Infinity });
  return output.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line) as RealLayout] : []));
}
