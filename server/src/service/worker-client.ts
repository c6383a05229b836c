/** The main thread's handle on one worker. It starts the worker when needed, keeps it informed, and outlives its death. */
import { after, cancel, type Timer } from "../host/clock";
import { type Thread, WorkerEnded } from "../host/workers";
import type { Analysis } from "./file-analyzer";
import type { Configuration, Job, Tasks } from "./tasks";

export type StartThread = () => Thread<Job, unknown>;

/** What every worker must know. A new worker gets all of it. */
export interface SharedState {
  configuration: Configuration;
  documents: ReadonlyMap<string, string>;
  analyses: ReadonlyMap<string, Analysis>;
}

/** A running worker, and what it has been told. */
interface Running {
  thread: Thread<Job, unknown>;
  configuration: Partial<Configuration>;
  unsentTexts: Set<string>;
  /** The files whose summaries may differ from those with these digests. */
  unsentSummaries: Set<string>;
  digests: Map<string, string>;
  /** It died of the first job that fails. The others were only waiting. */
  isBlamed: boolean;
}

/** New classes undo all that a worker knows of calls, so while answers are partial it hears of them in few batches. */
const MIN_GROWTH = 1.5;

export class WorkerClient {
  /** When all that has been asked of it so far is done. */
  idle: Promise<unknown> = Promise.resolve();
  private running: Running | undefined;
  private retirement: Timer;
  private jobs = 0;
  private isDisposed = false;

  /** After `idleMs` with no job, the worker ends and gives its memory back. */
  constructor(
    private readonly state: SharedState,
    private readonly startThread: StartThread,
    private readonly idleMs: number | undefined,
    private readonly mayLag: () => boolean,
  ) {}

  /** Loading the parser takes a while, so it pays to start before the first job. */
  start(): Running {
    return (this.running ??= {
      thread: this.startThread(),
      configuration: {},
      unsentTexts: new Set(this.state.documents.keys()),
      unsentSummaries: new Set(this.state.analyses.keys()),
      digests: new Map(),
      isBlamed: false,
    });
  }

  /** A document was edited or closed, or a file changed on disk. */
  noteChange(file: string): void {
    this.running?.unsentTexts.add(file);
  }

  /** A file has a new analysis, or none any more. */
  noteAnalysis(file: string): void {
    this.running?.unsentSummaries.add(file);
  }

  run<Task extends keyof Tasks>(task: Task, ...args: Parameters<Tasks[Task]>): Promise<ReturnType<Tasks[Task]>> {
    cancel(this.retirement);
    const answer = this.send(task, args) as Promise<ReturnType<Tasks[Task]>>;
    this.jobs++;
    this.idle = Promise.allSettled([this.idle, answer]).then(() => {
      if (--this.jobs === 0 && this.idleMs) this.retirement = after(this.idleMs, () => this.retire());
    });
    return answer;
  }

  dispose(): Promise<unknown> {
    this.isDisposed = true;
    return this.stop();
  }

  /** Gives its memory back, unless it is busy. The next job starts it again. */
  retire(): void {
    if (this.jobs === 0) void this.stop();
  }

  private async stop(): Promise<unknown> {
    const { running } = this;
    this.running = undefined;
    return running?.thread.stop();
  }

  private async send(task: keyof Tasks, args: unknown[]): Promise<unknown> {
    if (this.isDisposed) throw new WorkerEnded("The analysis was stopped.");
    const running = this.start();
    try {
      return await running.thread.call({ task, args, ...this.newsFor(running, task !== "analyze") });
    } catch (error) {
      if (!(error instanceof WorkerEnded)) throw error;
      if (this.running === running) this.running = undefined;
      if (running.isBlamed) return this.send(task, args);
      running.isBlamed = true;
      throw new WorkerEnded(`Its worker thread ended. ${error.message}`);
    }
  }

  private newsFor(running: Running, withSummaries: boolean): Omit<Job, "task" | "args"> {
    const { configuration, documents, analyses } = this.state;
    const changed = Object.entries(configuration).filter(
      ([name, value]) => running.configuration[name as keyof Configuration] !== value,
    );
    const texts = [...running.unsentTexts].map((file): Job["texts"][number] => [file, documents.get(file)]);
    const summaries: Job["summaries"] = [];
    running.configuration = configuration;
    running.unsentTexts.clear();
    if (withSummaries) {
      const lags = this.mayLag() && analyses.size < MIN_GROWTH * running.digests.size;
      for (const file of lags ? documents.keys() : running.unsentSummaries) {
        running.unsentSummaries.delete(file);
        const { summary: bytes, digests } = analyses.get(file) ?? {};
        const digest = bytes && digests!.summary;
        if (running.digests.get(file) === digest) continue;
        if (digest) running.digests.set(file, digest);
        else running.digests.delete(file);
        summaries.push([file, bytes && { bytes, digest: digest! }]);
      }
    }
    return { configuration: Object.fromEntries(changed), texts, summaries };
  }
}
