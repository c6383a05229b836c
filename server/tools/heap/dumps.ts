/** Heap dumps and class histograms of a running JVM, made as a user would: with `jcmd`. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import type { Report } from "../../src/protocol/report";
import { type Jdk, projectRoot } from "../support/tools";

export const ZOO = path.join(projectRoot, "server/tools/heap/zoo");

export interface Dumped {
  dump: string;
  histogram: string;
  /** `objects bytes` by class, as `jcmd` printed them. */
  counts: Record<string, string>;
}

export function compileFolder(jdk: Jdk, sources: string, classes: string): void {
  const files = globSync("**/*.java", { cwd: sources, absolute: true });
  execFileSync(jdk.javac, [
    "-J-XX:TieredStopAtLevel=1",
    "-encoding",
    "UTF-8",
    "--release",
    "17",
    "-d",
    classes,
    ...files,
  ]);
}

/** The program prints a line when it is ready, and runs until its input ends. A `dump` that ends in `.gz` is gzipped. */
export async function dumpProgram(jdk: Jdk, javaArguments: string[], dump: string): Promise<Dumped> {
  const jvm = spawn(jdk.java, javaArguments, { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(jvm, "exit");
  const jcmd = (...command: string[]): string =>
    execFileSync(path.join(path.dirname(jdk.java), "jcmd"), [String(jvm.pid), ...command], { encoding: "utf8" });
  try {
    await Promise.race([once(jvm.stdout, "data"), exited]);
    const text = jcmd("GC.class_histogram");
    jcmd("GC.heap_dump", ...(dump.endsWith(".gz") ? ["-gz=1"] : []), `"${dump}"`);
    writeFileSync(`${dump}.txt`, text);
    const rows = [...text.matchAll(/^ *\d+: +(\d+) +(\d+) +(\S+)/gm)];
    const counts = Object.fromEntries(rows.map(([, objects, bytes, name]) => [name, `${objects} ${bytes}`]));
    return { dump, histogram: `${dump}.txt`, counts };
  } finally {
    jvm.stdin.end();
    await exited;
  }
}

/** The analysed classes' counts in a report, and in the histogram. */
export function bothCounts({ classes }: Report, { counts }: Dumped): Record<"ours" | "jvms", Record<string, string>> {
  const each = (countOf: (report: Report["classes"][number]) => string | undefined): Record<string, string> =>
    Object.fromEntries(classes.map((report) => [report.name, countOf(report) ?? "0 0"]));
  return { ours: each(({ heap }) => heap && `${heap.objects} ${heap.bytes}`), jvms: each(({ name }) => counts[name]) };
}
