/** Works through the files that need analysing, in background workers that go away when there is nothing to do. */
import { availableParallelism } from "node:os";
import type { Health } from "../../protocol/messages";
import { Analyst, type SharedState } from "../workers/analyst";

/** One core stays free for the editor, and each worker takes about 150 MB on a million lines. */
const WORKERS = Math.max(1, Math.min(2, availableParallelism() - 1));
/** While a signature is being typed, its users are not analysed again at every key. */
const SETTLE_MS = 500;
const RETIRE_MS = 10_000;

export class Indexer {
  readonly analysts: Analyst[];
  private queue = new Set<string>();
  private readonly working = new Set<Analyst>();
  private done = 0;
  private timer: NodeJS.Timeout | undefined;
  private isCancelled = false;

  constructor(
    state: SharedState,
    private readonly analyze: (file: string, analyst: Analyst) => Promise<void>,
    private readonly onProgress: (done: number, total: number) => void,
  ) {
    this.analysts = Array.from({ length: WORKERS }, () => new Analyst(state));
  }

  get hasWork(): boolean {
    return this.queue.size > 0 || this.working.size > 0;
  }

  get state(): Health["indexing"] {
    return !this.hasWork ? "done" : this.isCancelled ? "cancelled" : "running";
  }

  add(files: Iterable<string>): void {
    for (const file of files) this.queue.add(file);
    if (this.queue.size > 0) this.after(SETTLE_MS, () => this.run());
  }

  get next(): string | undefined {
    return this.queue.values().next().value;
  }

  putFirst(files: string[]): void {
    this.queue = new Set([...files.filter((file) => this.queue.has(file)), ...this.queue]);
  }

  remove(file: string): void {
    this.queue.delete(file);
  }

  /** What is queued stays queued, so results stay marked as partial. */
  setCancelled(isCancelled: boolean): void {
    this.isCancelled = isCancelled;
    this.add([]);
  }

  async dispose(): Promise<void> {
    this.isCancelled = true;
    await this.retire();
    clearTimeout(this.timer);
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay).unref();
  }

  private run(): void {
    const wanted = this.isCancelled ? 0 : this.queue.size;
    for (const analyst of this.analysts.slice(0, wanted)) if (!this.working.has(analyst)) void this.work(analyst);
    if (this.working.size === 0) this.after(RETIRE_MS, () => void this.retire());
  }

  private async work(analyst: Analyst): Promise<void> {
    this.working.add(analyst);
    for (let file = this.next; file !== undefined && !this.isCancelled; file = this.next) {
      this.queue.delete(file);
      this.onProgress(this.done, this.done + this.queue.size + this.working.size);
      await this.analyze(file, analyst);
      this.done++;
    }
    this.working.delete(analyst);
    if (this.working.size > 0) return;
    this.onProgress(this.done, this.done);
    this.done = 0;
    this.after(RETIRE_MS, () => void this.retire());
  }

  private async retire(): Promise<void> {
    await Promise.all(this.analysts.map((analyst) => analyst.stop()));
  }
}
