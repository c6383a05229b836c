/** The main thread's handle on one worker. It starts the worker when needed, and outlives its death. */
import { Worker } from "node:worker_threads";
import { WORKER_SCRIPT } from "../../installation";
import { fileProblem } from "../discovery/files";
import type { Detail } from "../engine/analyze-file";
import type { Analysis, Configuration, Job } from "./messages";

/** The stack holds the deepest nesting that `LIMITS` allows. */
const RESOURCE_LIMITS = { stackSizeMb: 64, maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };

/** What every worker must know. A new worker gets all of it. */
export interface SharedState {
  configuration: Configuration;
  documents: ReadonlyMap<string, string>;
}

interface Request {
  file: string;
  detail: Detail;
  resolve(analysis: Analysis): void;
}

export class Analyst {
  private worker: Worker | undefined;
  private pending: Request[] = [];
  private sentConfiguration: Configuration | undefined;
  private unsent = new Set<string>();

  constructor(
    private readonly state: SharedState,
    private readonly script = WORKER_SCRIPT,
  ) {}

  /** Loading the parser takes a while, so it pays to start before the first job. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = new Worker(this.script, { resourceLimits: RESOURCE_LIMITS }));
    this.sentConfiguration = undefined;
    this.unsent = new Set(this.state.documents.keys());
    let cause = "It stopped.";
    worker.on("message", (analysis: Analysis) => this.worker === worker && this.pending.shift()?.resolve(analysis));
    worker.on("error", (error) => (cause = error.message));
    worker.on("exit", () => this.worker === worker && this.recover(cause));
    return worker;
  }

  /** A document was edited or closed, or a file changed on disk. */
  noteChange(file: string): void {
    if (this.worker) this.unsent.add(file);
  }

  /** Never rejects: a file that kills the worker gets a problem. */
  analyze(file: string, detail: Detail): Promise<Analysis> {
    return new Promise((resolve) => this.send({ file, detail, resolve }));
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    for (const { file, resolve } of this.pending.splice(0)) resolve(lostAnalysis(file, "It was stopped."));
    await worker?.terminate();
  }

  private send(request: Request): void {
    const worker = this.start();
    const { configuration, documents } = this.state;
    const job: Job = {
      file: request.file,
      detail: request.detail,
      configuration: configuration === this.sentConfiguration ? undefined : configuration,
      texts: [...this.unsent].map((file) => [file, documents.get(file)]),
    };
    this.sentConfiguration = configuration;
    this.unsent.clear();
    this.pending.push(request);
    worker.postMessage(job);
  }

  private recover(cause: string): void {
    this.worker = undefined;
    const [culprit, ...waiting] = this.pending.splice(0);
    culprit?.resolve(lostAnalysis(culprit.file, cause));
    for (const request of waiting) this.send(request);
  }
}

function lostAnalysis(file: string, cause: string): Analysis {
  const problem = {
    ...fileProblem(file, `Not analysed: its worker thread ended. ${cause}`),
    kind: "internal" as const,
  };
  return {
    report: { file, methods: [], classes: [], problems: [problem] },
    usage: new Map(),
    allFieldStates: [],
    digests: { classNames: "", declarations: "" },
    consulted: [],
    libraryProblems: [],
  };
}
