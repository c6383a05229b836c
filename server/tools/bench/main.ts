/** `npm run bench`: the speed targets, with javac in the same run as the yardstick. */
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { requireJdk } from "../support/tools";
import { editorMemory, endurance, hover, idle, profile, reopen, start } from "./editor-rows";
import { heap, heapOver4Gb } from "./heap-rows";
import type { Bench, Figure, Row } from "./measure";
import { cold, commandMemory, edited, json, large, method, unchanged } from "./module-rows";
import { files, members } from "./scaling-rows";

const DEFAULT_ROWS: Record<string, Row> = {
  cold,
  json,
  method,
  unchanged,
  edited,
  start,
  hover,
  reopen,
  profile,
  idle,
  "editor-memory": editorMemory,
  "cli-memory": commandMemory,
  files,
};
/** They run in this order, since later ones use the caches that earlier ones leave. */
const ROWS: Record<string, Row> = { ...DEFAULT_ROWS, members, endurance, large, heap, "heap-4gb": heapOver4Gb };

function amount(value: number, unit: Figure["unit"]): string {
  if (unit === "ms" && value >= 1000) return `${(value / 1000).toFixed(2)} s`;
  return unit === "% of a core" ? `${value.toFixed(1)}${unit}` : `${Math.round(value)} ${unit}`;
}

function misses({ value, yardstick, target }: Figure): boolean {
  return target !== undefined && value / (yardstick?.value ?? 1) > target;
}

function cells(figure: Figure): string[] {
  const { work, value, unit, yardstick, target } = figure;
  const comparison = yardstick
    ? [`${amount(yardstick.value, unit)} (${yardstick.name})`, (value / yardstick.value).toFixed(3)]
    : ["", ""];
  const verdict =
    target === undefined ? ["", ""] : [`≤ ${yardstick ? target : amount(target, unit)}`, misses(figure) ? "NO" : "yes"];
  return [work, amount(value, unit), ...comparison, ...verdict];
}

function conditions({ jdk, runs }: Bench): string {
  const hardware = `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const software = `${os.type()} ${os.machine()}, Node ${process.versions.node}, javac ${jdk.version}`;
  const sampling = runs === 1 ? "One run" : `Medians of ${runs} runs`;
  return `${hardware}; ${software}\n${sampling}; load average before the start ${os.loadavg()[0].toFixed(2)}`;
}

async function run(names: string[], options: { runs: number; quick?: true }): Promise<void> {
  const jdk = requireJdk(25, { withSources: true });
  const scratch = mkdtempSync(path.join(os.tmpdir(), "oopredict-bench-"));
  const bench: Bench = { jdk, runs: options.quick ? 1 : options.runs, scratch };
  const heading = conditions(bench);
  const table = [
    ["Work", "Measured", "Against", "Ratio", "Target", "Met"],
    ["---", "---:", "---:", "---:", "---:", "---"],
  ];
  for (const name of Object.keys(ROWS).filter((each) => names.includes(each))) {
    console.error(`Measuring ${name}`);
    try {
      const figures = await ROWS[name](bench);
      table.push(...figures.map(cells));
      for (const figure of figures) console.error(`  ${cells(figure).filter(Boolean).join(" | ")}`);
      if (figures.some(misses)) process.exitCode = 1;
    } catch (error) {
      console.error(error instanceof Error ? error.message : error);
      table.push([name, "failed", "", "", "", "NO"]);
      process.exitCode = 1;
    }
  }
  rmSync(scratch, { recursive: true, force: true });
  console.log(`${heading}\n\n${table.map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

void program
  .name("npm run bench --")
  .description("Measures the built command line and server, with default settings. Fails if a target is missed.")
  .addArgument(
    new Argument("[row...]", "what to measure")
      .choices(Object.keys(ROWS))
      .default(Object.keys(DEFAULT_ROWS), "all but the last five"),
  )
  .option("--runs <count>", "how many runs each median is taken over", positiveInteger, 5)
  .option("--quick", "a single run")
  .action(run)
  .parseAsync();
