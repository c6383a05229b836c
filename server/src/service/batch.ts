/** The facade that the command line drives: analyses everything under some paths, on every core. */
import { availableParallelism } from "node:os";
import { ascending } from "d3-array";
import { type Finding, isLead } from "../protocol/findings";
import { type HotSpots, spotOfFinding } from "../protocol/hot-spots";
import type { LayoutOutcome } from "../protocol/memory";
import type { ProfileMatch } from "../protocol/profile-match";
import type { ClassReport, MethodReport, Problem } from "../protocol/report";
import type { Settings } from "../protocol/settings";
import { matchProfile } from "../profile/profile-match";
import { openCache } from "./cache";
import { discoverProject } from "../project/discover";
import type { Analysis } from "./engine/engine";
import { loadProfile } from "../profile/load";
import { classReports, Results } from "./results";
import { type Analyst, internalProblem } from "./workers/analyst";
import type { Configuration } from "./workers/messages";
import { Pool } from "./workers/pool";

/** Each worker warms up and reads declarations by itself, so more of them stop paying. */
const MAX_WORKERS = 8;
const FILES_PER_WORKER = 20;

export type Stage = "Analysed" | "Predicted";

export interface BatchOptions {
  settings: Settings;
  useCache: boolean;
  /** Only these classes' methods are predicted. */
  isWanted?: (className: string) => boolean;
  /** A footprint costs as much again as its method's chain. */
  withFootprints?: boolean;
  withHotSpots?: boolean;
  workers?: number;
  onProgress?: (done: number, total: number, stage: Stage) => void;
}

export interface BatchResult {
  fileCount: number;
  /** For each file, in order of their paths, a JSON array of `MethodReport` in UTF-8. */
  methodsJson: Uint8Array[];
  classes: ClassReport[];
  /** Best first. */
  findings: Finding[];
  leads: Finding[];
  problems: Problem[];
  hotSpots?: HotSpots;
  profileMatch?: ProfileMatch;
}

export function* methodsOf({ methodsJson }: Pick<BatchResult, "methodsJson">): Generator<MethodReport> {
  for (const json of methodsJson) yield* JSON.parse(new TextDecoder().decode(json)) as MethodReport[];
}

type Chains = Pick<BatchResult, "methodsJson" | "problems">;
type Overview = Pick<BatchResult, "classes" | "findings" | "leads" | "problems">;

/** What a run leaves in the cache beside its summaries. */
interface Output {
  overview: Overview;
  /** Only if they are all the methods' chains. */
  chains?: Chains;
}

/**
 * `inputs` are absolute paths of files and folders. First each file is summarised by itself. Then, with all summaries
 * at hand, chains and class figures are worked out.
 */
export async function analyzeBatch(inputs: string[], options: BatchOptions): Promise<BatchResult> {
  const { settings } = options;
  const project = await discoverProject(inputs, settings);
  const profile = settings.profile === undefined ? undefined : await loadProfile(settings.profile);
  const configuration: Configuration = { modules: project.modules, settings, profile };
  const files = project.modules.flatMap(({ sources }) => sources).sort();
  const cache = options.useCache ? openCache<Output>(inputs, configuration, files) : undefined;
  const results = new Results();
  for (const analysis of cache?.previous?.analyses ?? []) results.accept(analysis);
  const { workers = Math.min(MAX_WORKERS, availableParallelism(), Math.ceil(files.length / FILES_PER_WORKER)) } =
    options;
  const pool = new Pool({ configuration, documents: new Map(), results }, workers);

  await summarizeChanged(pool, results, cache?.changed ?? files, options);
  const analyses = files.map((file) => results.get(file)!);
  const known = cache?.changed.length === 0 ? cache.previous?.output : undefined;
  const isPlain = !options.isWanted && !options.withFootprints;
  const [overview, ranked, chains] = await Promise.all([
    known?.overview ?? survey(pool, analyses),
    options.withHotSpots ? pool.analysts.at(-1)?.ask("hotSpots") : undefined,
    (isPlain && known?.chains) || predictChains(pool, analyses, options),
  ]);
  await pool.stop();

  const fileProblems = [...analyses.flatMap(({ outline }) => outline.problems), ...chains.problems];
  fileProblems.sort((a, b) => ascending(a.file, b.file) || a.line - b.line);
  const problems = [...project.problems, ...overview.problems, ...libraryProblems(analyses), ...fileProblems];
  const isNews = !known || (isPlain && !known.chains);
  if (isNews && problems.every(({ kind }) => kind !== "internal"))
    cache?.save({ analyses, output: { overview, chains: isPlain ? chains : undefined } });
  if (ranked?.error) problems.push(internalProblem(files[0], `No hot spots. ${ranked.error}`));
  const [findings, leads] = [overview.findings, overview.leads].map((list) => list.map(spotOfFinding));
  const hotSpots = ranked?.result && { ...ranked.result, findings, leads };
  const profileMatch = profile && matchProfile(profile, results.indexes());
  return { ...overview, fileCount: files.length, methodsJson: chains.methodsJson, problems, hotSpots, profileMatch };
}

async function summarizeChanged(pool: Pool, results: Results, changed: string[], options: BatchOptions): Promise<void> {
  const affected = new Set<string>();
  const analyze = async (file: string, analyst: Analyst): Promise<void> => {
    for (const other of results.accept(await analyst.analyze(file))) affected.add(other);
  };
  const onProgress = (done: number, total: number): void => options.onProgress?.(done, total, "Analysed");
  await pool.forEach(changed, analyze, onProgress);
  for (const file of changed) affected.delete(file);
  await pool.forEach([...affected], analyze, onProgress);
}

async function survey(pool: Pool, analyses: Analysis[]): Promise<Overview> {
  const files = analyses.map(({ outline }) => outline.file);
  // One worker does all three, since each needs every summary, and they share much of their work.
  const analyst = pool.analysts.at(-1);
  const layouts = new Map<string, LayoutOutcome[] | undefined>();
  const [figures, findings, sharing] = await Promise.all([
    analyst?.ask("classFigures"),
    analyst?.ask("findings"),
    analyst?.ask("sharing"),
    pool.forEach(files, async (file, each) => void layouts.set(file, (await each.ask("layouts", file)).result)),
  ]);
  return {
    classes: analyses.flatMap((each) =>
      classReports(each, figures?.result, layouts.get(each.outline.file), sharing?.result),
    ),
    findings: findings?.result?.filter((each) => !isLead(each)) ?? [],
    leads: findings?.result?.filter(isLead) ?? [],
    problems: [
      ...(findings?.error ? [internalProblem(files[0], `No findings. ${findings.error}`)] : []),
      ...(sharing?.error ? [internalProblem(files[0], `No shared fields. ${sharing.error}`)] : []),
      ...(figures?.error ? [internalProblem(files[0], `No hotness or affinity. ${figures.error}`)] : []),
    ],
  };
}

async function predictChains(pool: Pool, analyses: Analysis[], options: BatchOptions): Promise<Chains> {
  const { isWanted = () => true, withFootprints = false } = options;
  const wanted = new Map<string, string[]>();
  for (const { outline } of analyses) {
    const classes = outline.classes.map(({ name }) => name).filter(isWanted);
    if (classes.length > 0) wanted.set(outline.file, classes);
  }
  const files = [...wanted.keys()];
  const predictions = new Map<string, { json: Uint8Array; problems: Problem[] }>();
  const predict = async (file: string, analyst: Analyst): Promise<void> => {
    const { result, error } = await analyst.ask("predictAsJson", file, { classes: wanted.get(file), withFootprints });
    predictions.set(file, result ?? { json: Buffer.from("[]"), problems: [internalProblem(file, error)] });
  };
  await pool.forEach(files, predict, (done, total) => options.onProgress?.(done, total, "Predicted"));
  return {
    methodsJson: files.map((file) => predictions.get(file)!.json),
    problems: files.flatMap((file) => predictions.get(file)!.problems),
  };
}

/** Each worker meets a bad library by itself. */
function libraryProblems(analyses: Analysis[]): Problem[] {
  const byMessage = new Map(
    analyses.flatMap((each) => each.libraryProblems).map((problem) => [problem.message, problem]),
  );
  return [...byMessage.keys()].sort().map((message) => byMessage.get(message)!);
}
