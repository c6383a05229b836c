/** Tells the executors whose tasks take turns from those that may run several at once. */
import { isGeneralExecutor, MAKES_ONE_THREAD } from "../jdk/threads";
import type { Callee } from "../flow/graph";
import type { HeapObject } from "./heap";
import type { Datum, Trace, Variable } from "./trace";

/** A pool's size is its first argument, and its greatest size the second. */
export function threadsOfPool({ name }: Callee, [size, most]: (Datum | undefined)[]): HeapObject["threads"] {
  return MAKES_ONE_THREAD.test(name) || size?.constant === "one" || most?.constant === "one" ? "one" : "several";
}

/** The executors of one scenario. */
export class Executors {
  private readonly singleIn = new Set<Variable>();
  private readonly ofOwnType = new Set<HeapObject>();

  noteStore(variable: Variable, held: HeapObject): void {
    if (held.threads === "one") this.singleIn.add(variable);
  }

  noteCall({ classId }: Callee, executor: HeapObject): void {
    if (!isGeneralExecutor(classId)) this.ofOwnType.add(executor);
  }

  /** One that is handed in may have several threads, unless the scenario shows a single one going into its field. */
  hasOneThread(executor: HeapObject): boolean {
    if (executor.threads) return executor.threads === "one";
    const { field } = executor;
    return this.ofOwnType.has(executor) || (!!field && this.singleIn.has(field));
  }

  /** It waits for the end of the scenario, since the method that makes an executor may come after those that use it. */
  settle(traces: Trace[]): void {
    for (const { start } of traces) {
      if (!start?.executor || !this.hasOneThread(start.executor)) continue;
      start.queue = start.executor;
      start.isMany = false;
    }
  }
}
