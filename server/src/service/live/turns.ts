/** Runs pieces of work one after another. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }

  /** When all that has been asked for so far is done. */
  get done(): Promise<unknown> {
    return this.last;
  }
}
