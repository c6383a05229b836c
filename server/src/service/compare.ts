/** Reads two runs and compares them. It needs no sources. */
import { openProfile, ProfileError } from "../profile/load";
import type { Comparison } from "../protocol/comparison";
import { compareRuns, type Run } from "../verify/compare";
import { heapWithoutSources, type Loading } from "./heaps";
import { memoryTimeOf } from "./replays";

export async function compareFiles(before: string, after: string, loading: Loading = {}): Promise<Comparison> {
  const opened = await Promise.all([before, after].map(openProfile));
  const sampled = opened.find(({ profile }) => profile?.kind === "samples");
  if (sampled)
    throw new ProfileError(`${sampled.file} has only samples. Compare recordings, heap dumps or class histograms.`);
  const hasHeaps = opened.every(({ heap }) => heap);
  const runs: Run[] = [];
  // One after the other, since each takes memory in step with its heap.
  for (const [done, { profile, heap }] of opened.entries()) {
    const onProgress = (share: number): void => loading.onProgress?.((done + share) / opened.length);
    runs.push({
      recording: profile?.kind === "recording" ? profile : undefined,
      heap: hasHeaps ? await heapWithoutSources(heap!, { ...loading, onProgress }) : undefined,
    });
  }
  const comparison = compareRuns(runs[0], runs[1]);
  const time = runs.every(({ recording }) => recording) ? await memoryTimeOf(before, after) : undefined;
  if (comparison && time) {
    if ("reason" in time) comparison.notes.push(`There is no memory time: ${time.reason}.`);
    else {
      comparison.memoryTime = { before: time.before, after: time.after };
      comparison.notes.push(`The memory time is for the work of the first run's window, counted in ${time.unit}.`);
    }
  }
  if (comparison) return comparison;
  throw new ProfileError(
    `${opened.find(({ heap }) => !heap)!.file} has no heap to compare. Record that run with --heap.`,
  );
}
