/** The facade that the command line drives: analyses everything under some paths, on every core. */
import { availableParallelism } from "node:os";
import { greatest } from "d3-array";
import type { Finding } from "../protocol/findings";
import type { LayoutOutcome } from "../protocol/memory";
import type { ClassReport, MethodReport, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { openCache, type Run, type RunCache } from "./cache";
import { discoverProject } from "./discovery/discover";
import type { Analysis } from "./engine/engine";
import { loadProfile } from "./profiles/load";
import { classReports, Results } from "./results";
import { Analyst, internalProblem } from "./workers/analyst";
import type { Configuration } from "./workers/messages";

/** Each worker warms up and reads declarations by itself, so more of them stop paying. */
const MOST_WORKERS = 8;
const FILES_PER_WORKER = 20;
/** A second job waits in each worker, so that it never idles while the main thread takes a result. */
const JOBS_IN_FLIGHT = 2;

export type Stage = "Analysed" | "Predicted";

export interface BatchOptions {
  settings: Settings;
  useCache: boolean;
  workers?: number;
  onProgress?(done: number, total: number, stage: Stage): void;
}

export interface BatchResult {
  fileCount: number;
  /** For each file, in order of their paths, a JSON array of `MethodReport` in UTF-8. */
  methodsJson: Uint8Array[];
  classes: ClassReport[];
  /** Best first. */
  findings: Finding[];
  problems: Problem[];
}

export function* methodsOf({ methodsJson }: Pick<BatchResult, "methodsJson">): Generator<MethodReport> {
  for (const json of methodsJson) yield* JSON.parse(new TextDecoder().decode(json)) as MethodReport[];
}

/** `inputs` are absolute paths of files and folders. */
export async function analyzeBatch(inputs: string[], options: BatchOptions): Promise<BatchResult> {
  const { settings } = options;
  const project = await discoverProject(inputs, settings);
  const profile = settings.profile === undefined ? undefined : await loadProfile(settings.profile);
  const configuration: Configuration = { modules: project.modules, settings, profile };
  const files = project.modules.flatMap(({ sources }) => sources).sort();
  const cache = options.useCache ? openCache<BatchResult>(inputs, configuration, files) : undefined;
  let run = cache?.changed.length === 0 ? cache.previous : undefined;
  if (!run) {
    run = await analyzeAll(files, configuration, cache, options);
    if (run.output.problems.every(({ kind }) => kind !== "internal")) cache?.save(run);
  }
  return { ...run.output, problems: [...project.problems, ...run.output.problems] };
}

/** First each file is summarised by itself. Then, with all summaries at hand, chains and class figures are worked out. */
async function analyzeAll(
  files: string[],
  configuration: Configuration,
  cache: RunCache<BatchResult> | undefined,
  options: BatchOptions,
): Promise<Run<BatchResult>> {
  const results = new Results();
  for (const analysis of cache?.previous?.analyses ?? []) results.accept(analysis);
  const { workers = Math.min(MOST_WORKERS, availableParallelism(), Math.ceil(files.length / FILES_PER_WORKER)) } =
    options;
  const analysts = Array.from({ length: workers }, () => new Analyst({ configuration, documents: new Map(), results }));
  const inParallel = async (
    stage: Stage,
    items: string[],
    work: (file: string, analyst: Analyst) => Promise<void>,
  ): Promise<void> => {
    // Neighbouring files use the same classes, so each worker has a stretch of its own, and then helps with the longest.
    const share = Math.ceil(items.length / workers);
    const stretches = analysts.map((_, index) => items.slice(index * share, (index + 1) * share).reverse());
    const next = (index: number): string | undefined =>
      stretches[index].pop() ?? greatest(stretches, ({ length }) => length)!.shift();
    let done = 0;
    const drain = async (analyst: Analyst, index: number): Promise<void> => {
      for (let file = next(index); file !== undefined; file = next(index)) {
        await work(file, analyst);
        options.onProgress?.(++done, items.length, stage);
      }
    };
    await Promise.all(Array.from({ length: JOBS_IN_FLIGHT }, () => analysts.map(drain)).flat());
  };

  const changed = cache?.changed ?? files;
  const affected = new Set<string>();
  const analyze = async (file: string, analyst: Analyst): Promise<void> => {
    for (const other of results.accept(await analyst.analyze(file))) affected.add(other);
  };
  await inParallel("Analysed", changed, analyze);
  for (const file of changed) affected.delete(file);
  await inParallel("Analysed", [...affected], analyze);

  const asked = analysts.at(-1)?.ask("classFigures");
  // The same worker, since it has already worked out how often methods run.
  const advised = analysts.at(-1)?.ask("findings");
  const predictions = new Map<string, { json: Uint8Array; problems: Problem[] }>();
  const layouts = new Map<string, LayoutOutcome[] | undefined>();
  await inParallel("Predicted", files, async (file, analyst) => {
    const [{ result, error }, laidOut] = await Promise.all([
      analyst.ask("predictAsJson", file),
      analyst.ask("layouts", file),
    ]);
    layouts.set(file, laidOut.result);
    predictions.set(file, result ?? { json: Buffer.from("[]"), problems: [internalProblem(file, error)] });
  });
  const [figures, findings] = [await asked, await advised];
  await Promise.all(analysts.map((analyst) => analyst.stop()));

  const analyses = files.map((file) => results.get(file)!);
  const problemsOf = ({ outline }: Analysis): Problem[] =>
    [...outline.problems, ...predictions.get(outline.file)!.problems].sort((a, b) => a.line - b.line);
  const output: BatchResult = {
    fileCount: files.length,
    methodsJson: files.map((file) => predictions.get(file)!.json),
    classes: analyses.flatMap((analysis) =>
      classReports(analysis, figures?.result, layouts.get(analysis.outline.file)),
    ),
    findings: findings?.result ?? [],
    problems: [
      ...(findings?.error ? [internalProblem(files[0], `No findings. ${findings.error}`)] : []),
      ...(figures?.error ? [internalProblem(files[0], `No hotness or affinity. ${figures.error}`)] : []),
      ...libraryProblems(analyses),
      ...analyses.flatMap(problemsOf),
    ],
  };
  return { analyses, output };
}

/** Each worker meets a bad library by itself. */
function libraryProblems(analyses: Analysis[]): Problem[] {
  const byMessage = new Map(
    analyses.flatMap((each) => each.libraryProblems).map((problem) => [problem.message, problem]),
  );
  return [...byMessage.keys()].sort().map((message) => byMessage.get(message)!);
}
