/** What the evaluations of `oopredict simulate` share. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { hash } from "../../src/host/hash";
import type { Simulation } from "../../src/protocol/simulation";
import { compileFolder } from "../heap/dumps";
import { cacheRoot, cliPath, type Jdk, projectRoot } from "../support/tools";

export const PROGRAMS: string = path.join(projectRoot, "server/tools/simulate/programs");
/** Recordings take long to make, and need no quiet machine. Delete the folder to have them made again. */
const REPLAYS = path.join(cacheRoot, "corpus", "replays");

/** Returns the folder of its classes, whose name changes with its sources. */
export function compiled(jdk: Jdk, program: string): string {
  const sources = path.join(PROGRAMS, program);
  const texts = readdirSync(sources).map((name) => readFileSync(path.join(sources, name), "utf8"));
  const classes = path.join(REPLAYS, `${program}-${hash(texts.join()).replace(/\W/g, "").slice(0, 8)}`);
  if (existsSync(classes)) return classes;
  compileFolder(jdk, sources, `${classes}.new`);
  renameSync(`${classes}.new`, classes);
  return classes;
}

export function oopredict(...args: string[]): string {
  return execFileSync(process.execPath, [cliPath, ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

/** Returns the recording's file. */
export function recorded(name: string, options: string[], command: string[], isReused = true): string {
  const file = path.resolve(REPLAYS, `${name}.recording`);
  if (isReused && existsSync(file)) return file;
  process.stderr.write(`Recording ${path.basename(name)}\n`);
  mkdirSync(REPLAYS, { recursive: true });
  // An interrupted run must not leave half a window to be reused.
  const unfinished = `${file}.${process.pid}`;
  oopredict("record", "--objects", ...options, "--output", unfinished, "--", ...command);
  renameSync(unfinished, file);
  return file;
}

export function simulated(sources: string, recording: string, ...options: string[]): Simulation {
  return JSON.parse(
    oopredict("simulate", sources, "--recording", recording, "--format", "json", ...options),
  ) as Simulation;
}

export const whole = (count: number): string => Math.round(count).toLocaleString("en-US");
export const verdict = (holds: boolean): string => (holds ? "holds" : "FAILS");
