/** A result that needs every summary. It is worked out when it is asked for, and no more often than pays. */
import { after, cancel, now, sleep, type Timer } from "../host/clock";
import { readEntry, writeEntry } from "../host/cache";
import type { ProgramTask, Tasks } from "./tasks";
import { internalProblem, type Workspace } from "./workspace";
import type { Problem } from "../protocol/report";

/** After a change it waits as long as it took the last time, within these bounds. */
const PAUSE_MS = { min: 200, max: 2_000 };
/** One that takes longer is slow: no view waits for it, and it rests for twice as long as it has worked. */
const SLOW_MS = 1_500;

export class ProgramQuery<Task extends ProgramTask, Result = ReturnType<Tasks[Task]>> {
  latest: { result?: Result; problem?: Problem; version: number } | undefined;
  private running: Promise<void> | undefined;
  private duration = 0;
  private restUntil = 0;
  private timer: Timer;
  private isStored = false;

  constructor(
    private readonly task: Task,
    private readonly workspace: Workspace,
    /** It hears when work starts, and gives the function that hears of its result. */
    private readonly onStart: () => (problem: Problem | undefined) => void,
  ) {}

  get isCurrent(): boolean {
    return this.latest?.version === this.workspace.version;
  }

  /** Waits for the result for the files as they are analysed now. */
  async current(): Promise<Result | undefined> {
    await this.running;
    if (!this.isCurrent) await (this.running ??= this.compute().finally(() => (this.running = undefined)));
    return this.latest!.result;
  }

  /** Where a new result is slow to come, the last one serves, after a wait of up to `waitMs`. */
  async recent(waitMs = 0): Promise<Result | undefined> {
    if (!this.latest || (this.duration < SLOW_MS && !this.workspace.scheduler.isIndexing)) return this.current();
    if (waitMs === 0 || this.workspace.scheduler.isIndexing) this.refreshAfterPause();
    else await Promise.race([this.current(), sleep(waitMs)]);
    return this.latest.result;
  }

  /** With `isChanged`, the pause starts anew. `isReady` may put it off until the next call. */
  refreshAfterPause(isChanged = false, isReady = (): boolean => true): void {
    if (this.timer && !isChanged) return;
    cancel(this.timer);
    const pause = Math.max(Math.min(this.duration, PAUSE_MS.max), PAUSE_MS.min, this.restUntil - now());
    this.timer = after(pause, () => {
      this.timer = undefined;
      void this.workspace.catchUp().then(() => (isReady() ? this.current() : undefined));
    });
  }

  dispose(): void {
    cancel(this.timer);
  }

  private run(): Promise<unknown> {
    const { workspace, task } = this;
    const worker = workspace.scheduler.programWorker(task);
    return task === "ranking" ? worker.run("ranking", workspace.slotFor("spots")) : worker.run<ProgramTask>(task);
  }

  private async compute(): Promise<void> {
    const { workspace, task } = this;
    const { version } = workspace;
    const onResult = this.onStart();
    // Only the first whole result is stored. Later ones come while the user types.
    const slot = workspace.isSettled && !this.isStored ? workspace.slotFor(task, workspace.digest()) : undefined;
    const stored = slot && readEntry<[Result, number]>(slot)?.value;
    const started = now();
    try {
      const [result, duration] = stored ?? [(await this.run()) as Result, now() - started];
      if (slot && !stored) writeEntry(slot, [result, duration]);
      [this.latest, this.duration] = [{ result, version }, duration];
      this.isStored ||= slot !== undefined;
      if (!stored && duration > SLOW_MS) this.restUntil = now() + 2 * duration;
    } catch (error) {
      const [file = ""] = workspace.analyses.keys();
      this.latest = {
        problem: internalProblem(file, error, `The whole program's ${task} could not be worked out.`),
        version,
      };
    }
    onResult(this.latest.problem);
  }
}
