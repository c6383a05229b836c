/** What needs the whole program is worked out only when asked for, and no more often than pays. */
import { performance } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";
import type { Analyst } from "../workers/analyst";
import type { Tasks } from "../workers/messages";
import type { Surveyor } from "./surveyor";
import type { Tracker } from "./tracker";

/** After working for some time, a large workspace's survey rests for this many times as long. */
const REST = 2;
const PAUSE_MS = 2_000;

export class Survey<Task extends "classFigures" | "hotSpots", Result = ReturnType<Tasks[Task]>> {
  private latest: { result: Result | undefined; version: number } | undefined;
  private running: Promise<void> | undefined;
  private restUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly task: Task,
    private readonly tracker: Tracker,
    private readonly surveyor: Surveyor,
    private readonly onRefreshed: () => void,
  ) {}

  /** A large workspace gets its last result, unless a newer one is worked out within `waitMs`. */
  async get(waitMs = 0): Promise<{ result: Result | undefined; isCurrent: boolean }> {
    const { isSmall, isPartial } = this.tracker;
    if (isSmall || !this.latest) await this.catchUp();
    else if (this.isCurrent) return { result: this.latest.result, isCurrent: true };
    else if (waitMs > 0 && !isPartial)
      await Promise.race([this.catchUp().then(this.onRefreshed), delay(waitMs, undefined, { ref: false })]);
    else this.timer ??= this.refreshLater(0);
    return { result: this.latest?.result, isCurrent: this.isCurrent || isSmall };
  }

  /** Once it has been asked for, it is kept ready for the next time. Each change puts that off. */
  refreshAfterPause(): void {
    if (!this.latest || this.tracker.isSmall) return;
    clearTimeout(this.timer);
    this.timer = this.refreshLater(PAUSE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private get isCurrent(): boolean {
    return this.latest?.version === this.tracker.results.version;
  }

  private async catchUp(): Promise<void> {
    await this.running;
    if (!this.isCurrent) await this.refresh();
  }

  private refreshLater(pause: number): NodeJS.Timeout {
    const refresh = async (): Promise<void> => {
      await this.tracker.catchUp();
      if (!this.isCurrent) await this.catchUp().then(this.onRefreshed);
      if (this.timer === timer) this.timer = undefined;
    };
    const timer = setTimeout(() => void refresh(), Math.max(pause, this.restUntil - performance.now())).unref();
    return timer;
  }

  private refresh(): Promise<void> {
    const { isSmall, foreground } = this.tracker;
    this.running ??= (
      isSmall ? this.compute(foreground) : this.surveyor.run((analyst) => this.compute(analyst))
    ).finally(() => (this.running = undefined));
    return this.running;
  }

  private async compute(analyst: Analyst): Promise<void> {
    const { version } = this.tracker.results;
    const started = performance.now();
    const task: "classFigures" | "hotSpots" = this.task;
    const { result } = await analyst.ask(task);
    this.latest = { result: result as Result, version };
    this.restUntil = performance.now() + REST * (performance.now() - started);
  }
}
