/** Gets a heap's figures: from the cache, or from a thread of its own that no hover waits for. */
import type { HeapQuestion } from "../heap/figures";
import { settingsOfLayout } from "../heap/sizes";
import { libraryStamp, productDigest, readEntry, writeEntry } from "../host/cache";
import { after, cancel, type Timer } from "../host/clock";
import { HEAP_WORKER_SCRIPT } from "../host/installation";
import { isDeepStrictEqual } from "../host/system";
import { startThread, withInlining } from "../host/workers";
import type { Heap } from "../profile/heap";
import { heapOfHistogram } from "../profile/heaps/histogram";
import { type HeapFile, ProfileError } from "../profile/load";
import type { HeapJob, MeasuredHeap } from "./heap-worker";

export interface Loading {
  /** From 0 to 1, while a heap is read. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

export interface LoadedHeap extends MeasuredHeap {
  /** What it answers, without what makes no difference to it. */
  question: HeapQuestion;
}

const PROGRESS_EVERY_MS = 100;

function narrowed({ analysed, padded, jvm }: HeapQuestion, { heap, names }: MeasuredHeap): HeapQuestion {
  const own = heap.layout ? { ...jvm, ...settingsOfLayout(heap.layout) } : jvm;
  return { analysed: new Set(names.filter((name) => analysed.has(name))), padded, jvm: own };
}

/** A class that is gone, as it is while its name is being typed, is not worth reading a dump again. */
export function isOutdated(loaded: LoadedHeap, question: HeapQuestion): boolean {
  const [before, now] = [loaded.question, narrowed(question, loaded)];
  return [...now.analysed].some((name) => !before.analysed.has(name)) || !isDeepStrictEqual(before.jvm, now.jvm);
}

/** Rejects as soon as the signal says so. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(new ProfileError("Loading was cancelled."));
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject);
  });
}

/** The thread gets the job with a `progress` to write to, and answers it or gives a `refusal`. */
export async function inThread<Answer extends object>(
  script: string,
  job: object,
  { onProgress, signal }: Loading,
): Promise<Answer> {
  const thread = startThread<object, Answer | { refusal: string }>(script);
  const progress = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
  let timer: Timer;
  const report = (): void => {
    onProgress?.(Math.min(0.99, progress[0]));
    timer = after(PROGRESS_EVERY_MS, report);
  };
  report();
  try {
    const answer = await unlessAborted(thread.call({ ...job, progress }), signal);
    if ("refusal" in answer) throw new ProfileError(answer.refusal);
    onProgress?.(1);
    return answer;
  } finally {
    cancel(timer);
    await thread.stop();
  }
}

/** With every class outside the JDK taken for the program's. */
export async function heapWithoutSources(source: HeapFile, loading: Loading): Promise<Heap> {
  if (source.kind === "histogram") return heapOfHistogram(source.rows, new Set());
  return (await withInlining(() => inThread<MeasuredHeap>(HEAP_WORKER_SCRIPT, source, loading))).heap;
}

export async function loadHeap(
  source: HeapFile,
  question: HeapQuestion,
  loading: Loading,
  useCache: boolean,
): Promise<LoadedHeap> {
  if (source.kind === "histogram") {
    const names = source.rows.map((row) => row.class);
    const counted = { heap: heapOfHistogram(source.rows, question.analysed), names };
    return { ...counted, question: narrowed(question, counted) };
  }
  const slot = useCache && { name: `heap ${source.file}`, key: `${productDigest()} ${libraryStamp(source.file)}` };
  const stored = slot && readEntry<LoadedHeap>(slot)?.value;
  if (stored && isDeepStrictEqual(stored.question, narrowed(question, stored))) return stored;
  const job: Omit<HeapJob, "progress"> = { ...source, question };
  const measured = await withInlining(() => inThread<MeasuredHeap>(HEAP_WORKER_SCRIPT, job, loading));
  const loaded = { ...measured, question: narrowed(question, measured) };
  if (slot) writeEntry(slot, loaded);
  return loaded;
}
