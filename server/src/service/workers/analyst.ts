/** The main thread's handle on one worker. It starts the worker when needed, and outlives its death. */
import { performance } from "node:perf_hooks";
import { serialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { WORKER_SCRIPT } from "../../host/installation";
import type { Problem } from "../../protocol/report";
import { fileProblem } from "../../host/files";
import type { Analysis } from "../engine/engine";
import type { PackedSummary } from "../engine/predictor";
import type { Results } from "../results";
import type { Answer, Configuration, Job, Tasks } from "./messages";

/** The stack holds the deepest nesting that `LIMITS` allows. */
const RESOURCE_LIMITS = { stackSizeMb: 64, maxOldGenerationSizeMb: 2048 };
/** A larger young generation saves a tenth of the time, which a batch wants more than the memory. */
export const YOUNG_MB = { editor: 48, batch: 192 };

/** Each new summary makes a worker forget what it has worked out across files, so while indexing they go in batches. */
const LAG_MS = 2_000;

/** What every worker must know. A new worker gets all of it. */
export interface SharedState {
  configuration: Configuration;
  documents: ReadonlyMap<string, string>;
  results: Results;
}

interface Request extends Pick<Job, "task" | "args"> {
  resolve: (answer: Answer<unknown>) => void;
}

export class Analyst {
  private worker: Worker | undefined;
  private pending: Request[] = [];
  private sentConfiguration: Configuration | undefined;
  private unsentTexts = new Set<string>();
  /** The summaries that the worker has, and the version of the results that they were last checked against. */
  private held = new Map<string, PackedSummary>();
  private heldVersion = -1;
  private lastSent = -Infinity;

  constructor(
    private readonly state: SharedState,
    private readonly options: { script?: string; youngMb?: number; mayLag?: () => boolean } = {},
  ) {}

  /** Loading the parser takes a while, so it pays to start before the first job. */
  start(): Worker {
    if (this.worker) return this.worker;
    const { script = WORKER_SCRIPT, youngMb = YOUNG_MB.editor } = this.options;
    const resourceLimits = { ...RESOURCE_LIMITS, maxYoungGenerationSizeMb: youngMb };
    const worker = (this.worker = new Worker(script, { resourceLimits }));
    this.sentConfiguration = undefined;
    this.unsentTexts = new Set(this.state.documents.keys());
    let cause = "It stopped.";
    worker.on("message", (answer: Answer<unknown>) => this.worker === worker && this.pending.shift()?.resolve(answer));
    worker.on("error", (error) => (cause = error.message));
    worker.on("exit", () => this.worker === worker && this.recover(cause));
    return worker;
  }

  /** A document was edited or closed, or a file changed on disk. */
  noteChange(file: string): void {
    if (this.worker) this.unsentTexts.add(file);
  }

  /** Never rejects. */
  ask<Task extends keyof Tasks>(
    task: Task,
    ...args: Parameters<Tasks[Task]>
  ): Promise<Answer<ReturnType<Tasks[Task]>>> {
    return new Promise((resolve) => this.send({ task, args, resolve: resolve as Request["resolve"] }));
  }

  /** A file that kills the worker gets a problem. */
  async analyze(file: string): Promise<Analysis> {
    const { result, error } = await this.ask("analyze", file);
    if (!result) return lostAnalysis(file, error);
    this.held.set(file, result.summary);
    this.heldVersion = -1;
    return result;
  }

  async stop(): Promise<void> {
    const { worker } = this;
    for (const { resolve } of this.forgetWorker()) resolve({ error: "Not analysed: the analysis was stopped." });
    await worker?.terminate();
  }

  private send(request: Request): void {
    const worker = this.start();
    const { configuration, documents } = this.state;
    const { task, args } = request;
    const job: Job = {
      task,
      args,
      configuration: configuration === this.sentConfiguration ? undefined : configuration,
      texts: [...this.unsentTexts].map((file) => [file, documents.get(file)]),
      summaries: task === "analyze" ? [] : this.unsentSummaries(),
    };
    this.sentConfiguration = configuration;
    this.unsentTexts.clear();
    this.pending.push(request);
    worker.postMessage(job);
  }

  private unsentSummaries(): Job["summaries"] {
    const { results } = this.state;
    const unsent: Job["summaries"] = [];
    if (this.heldVersion === results.version) return unsent;
    if (this.options.mayLag?.() && performance.now() - this.lastSent < LAG_MS) return unsent;
    this.lastSent = performance.now();
    this.heldVersion = results.version;
    for (const file of this.held.keys())
      if (!results.get(file) && this.held.delete(file)) unsent.push([file, undefined]);
    for (const file of results.files()) {
      const { summary } = results.get(file)!;
      if (this.held.get(file) === summary) continue;
      this.held.set(file, summary);
      unsent.push([file, summary]);
    }
    return unsent;
  }

  /** Returns the requests that it had not answered. */
  private forgetWorker(): Request[] {
    [this.worker, this.held, this.heldVersion] = [undefined, new Map<string, PackedSummary>(), -1];
    this.lastSent = -Infinity;
    return this.pending.splice(0);
  }

  private recover(cause: string): void {
    const [culprit, ...waiting] = this.forgetWorker();
    culprit?.resolve({ error: `Not analysed: its worker thread ended. ${cause}` });
    for (const request of waiting) this.send(request);
  }
}

export function internalProblem(file: string, message: string): Problem {
  return { ...fileProblem(file, message), kind: "internal" };
}

function lostAnalysis(file: string, error: string): Analysis {
  return {
    outline: { file, methods: [], classes: [], problems: [internalProblem(file, error)] },
    summary: {
      index: { classes: [], lambdas: [], creations: [], stores: [] },
      packed: serialize({
        methods: [],
        classes: [],
        shapes: new Map(),
        sketches: { fields: [], callees: [], handles: [] },
      }),
    },
    digests: { classNames: "", declarations: "", text: "" },
    consulted: [],
    libraryProblems: [],
  };
}
