/** Owns the workers, and decides which of them does what, and when. */
import { greatest, sum } from "d3-array";
import { after, cancel, type Timer } from "../host/clock";
import { CORES, setHeapGrowth, startThread } from "../host/workers";
import type { ProgramTask } from "./tasks";
import { type SharedState, type StartThread, WorkerClient } from "./worker-client";

/** Up to this many files are not worth another worker's start. They are analysed before the next answer. */
const SHORT_QUEUE = 40;
/** Each worker warms up and reads declarations by itself, so more of them stop paying. An editor leaves a core free. */
const WORKERS = { batch: Math.min(8, CORES), interactive: 1 + Math.max(1, Math.min(2, CORES - 1)) };
/** While a signature is being typed, its users are not analysed again at every key. */
const SETTLE_MS = 500;
const RETIRE_MS = 10_000;
/** Each worker that follows calls soon has decoded most summaries. All copies together are of no more bytes than this. */
const MAX_DECODED_BYTES = 160e6;
/** Where memory is short, a worker starts anew after so many files. The next ones mostly need other summaries. */
const RENEW_AFTER = 1_500;
/** How many results may wait for an earlier one, or for their reader. */
const MAX_AHEAD = 48;

export interface SchedulerOptions {
  /** Someone is typing, so one worker is kept free for the open documents. */
  isInteractive?: boolean;
  workers?: number;
  startThread?: StartThread;
}

interface Indexer {
  analyze: (file: string, worker: WorkerClient) => Promise<void>;
  /** It is over when `done` equals `total`. */
  progress: (done: number, total: number) => void;
}

export class Scheduler {
  /** For open documents and short queues. */
  readonly foreground: WorkerClient;
  readonly workers: WorkerClient[];
  isCancelled = false;
  /** Neighbouring files use the same classes, so each indexing worker has a stretch of the queue. */
  private readonly stretches: Map<WorkerClient, Set<string>>;
  private readonly indexing = new Map<WorkerClient, Promise<void>>();
  private lastTurn: Promise<unknown> = Promise.resolve();
  private timer: Timer;
  private done = 0;

  constructor(
    private readonly state: SharedState,
    private readonly indexer: Indexer,
    private readonly options: SchedulerOptions,
  ) {
    const { isInteractive, workers = isInteractive ? WORKERS.interactive : WORKERS.batch } = options;
    const start = options.startThread ?? startThread;
    this.workers = Array.from({ length: workers }, (_, at) => {
      const mayLag = (): boolean => at === 0 && this.isIndexing && !this.isCancelled;
      return new WorkerClient(state, start, isInteractive && at > 0 ? RETIRE_MS : undefined, mayLag);
    });
    [this.foreground] = this.workers;
    this.stretches = new Map(this.workers.slice(isInteractive ? 1 : 0).map((worker) => [worker, new Set()]));
  }

  get queued(): string[] {
    return [...this.stretches.values()].flatMap((files) => [...files]);
  }

  get queueLength(): number {
    return sum(this.stretches.values(), ({ size }) => size);
  }

  /** Answers don't wait for the queue meanwhile, and so are partial. */
  get isIndexing(): boolean {
    return this.indexing.size > 0 || this.queueLength > SHORT_QUEUE;
  }

  /** For what reads every summary. With no one typing, a ranking runs beside the advice. */
  programWorker(task: ProgramTask): WorkerClient {
    // One worker has a large program to itself, and the idle core pays for the collections that this adds.
    if (this.maxReaders === 1) setHeapGrowth("small");
    if (this.options.isInteractive) return this.workers.at(-1)!;
    return this.readersFor(this.state.analyses.size).at(task === "ranking" ? 0 : -1)!;
  }

  /** Discovery and the foreground worker's analyses run one after another. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.lastTurn.then(work);
    this.lastTurn = result.catch(() => undefined);
    return result;
  }

  enqueue(files: string[]): void {
    const stretches = [...this.stretches.values()];
    const fresh = files.filter((file) => !stretches.some((stretch) => stretch.has(file)));
    fresh.forEach((file, at) => stretches[Math.floor((at * stretches.length) / fresh.length)].add(file));
    cancel(this.timer);
    if (this.queueLength > 0) this.timer = after(SETTLE_MS, () => this.start());
  }

  /** Returns whether it was queued. */
  dequeue(file: string): boolean {
    return [...this.stretches.values()].some((files) => files.delete(file));
  }

  putFirst(files: string[]): void {
    const [[worker, rest]] = this.stretches;
    const first = files.filter((file) => this.dequeue(file));
    this.stretches.set(worker, new Set([...first, ...rest]));
  }

  /** The next file of a short queue, which the caller is to analyse in its turn. */
  takeIfShort(): string | undefined {
    return this.isIndexing ? undefined : this.take(this.foreground);
  }

  /** Until the queue is short or empty. */
  async finishIndexing(): Promise<void> {
    while (this.isIndexing && !this.isCancelled) {
      this.start();
      await Promise.all(this.indexing.values());
    }
  }

  /** Shares out a job for each file. The results come in order, and no faster than they are taken. */
  async *map<Result>(
    files: string[],
    job: (file: string, worker: WorkerClient) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const results: (Promise<Result> | undefined)[] = [];
    const free: WorkerClient[] = [];
    const isRenewed = files.length > RENEW_AFTER && this.maxReaders === 1;
    let taken = 0;
    let onStarted = (): void => {};
    const startJobs = (): void => {
      while (free.length > 0 && results.length < Math.min(files.length, taken + MAX_AHEAD)) {
        const worker = free.shift()!;
        if (isRenewed && results.length % RENEW_AFTER === 0) worker.retire();
        const result = job(files[results.length], worker);
        // It is awaited in its turn.
        result.catch(() => undefined);
        results.push(result);
        void useWhenIdle(worker);
        onStarted();
      }
    };
    // A job that waited behind one on the whole program would hold up all later ones.
    const useWhenIdle = async (worker: WorkerClient): Promise<void> => {
      for (let idle; idle !== worker.idle;) await (idle = worker.idle);
      free.push(worker);
      startJobs();
    };
    for (const worker of this.readersFor(files.length)) void useWhenIdle(worker);
    while (taken < files.length) {
      if (results.length === taken) await new Promise<void>((resolve) => (onStarted = resolve));
      const result = results[taken]!;
      results[taken++] = undefined;
      startJobs();
      yield await result;
    }
    // The reader may need the room for what it has gathered.
    if (isRenewed) this.foreground.retire();
  }

  async dispose(): Promise<void> {
    this.isCancelled = true;
    cancel(this.timer);
    await Promise.all(this.workers.map((worker) => worker.dispose()));
  }

  private workersFor(files: number, workers = this.workers): WorkerClient[] {
    return workers.slice(0, Math.ceil(files / SHORT_QUEUE) || 1);
  }

  private readersFor(files: number): WorkerClient[] {
    return this.workersFor(files).slice(0, this.maxReaders);
  }

  private get maxReaders(): number {
    const bytes = sum(this.state.analyses.values(), ({ summary }) => summary?.length);
    return Math.max(1, Math.floor(MAX_DECODED_BYTES / bytes));
  }

  private take(worker: WorkerClient): string | undefined {
    const own = this.stretches.get(worker);
    const [file] = own?.size ? own : greatest(this.stretches.values(), ({ size }) => size)!;
    if (file !== undefined) this.dequeue(file);
    return file;
  }

  private start(): void {
    if (this.isCancelled) return;
    if (!this.isIndexing) return this.indexer.progress(0, 0);
    for (const worker of this.workersFor(this.queueLength, [...this.stretches.keys()]))
      if (!this.indexing.has(worker)) this.indexing.set(worker, this.index(worker));
  }

  private async index(worker: WorkerClient): Promise<void> {
    for (;;) {
      // An edit goes first, which counts on a machine with few cores.
      await this.lastTurn;
      const file = this.isCancelled ? undefined : this.take(worker);
      if (file === undefined) break;
      this.indexer.progress(this.done, this.done + this.queueLength + this.indexing.size);
      await this.indexer.analyze(file, worker);
      this.done++;
    }
    this.indexing.delete(worker);
    if (this.indexing.size > 0) return;
    // Where memory is short, what comes next starts with an empty heap.
    if (this.maxReaders < this.workers.length) for (const each of this.stretches.keys()) each.retire();
    this.indexer.progress(this.done, this.done);
    this.done = 0;
  }
}
