/** Starts the built product in a process of its own. */
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cliPath } from "../support/tools";
import { type Bench, timeCommand } from "./measure";

export interface Launch {
  /** For Node. */
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Resident memory, once the process has exited. */
  peakMb: () => number;
}

export interface CommandRun {
  ms: number;
  peakMb: number;
  /** The next run overwrites it. */
  outputFile: string;
}

const PROGRESS = / \d+ of \d+ files$|^Read \d+% of the heap$/;
/** Preloaded into the product. The system's own high-water mark misses no peak, as sampling would. */
const PEAK_WRITER = `if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeFileSync(__filename + ".kib", String(process.resourceUsage().maxRSS)));
}`;

export function launch(bench: Bench, args: string[], cache: string): Launch {
  const writer = path.join(bench.scratch, "peak.cjs");
  writeFileSync(writer, PEAK_WRITER);
  rmSync(`${writer}.kib`, { force: true });
  return {
    args: ["--require", writer, cliPath, ...args],
    env: { ...process.env, OOPREDICT_CACHE_DIR: cache },
    peakMb: () => (Number(readFileSync(`${writer}.kib`, "utf8")) * 1024) / 1e6,
  };
}

export function cacheFolder(bench: Bench, name: string): string {
  return path.join(bench.scratch, `cache-${name}`);
}

/** A cache can take a gigabyte, so a cold run uses the place of the one before. */
export function emptyCache(bench: Bench, name = "cold"): string {
  const folder = cacheFolder(bench, name);
  rmSync(folder, { recursive: true, force: true });
  return folder;
}

/** `oopredict analyze`, from cold unless it is given a cache. */
export function analyze(bench: Bench, options: string[], cache = emptyCache(bench)): CommandRun {
  const outputFile = path.join(bench.scratch, "output");
  const { args, env, peakMb } = launch(bench, ["analyze", ...options], cache);
  const { ms, messages } = timeCommand(process.execPath, args, outputFile, env);
  if (statSync(outputFile).size === 0) throw new Error(`analyze ${options.join(" ")} printed nothing.`);
  // Giving up early is fast, so a time with problems may flatter.
  const lines = messages.split("\n").filter((line) => line !== "" && !PROGRESS.test(line));
  if (lines.length > 0) console.error(`  ${lines.length} lines of messages, such as: ${lines[0]}`);
  return { ms, peakMb: peakMb(), outputFile };
}
