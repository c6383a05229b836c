/** What needs the whole program is worked out only when asked for, and no more often than pays. */
import { performance } from "node:perf_hooks";
import type { Analyst } from "../workers/analyst";
import type { Tasks } from "../workers/messages";
import type { Surveyor } from "./surveyor";
import type { Tracker } from "./tracker";

/** After working for some time, a large workspace's survey rests for this many times as long. */
const REST = 2;

interface Surveyed<Result> {
  result: Result | undefined;
  /** Some files had not been analysed by then. */
  isPartial: boolean;
}

export class Survey<Task extends "classFigures" | "hotSpots", Result = ReturnType<Tasks[Task]>> {
  private latest: (Surveyed<Result> & { version: number }) | undefined;
  private running: Promise<void> | undefined;
  private restUntil = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly task: Task,
    private readonly tracker: Tracker,
    private readonly surveyor: Surveyor,
    private readonly onRefreshed: () => void,
  ) {}

  /** A large workspace gets its last result at once, while a newer one is worked out. */
  async get(): Promise<Surveyed<Result> & { isCurrent: boolean }> {
    const isCurrent = (): boolean => this.latest?.version === this.tracker.results.version;
    if (this.tracker.isSmall || !this.latest) {
      await this.running;
      if (!isCurrent()) await this.refresh();
    } else if (!isCurrent() && !this.running) {
      this.timer ??= setTimeout(
        () => void this.refresh().then(this.onRefreshed),
        Math.max(0, this.restUntil - performance.now()),
      ).unref();
    }
    return {
      result: this.latest?.result,
      isCurrent: isCurrent() || this.tracker.isSmall,
      isPartial: this.tracker.isPartial || (!isCurrent() && this.latest?.isPartial === true),
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private refresh(): Promise<void> {
    this.timer = undefined;
    const { isSmall, foreground } = this.tracker;
    this.running ??= (
      isSmall ? this.compute(foreground) : this.surveyor.run((analyst) => this.compute(analyst))
    ).finally(() => (this.running = undefined));
    return this.running;
  }

  private async compute(analyst: Analyst): Promise<void> {
    const { results, isPartial } = this.tracker;
    const { version } = results;
    const started = performance.now();
    const task: "classFigures" | "hotSpots" = this.task;
    const { result } = await analyst.ask(task);
    this.latest = { result: result as Result, version, isPartial };
    this.restUntil = performance.now() + REST * (performance.now() - started);
  }
}
