/** Shares lists of files out among workers, which start when they get their first job. */
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { greatest } from "d3-array";
import { Analyst, type SharedState, YOUNG_MB } from "./analyst";

/** A second job waits in each worker, so that it never idles while the main thread takes a result. */
const JOBS_IN_FLIGHT = 2;

export class Pool {
  readonly analysts: Analyst[];

  constructor(state: SharedState, size: number) {
    // With no core to spare, V8's optimiser takes two fifths of all time, and inlining costs it more than it gives back.
    if (size > 1 && size >= availableParallelism()) setFlagsFromString("--no-turbo-inlining");
    this.analysts = Array.from({ length: size }, () => new Analyst(state, { youngMb: YOUNG_MB.batch }));
  }

  /** Neighbouring files use the same classes, so each worker has a stretch of its own, and then helps with the longest. */
  async forEach(
    files: string[],
    work: (file: string, analyst: Analyst) => Promise<void>,
    onProgress?: (done: number, total: number) => void,
  ): Promise<void> {
    const share = Math.ceil(files.length / this.analysts.length);
    const stretches = this.analysts.map((_, index) => files.slice(index * share, (index + 1) * share).reverse());
    const next = (index: number): string | undefined =>
      stretches[index].pop() ?? greatest(stretches, ({ length }) => length)!.shift();
    let done = 0;
    const drain = async (analyst: Analyst, index: number): Promise<void> => {
      for (let file = next(index); file !== undefined; file = next(index)) {
        await work(file, analyst);
        onProgress?.(++done, files.length);
      }
    };
    await Promise.all(Array.from({ length: JOBS_IN_FLIGHT }, () => this.analysts.map(drain)).flat());
  }

  async stop(): Promise<void> {
    await Promise.all(this.analysts.map((analyst) => analyst.stop()));
  }
}
