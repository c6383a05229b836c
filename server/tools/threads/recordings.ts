/** Runs programs of the corpus with several threads, under `record --threads`. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import path from "node:path";
import type { Program } from "../corpus/programs";
import { cacheRoot, cliPath, requireJdk } from "../support/tools";

/** The analyses were shaped on the first two. */
export const THREADED_PROGRAMS = ["caffeine", "h2", "guava", "jackson", "jgrapht", "lucene"];

/** Records it unless its recording is newer than its workload. */
export function threadedRecording({ name, jar, classpath: dependencies, include }: Program, afresh = false): string {
  const mainClass = `${name[0].toUpperCase()}${name.slice(1)}Threads`;
  const files = [mainClass, "Threaded"].map((each) => path.join(import.meta.dirname, "workloads", `${each}.java`));
  const classes = path.join(cacheRoot, "corpus", "threaded", name);
  const recording = `${classes}.recording`;
  const isOlder = (file: string): boolean => statSync(file).mtimeMs < statSync(recording).mtimeMs;
  if (!afresh && existsSync(recording) && files.every(isOlder)) return recording;

  const jdk = requireJdk(17);
  const classpath = [classes, jar, ...dependencies].join(path.delimiter);
  mkdirSync(classes, { recursive: true });
  execFileSync(jdk.javac, ["-proc:none", "-cp", classpath, "-d", classes, ...files], { stdio: "pipe" });
  const options = ["--threads", "--output", recording, ...include.flatMap((each) => ["--include", each])];
  const java = [jdk.java, "-Xmx1g", "-cp", classpath, `threaded.${mainClass}`];
  execFileSync(process.execPath, [cliPath, "record", ...options, "--", ...java], { stdio: "pipe" });
  return recording;
}
