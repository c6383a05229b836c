/** Runs one task at a time. Calls during a run add up to one more run, so the last call always counts. */
export function coalesced(task: () => Promise<void>): () => void {
  let isWaiting = false;
  let queue = Promise.resolve();
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    queue = queue.then(() => {
      isWaiting = false;
      return task();
    });
  };
}
