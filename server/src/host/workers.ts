/** Worker threads, whose functions are called like local ones. */
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { parentPort, Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { WORKER_SCRIPT } from "./installation";

/** The stack holds the deepest nesting that `LIMITS` allows. */
const RESOURCE_LIMITS = { stackSizeMb: 64, maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 48 };
const NO_TIMEOUT = -1;

export const CORES: number = availableParallelism();

/** All its unanswered calls fail with this. */
export class WorkerEnded extends Error {}

export interface Thread<Request, Response> {
  /** Answers come in the order of the calls. */
  call: (request: Request) => Promise<Response>;
  stop: () => Promise<unknown>;
}

export function startThread<Request, Response>(script = WORKER_SCRIPT): Thread<Request, Response> {
  const worker = new Worker(script, { resourceLimits: RESOURCE_LIMITS });
  const remote = createBirpc<{ call: (request: unknown) => unknown }>(
    {},
    { post: (data) => worker.postMessage(data), on: (listen) => worker.on("message", listen), timeout: NO_TIMEOUT },
  );
  let cause = "It stopped.";
  worker.on("error", (error) => (cause = error.message));
  worker.on("exit", () => remote.$close(new WorkerEnded(cause)));
  return { call: (request) => remote.call(request) as Promise<Response>, stop: () => worker.terminate() };
}

/** In a worker. */
export function serve<Request>(call: (request: Request) => unknown): void {
  createBirpc(
    { call },
    { post: (data) => parentPort!.postMessage(data), on: (listen) => parentPort!.on("message", listen) },
  );
}

/** A copy that is not copied again when it is sent. V8 doesn't count its size, and so may be very late to free it. */
export function inSharedMemory(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** How far a heap may outgrow what is alive before V8 collects. Left to itself, it allows four times as much. */
const GROWTH_PERCENT = { interactive: 50, batch: 30, small: 12 };

let isInliningOff = false;

/** It holds for all threads. */
export function setHeapGrowth(kind: keyof typeof GROWTH_PERCENT): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT[kind]}`);
}

/** Call it before any thread starts. */
export function tuneEngine(usesAllCores: boolean): void {
  setHeapGrowth(usesAllCores ? "batch" : "interactive");
  if (!usesAllCores) return;
  // With no core to spare, V8's optimiser takes two fifths of all time. Inlining costs it more than it gives back, and
  // so does code that is only warm. From version 12, V8 has a quicker compiler for that, and no such flag.
  setFlagsFromString("--no-turbo-inlining");
  isInliningOff = true;
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=500000");
}

/** For work that spends its time in a few tight loops. */
export async function withInlining<Result>(work: () => Promise<Result>): Promise<Result> {
  if (isInliningOff) setFlagsFromString("--turbo-inlining");
  try {
    return await work();
  } finally {
    if (isInliningOff) setFlagsFromString("--no-turbo-inlining");
  }
}
