/** What every row of the benchmark shares: its settings, its result and its timers. */
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import type { Report } from "../../src/protocol/report";
import { cliPath, type Jdk } from "../support/tools";

export interface Bench {
  jdk: Jdk;
  runs: number;
  /** Deleted at the end. */
  scratch: string;
}

export interface Figure {
  work: string;
  value: number;
  unit: "ms" | "MB" | "% of a core";
  /** What `value` is divided by, in the same unit. */
  yardstick?: { name: string; value: number };
  /** The most that is allowed: of the ratio if there is a yardstick, else of the value. */
  target?: number;
}

export function emptyFolder(bench: Bench): string {
  return mkdtempSync(path.join(bench.scratch, "run-"));
}

export function medianOfRuns(bench: Bench, measure: () => number): number {
  return median(Array.from({ length: bench.runs }, measure));
}

/** Wall-clock milliseconds. A failed run has no time worth reporting. */
export function timeCommand(command: string, args: string[], outputFile: string, env = process.env): number {
  const output = openSync(outputFile, "w");
  const start = performance.now();
  const run = spawnSync(command, args, {
    env,
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const elapsed = performance.now() - start;
  closeSync(output);
  if (run.status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${run.error ?? run.stderr}`);
  return elapsed;
}

export function timeAnalysis(
  bench: Bench,
  sources: string,
  cacheFolder: string,
  depth = 0,
): { ms: number; json: string } {
  const reportFile = path.join(bench.scratch, "report.json");
  const args = [cliPath, "analyze", sources, "--depth", String(depth), "--format", "json"];
  const ms = timeCommand(process.execPath, args, reportFile, { ...process.env, OOPREDICT_CACHE_DIR: cacheFolder });
  const json = readFileSync(reportFile, "utf8");
  const { methods, problems } = JSON.parse(json) as Report;
  if (methods.length === 0) throw new Error(`The analyser found no method in ${sources}.`);
  // Giving up early is fast, so a time with problems may flatter.
  if (problems.length > 0) console.error(`${problems.length} problems in ${sources}, such as: ${problems[0].message}`);
  return { ms, json };
}
