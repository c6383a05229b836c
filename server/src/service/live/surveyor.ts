/** The one worker for all that needs every summary. Unpacked, those fill much memory, so it goes when it is done. */
import { Analyst } from "../workers/analyst";
import type { Tracker } from "./tracker";
import { Turns } from "./turns";

/** A small workspace is surveyed after each pause in typing, and starting a worker would be most of that. */
const RETIRE_MS = { small: 10_000, large: 0 };

export class Surveyor {
  private readonly analyst: Analyst;
  private readonly turns = new Turns();
  private retirement: NodeJS.Timeout | undefined;
  private isDisposed = false;

  constructor(private readonly tracker: Tracker) {
    this.analyst = new Analyst(tracker);
  }

  /** Work that waits for its turn finds the summaries unpacked. */
  run(work: (analyst: Analyst) => Promise<void>): Promise<void> {
    return this.turns.take(async () => {
      if (this.isDisposed) return;
      clearTimeout(this.retirement);
      await work(this.analyst);
      const wait = this.tracker.isSmall ? RETIRE_MS.small : RETIRE_MS.large;
      this.retirement = setTimeout(() => void this.analyst.stop(), wait).unref();
    });
  }

  noteChange(file: string): void {
    this.analyst.noteChange(file);
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await this.analyst.stop();
  }
}
