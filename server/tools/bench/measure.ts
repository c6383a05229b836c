/** What every row of the benchmark shares: its settings, its result and its timers. */
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync } from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import type { Jdk } from "../support/tools";

export const MAX_MEMORY_MB = 800;

export interface Bench {
  jdk: Jdk;
  runs: number;
  /** Deleted at the end. */
  scratch: string;
}

export interface Figure {
  work: string;
  value: number;
  unit: "ms" | "MB" | "files" | "% of a core";
  /** What `value` is divided by, in the same unit. */
  yardstick?: { name: string; value: number };
  /** The most that is allowed: of the ratio if there is a yardstick, else of the value. */
  target?: number;
}

export type Row = (bench: Bench) => Figure[] | Promise<Figure[]>;

/** Rows that ask for the same work share one measurement. */
export function shared<Args extends unknown[], Result>(
  measure: (bench: Bench, ...args: Args) => Result,
): typeof measure {
  const results = new Map<string, Result>();
  return (bench, ...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, measure(bench, ...args));
    return results.get(key)!;
  };
}

export function emptyFolder(bench: Bench): string {
  return mkdtempSync(path.join(bench.scratch, "run-"));
}

export function repeat<Result>(times: number, measure: (index: number) => Result): Result[] {
  return Array.from({ length: times }, (_, index) => measure(index));
}

export function medianOfRuns(bench: Bench, measure: (run: number) => number): number {
  return median(repeat(bench.runs, measure));
}

/** Wall-clock time. A failed run has no time worth reporting. */
export function timeCommand(
  command: string,
  args: string[],
  outputFile: string,
  env = process.env,
): { ms: number; messages: string } {
  const output = openSync(outputFile, "w");
  const start = performance.now();
  const run = spawnSync(command, args, {
    env,
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  closeSync(output);
  if (run.status !== 0) {
    throw new Error(`${command} ${args.join(" ")} failed (${run.signal ?? run.status}):\n${run.error ?? run.stderr}`);
  }
  return { ms, messages: run.stderr };
}
