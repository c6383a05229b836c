/** All that a service knows of a program that no one is editing, as the command line prints it. */
import { ascending } from "d3-array";
import { MAX_CACHE_BYTES } from "../host/cache";
import { hash } from "../host/hash";
import { type MethodFormat, parseMethods } from "../present/methods";
import { type Finding, isLead } from "../protocol/findings";
import type { ClassReport, MethodReport, Problem, Report } from "../protocol/report";
import { profileFiles, type Settings } from "../protocol/settings";
import { reportClass } from "./class-reports";
import type { MethodChoice, PrintedFile } from "./queries";
import { Service } from "./service";
import { internalProblem, type WorkspaceOptions } from "./workspace";

/** Files are analysed and predicted. A heap is read, and a recording replayed, in hundredths. */
export type Stage = "Analysed" | "Predicted" | "Read" | "Replayed";

export interface ReportOptions extends WorkspaceOptions {
  settings: Settings;
  onProgress?: (done: number, total: number, stage: Stage) => void;
}

/** One run's chains must not push its own index out of the cache. */
const MAX_STORED_BYTES = MAX_CACHE_BYTES / 2;

export class ProgramReport {
  readonly service: Service;
  private readonly chainProblems: Problem[] = [];

  /** `inputs` are absolute paths of files and folders. */
  constructor(
    private readonly inputs: string[],
    private readonly options: ReportOptions,
  ) {
    const progress = (done: number, total: number): void => options.onProgress?.(done, total, "Analysed");
    this.service = new Service({ resultsChanged() {}, problem() {}, progress }, options);
  }

  /** Returns the number of files. */
  async index(): Promise<number> {
    const { service, options } = this;
    service.configure(this.inputs, options.settings);
    const onProgress = (share: number): void => options.onProgress?.(Math.floor(100 * share), 100, "Read");
    await service.setProfiles(profileFiles(options.settings), { onProgress });
    await service.finishIndexing();
    return service.workspace.analyses.size;
  }

  /** Without figures, they have only what their own files and superclasses tell. */
  async classes(withFigures = true): Promise<ClassReport[]> {
    const { classes, figures, advice } = this.service.queries;
    const [declared = [], known, advised] = await Promise.all([
      classes.current(),
      withFigures ? figures.current() : undefined,
      withFigures ? advice.current() : undefined,
    ]);
    return declared.map((each) => reportClass(each, known, advised?.sharing));
  }

  /** Best first. */
  async advice(): Promise<{ findings: Finding[]; leads: Finding[] }> {
    const { all = [] } = (await this.service.queries.advice.current()) ?? {};
    return { findings: all.filter((each) => !isLead(each)), leads: all.filter(isLead) };
  }

  /** Findings and leads, with fixes for both. They are never cached, since they rest on files that are not analysed. */
  fixes(): Promise<Finding[]> {
    return this.service.workspace.scheduler.programWorker("advice").run("fixes");
  }

  /** Whether a file's text is still the one that was analysed. */
  isAsAnalysed(file: string, text: string): boolean {
    return this.service.workspace.analyses.get(file)?.digests.text === hash(text);
  }

  /** It needs no chain but those of the busiest methods. */
  async hotSpots(): Promise<Report["hotSpots"]> {
    const { queries, workspace } = this.service;
    const [ranking, memory] = await Promise.all([
      queries.ranking.current(),
      workspace.configuration.heap && queries.memory.current(),
    ]);
    return { memory: memory?.spots ?? [], chases: [], hardMethods: [], classes: [], ...ranking };
  }

  /** File by file, in order of their paths. `choices` has the files to predict; without it, all methods are. */
  async *print(format: MethodFormat, choices?: Map<string, MethodChoice>): AsyncGenerator<PrintedFile> {
    const { workspace } = this.service;
    const files = [...(choices ?? workspace.analyses).keys()].sort();
    let [done, bytes] = [0, 0];
    for await (const printed of workspace.scheduler.map(files, (file, worker) => {
      const slot = choices ? undefined : workspace.slotFor(`${format} ${file}`);
      return worker
        .run("print", file, format, choices?.get(file) ?? {}, slot, bytes < MAX_STORED_BYTES)
        .catch((error: unknown) => ({ bytes: new Uint8Array(), omitted: 0, problems: [internalProblem(file, error)] }));
    })) {
      bytes += printed.bytes.length;
      this.chainProblems.push(...printed.problems);
      this.options.onProgress?.(++done, files.length, "Predicted");
      yield printed;
    }
  }

  /** Of some classes, or of all. */
  async methods(classes?: ClassReport[], withFootprints = false): Promise<MethodReport[]> {
    const choices = classes && new Map<string, MethodChoice & { classes: string[] }>();
    for (const { file, name } of classes ?? [])
      if (!choices!.get(file)?.classes.push(name)) choices!.set(file, { classes: [name], withFootprints });
    const methods: MethodReport[][] = [];
    for await (const printed of this.print("json", choices)) methods.push(parseMethods(printed));
    return methods.flat();
  }

  /** Those met so far. */
  problems(): Problem[] {
    const { workspace, queries } = this.service;
    const analyses = [...workspace.analyses.values()];
    // Each worker meets a bad library by itself.
    const libraries = new Map(analyses.flatMap((each) => each.libraryProblems).map((each) => [each.message, each]));
    const inFiles = [...analyses.flatMap((each) => each.problems), ...this.chainProblems];
    return [
      ...workspace.contents.problems,
      ...Object.values(queries).flatMap(({ latest }) => latest?.problem ?? []),
      ...[...libraries.keys()].sort().map((message) => libraries.get(message)!),
      ...inFiles.sort((a, b) => ascending(a.file, b.file) || a.line - b.line),
    ];
  }
}

/** Ends the report's workers after `use`, and saves what they have done. */
export async function withReport<Result>(
  inputs: string[],
  options: ReportOptions,
  use: (report: ProgramReport) => Promise<Result>,
): Promise<Result> {
  const report = new ProgramReport(inputs, options);
  try {
    return await use(report);
  } finally {
    await report.service.dispose();
  }
}
