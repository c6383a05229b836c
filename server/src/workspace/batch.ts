/** The facade that the command line drives: analyses everything under some paths, on every core. */
import { availableParallelism } from "node:os";
import type { ClassReport, MethodReport, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { openCache } from "./cache";
import { discoverProject } from "./discovery/discover";
import { Results } from "./results";
import { Analyst } from "./workers/analyst";
import type { Analysis, Configuration } from "./workers/messages";

/** Each worker warms up and reads declarations by itself, so more of them stop paying. */
const MOST_WORKERS = 8;
const FILES_PER_WORKER = 20;
/** A second job waits in each worker, so that it never idles while the main thread takes a result. */
const JOBS_IN_FLIGHT = 2;

export interface BatchOptions {
  settings: Settings;
  useCache: boolean;
  workers?: number;
  onProgress?(done: number, total: number): void;
}

export interface BatchResult {
  fileCount: number;
  /** For each file, in order of their paths, a JSON array of `MethodReport`. */
  methodsJson: string[];
  classes: ClassReport[];
  problems: Problem[];
}

export function* methodsOf({ methodsJson }: Pick<BatchResult, "methodsJson">): Generator<MethodReport> {
  for (const json of methodsJson) yield* JSON.parse(json) as MethodReport[];
}

/** `inputs` are absolute paths of files and folders. */
export async function analyzeBatch(inputs: string[], options: BatchOptions): Promise<BatchResult> {
  const { settings } = options;
  const project = await discoverProject(inputs, settings);
  const configuration: Configuration = { modules: project.modules, settings };
  const files = project.modules.flatMap(({ sources }) => sources).sort();
  const cache = options.useCache ? openCache(inputs, configuration, files) : undefined;
  const results = new Results();
  for (const analysis of cache?.previous ?? []) results.accept(analysis);

  const changed = cache?.changed ?? files;
  const affected = await analyzeAll(changed, configuration, results, options);
  for (const file of changed) affected.delete(file);
  await analyzeAll([...affected], configuration, results, options);

  const analyses = files.map((file) => results.get(file)!);
  cache?.save(analyses);
  return {
    fileCount: files.length,
    methodsJson: analyses.flatMap(({ methodsJson }) => methodsJson ?? []),
    classes: analyses.flatMap(({ report }) => report.classes.map((outline) => results.classReport(outline))),
    problems: [...project.problems, ...libraryProblems(analyses), ...analyses.flatMap(({ report }) => report.problems)],
  };
}

/** Returns the files whose earlier results no longer hold. */
async function analyzeAll(
  files: string[],
  configuration: Configuration,
  results: Results,
  options: BatchOptions,
): Promise<Set<string>> {
  const { workers = Math.min(MOST_WORKERS, availableParallelism(), Math.ceil(files.length / FILES_PER_WORKER)) } =
    options;
  const analysts = Array.from({ length: workers }, () => new Analyst({ configuration, documents: new Map() }));
  const affected = new Set<string>();
  const queue = files.values();
  let done = 0;
  const work = async (analyst: Analyst): Promise<void> => {
    for (const file of queue) {
      for (const other of results.accept(await analyst.analyze(file, "report"))) affected.add(other);
      options.onProgress?.(++done, files.length);
    }
  };
  await Promise.all(analysts.flatMap((analyst) => Array.from({ length: JOBS_IN_FLIGHT }, () => work(analyst))));
  await Promise.all(analysts.map((analyst) => analyst.stop()));
  return affected;
}

/** Each worker meets a bad library by itself. */
function libraryProblems(analyses: Analysis[]): Problem[] {
  const byMessage = new Map(
    analyses.flatMap((each) => each.libraryProblems).map((problem) => [problem.message, problem]),
  );
  return [...byMessage.keys()].sort().map((message) => byMessage.get(message)!);
}
