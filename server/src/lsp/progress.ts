import type { Connection, WorkDoneProgressServerReporter } from "vscode-languageserver";

/** Indexing that is over sooner, as after a save, is not worth a flash in the status bar. */
const SHOW_AFTER_MS = 500;
const UPDATE_EVERY_MS = 250;

/** Shows indexing as work-done progress. Returns the function that takes each new count. */
export function createIndexingProgress(
  connection: Connection,
  onCancel: () => void,
): (done: number, total: number) => void {
  let counts = { done: 0, total: 0 };
  let reporter: WorkDoneProgressServerReporter | undefined;
  let isScheduled = false;

  async function begin(): Promise<WorkDoneProgressServerReporter> {
    const created = await connection.window.createWorkDoneProgress();
    created.begin("OOPredictor", 0, undefined, true);
    created.token.onCancellationRequested(() => {
      onCancel();
      update(0, 0);
    });
    return created;
  }

  async function show(): Promise<void> {
    if (counts.done < counts.total) reporter ??= await begin();
    const { done, total } = counts;
    if (done < total) {
      reporter?.report((100 * done) / total, `indexed ${done} of ${total} files`);
    } else {
      reporter?.done();
      reporter = undefined;
    }
    // Not reached when the client refuses to show progress, so it is asked only once.
    isScheduled = false;
  }

  function update(done: number, total: number): void {
    counts = { done, total };
    if (isScheduled) return;
    isScheduled = true;
    const logRefusal = (error: unknown): void => connection.console.warn(`No progress: ${String(error)}`);
    setTimeout(() => void show().catch(logRefusal), reporter ? UPDATE_EVERY_MS : SHOW_AFTER_MS);
  }

  return update;
}

/** Shows the loading of profiles as work-done progress, whose cancellation reaches `cancellation`. */
export async function withLoadingProgress<Result>(
  connection: Connection,
  cancellation: AbortController,
  work: (onProgress: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  let reporter: WorkDoneProgressServerReporter | undefined;
  let isOver = false;
  async function begin(): Promise<void> {
    reporter = await connection.window.createWorkDoneProgress();
    reporter.begin("OOPredictor", 0, "loading the profile", true);
    reporter.token.onCancellationRequested(() => cancellation.abort());
    if (isOver) reporter.done();
  }
  const logRefusal = (error: unknown): void => connection.console.warn(`No progress: ${String(error)}`);
  const timer = setTimeout(() => void begin().catch(logRefusal), SHOW_AFTER_MS);
  try {
    return await work((share) =>
      reporter?.report(Math.floor(100 * share), `read ${Math.floor(100 * share)}% of the heap`),
    );
  } finally {
    clearTimeout(timer);
    isOver = true;
    reporter?.done();
  }
}
