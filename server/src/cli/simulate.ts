/** `oopredict simulate`. */
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { markup } from "../present/markup";
import { plain } from "../present/methods";
import { simulationHeading, simulationParts } from "../present/simulation";
import { simulationMarkup } from "../present/simulation-markup";
import { tableLines } from "../present/table";
import { hasObjects, noObjects } from "../profile/objects/read";
import { profileFiles } from "../protocol/settings";
import { DEFAULT_NODES, type Machine, MACHINES, type Simulation } from "../protocol/simulation";
import { withReport } from "../service/report";
import { printProblems, reportOptions, requireExisting } from "./analysis";
import { optionFor, withAnalysisOptions } from "./options";
import { print, say, shortPath, UsageError } from "./terminal";
import { STYLE } from "./verify/style";

const TEXT_ROWS = 5;
const MAX_NODES = 32;
const UNITS: Record<string, number> = { "": 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

function formatText(simulation: Simulation): string {
  const parts = simulationParts(simulation, { nameOf: shortPath, rows: TEXT_ROWS }).flatMap(({ table, notes }) => [
    ...(table.rows.length > 0 ? tableLines(table) : notes.length > 0 ? ["", table.title] : []),
    ...notes.map((note) => `  ${note}`),
  ]);
  return `${[...simulationHeading(simulation), ...parts].map(plain).join("\n")}\n`;
}

/** One page that needs no network and no script. */
function formatHtml(simulation: Simulation, recording: string): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>OOPredictor: simulation of ${path.basename(recording)}</title><style>${STYLE}
.row { display: block } figure { max-width: 580px } figcaption { display: none } td:not(.text) { white-space: nowrap }</style></head><body><main>
${simulationMarkup(simulation, shortPath)}</main></body></html>
`.source;
}

const FORMATS = {
  text: formatText,
  json: (simulation: Simulation) => `${JSON.stringify(simulation)}\n`,
  html: formatHtml,
};

interface SimulateOptions extends Partial<Omit<Machine, "line">> {
  recording: string;
  format: keyof typeof FORMATS;
  machine: keyof typeof MACHINES;
  nodes: number;
}

function sizeParser(least: string, most: string, isPowerOfTwo = false): (text: string) => number {
  const bytesOf = (text: string): number => {
    const [, digits, unit = ""] = /^(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?$/i.exec(text.trim()) ?? [];
    return Math.round(Number(digits) * UNITS[unit.toLowerCase()]);
  };
  return (text) => {
    const bytes = bytesOf(text);
    if (bytes >= bytesOf(least) && bytes <= bytesOf(most) && (!isPowerOfTwo || Number.isInteger(Math.log2(bytes))))
      return bytes;
    throw new InvalidArgumentError(`Give ${isPowerOfTwo ? "a power of two" : "a size"} from ${least} to ${most}.`);
  };
}

function countParser(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

async function simulate(paths: string[], options: SimulateOptions, command: Command): Promise<void> {
  const inputs = requireExisting(paths);
  const [recording] = requireExisting([options.recording]);
  if (!hasObjects(options.recording)) throw noObjects(options.recording);
  const given = reportOptions(command, inputs);
  // Those of the project file are of other runs.
  const more = command.getOptionValueSource("profile") === "cli" ? profileFiles(given.settings) : [];
  const settings = { ...given.settings, profile: [...more.filter((file) => file !== recording), recording] };
  const preset = MACHINES[options.machine];
  const {
    privateCache = preset.privateCache,
    sharedCache = preset.sharedCache,
    page = preset.page,
    tlbEntries = preset.tlbEntries,
  } = options;
  const machine = { privateCache, sharedCache, line: settings.cacheLine, page, tlbEntries };

  const simulation = await withReport(inputs, { ...given, settings }, async (report) => {
    const files = await report.index();
    printProblems(report.problems());
    if (files === 0) throw new UsageError(`no Java file in ${paths.join(", ")}`);
    const onProgress = (share: number): void => given.onProgress?.(Math.floor(100 * share), 100, "Replayed");
    const result = await report.service.simulation({ machine, nodes: options.nodes }, { onProgress });
    const edited = (await report.service.basis())?.run?.edited.length;
    if (edited) say("the sources have changed since the run, and lines are numbered as they were then");
    return result!;
  });
  if (simulation.sites.length === 0) {
    const busiest = simulation.outside.largestClass;
    say(
      `no access of the window came from these sources${busiest ? `. Give the sources of what ran, such as ${busiest}` : ""}`,
    );
  }
  await print([FORMATS[options.format](simulation, options.recording)]);
}

export function simulateCommand(): Command {
  const command = new Command("simulate")
    .description("replay a recorded run on a model of the caches: misses by line, copy orders, NUMA and other layouts")
    .argument("<paths...>", "the Java files and folders of the program that ran")
    .requiredOption("--recording <file>", "what `oopredict record --objects` wrote")
    .addOption(new Option("--format <format>", "how to print").choices(Object.keys(FORMATS)).default("text"))
    .option("--nodes <N>", "how many NUMA nodes the threads are spread over", countParser(1, MAX_NODES), DEFAULT_NODES)
    .addOption(
      new Option("--machine <preset>", "the sizes of the caches").choices(Object.keys(MACHINES)).default("default"),
    )
    .option("--private-cache <size>", "each core's own cache, such as 1M", sizeParser("4K", "64M"))
    .option("--shared-cache <size>", "the cache that a node's cores share, such as 32M", sizeParser("16K", "1G"))
    .option("--page <size>", "such as 2M for huge pages", sizeParser("4K", "1G", true))
    .option("--tlb-entries <N>", "the pages that each core has at hand", countParser(8, 2 ** 20))
    .addOption(optionFor("cacheLine"))
    .addOption(optionFor("restrictContended"));
  return withAnalysisOptions(command).action(simulate);
}
