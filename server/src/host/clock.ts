export type Timer = NodeJS.Timeout | undefined;

/** In milliseconds. */
export const now = (): number => performance.now();

/** It doesn't keep the process alive. */
export const after = (ms: number, work: () => void): Timer => setTimeout(work, ms).unref();

export const cancel: (timer: Timer) => void = clearTimeout;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => after(ms, resolve));
