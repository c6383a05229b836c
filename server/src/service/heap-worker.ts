/** The entry point of the thread that reads a heap. It has no parser, and its memory is gone when it ends. */
import { type HeapQuestion, measureHeap, questionWithoutSources } from "../heap/figures";
import { serve } from "../host/workers";
import type { Heap } from "../profile/heap";
import { readDump } from "../profile/heaps/dump";
import type { HeapGraph } from "../profile/heaps/graph";
import { decodeHeap } from "../profile/heaps/section";
import { asProfileError, ProfileError } from "../profile/load";
import { readHeapSection } from "../profile/recordings/read";

export interface HeapJob {
  file: string;
  kind: "dump" | "recording";
  /** Absent where there are no sources. */
  question?: HeapQuestion;
  /** In memory that the threads share: the part of the work that is done, from 0 to 1. */
  progress: Float64Array;
}

export interface MeasuredHeap {
  heap: Heap;
  /** Of all its classes. */
  names: string[];
}

/** An error's class doesn't reach another thread. */
export type HeapAnswer = MeasuredHeap | { refusal: string };

/** Of the whole work. */
const READING = 0.7;

function recordedGraph(file: string): HeapGraph {
  const section = readHeapSection(file);
  try {
    if (!section) throw new Error("its heap is gone");
    return decodeHeap(section);
  } catch (error) {
    throw new ProfileError(`${file} is damaged: ${(error as Error).message}.`);
  }
}

serve(async ({ file, kind, question, progress }: HeapJob): Promise<HeapAnswer> => {
  try {
    const graph = await asProfileError(file, async () =>
      kind === "dump" ? readDump(file, (share) => (progress[0] = READING * share)) : recordedGraph(file),
    );
    const heap = measureHeap(
      graph,
      question ?? questionWithoutSources(graph),
      (share) => (progress[0] = READING + (1 - READING) * share),
    );
    return { heap, names: graph.types.map(({ name }) => name) };
  } catch (error) {
    if (error instanceof ProfileError) return { refusal: error.message };
    if (error instanceof RangeError && /allocation failed/i.test(error.message))
      return { refusal: `There is not enough memory to read ${file}. Load a class histogram instead.` };
    throw error;
  }
});
