/** Class figures need the whole program, so they are worked out only when asked for, and no more often than pays. */
import { performance } from "node:perf_hooks";
import type { ClassFigures } from "../../locality/classes";
import { Analyst } from "../workers/analyst";
import type { Tracker } from "./tracker";

/** After working for some time, a large workspace's figures rest for this many times as long. */
const REST = 2;

export class Figures {
  private latest: { figures: Map<string, ClassFigures> | undefined; version: number } | undefined;
  private running: Promise<void> | undefined;
  private restUntil = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly analyst: Analyst;

  constructor(
    private readonly tracker: Tracker,
    private readonly onRefreshed: () => void,
  ) {
    this.analyst = new Analyst(tracker);
  }

  /** A large workspace gets its last figures at once, while newer ones are worked out. */
  async get(): Promise<{ figures: Map<string, ClassFigures> | undefined; isCurrent: boolean }> {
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
    return { figures: this.latest?.figures, isCurrent: isCurrent() };
  }

  async dispose(): Promise<void> {
    clearTimeout(this.timer);
    await this.analyst.stop();
  }

  private refresh(): Promise<void> {
    this.timer = undefined;
    return (this.running ??= this.compute().finally(() => (this.running = undefined)));
  }

  private async compute(): Promise<void> {
    const { results, isSmall, foreground } = this.tracker;
    const { version } = results;
    const started = performance.now();
    const { result } = await (isSmall ? foreground : this.analyst).ask("classFigures");
    // It holds every summary, unpacked.
    await this.analyst.stop();
    this.latest = { figures: result, version };
    this.restUntil = performance.now() + REST * (performance.now() - started);
  }
}
