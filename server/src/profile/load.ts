/** Opens any kind of profile. Its content tells the kind, as profilers let users name the file. */
import { isGzip } from "../host/byte-source";
import { decodeOutput, type FileHandle, open, readFileSync } from "../host/files";
import type { ClassBytes } from "../protocol/heap";
import type { ProfileFile } from "../protocol/profile-match";
import { checkDump, startsLikeDump } from "./heaps/dump";
import { isHistogram, parseHistogram } from "./heaps/histogram";
import type { Profile, Recording, Samples } from "./recording";
import { mergeRecordings } from "./recordings/merge";
import { isRecording, readRecording, RecordingError, withHeapSections } from "./recordings/read";
import { isCollapsedStack, isBlankOrComment, readCollapsed } from "./samples/collapsed";
import { JFR_MAGIC, readJfr } from "./samples/jfr";
import { ProfileError, SampleCounter } from "./samples/samples";

export { ProfileError };

/** Enough for one very deep stack. */
const START_BYTES = 1 << 20;

/** Only a histogram has been read. The others take long, and can't be summed up until the analysed classes are known. */
export type HeapFile = { file: string } & ({ kind: "dump" | "recording" } | { kind: "histogram"; rows: ClassBytes[] });

/** What one file holds. A recording comes without its traces. */
export interface Opened {
  file: string;
  profile?: Profile;
  heap?: HeapFile;
  /** It is a recording with a window of accesses to objects. */
  hasObjects?: boolean;
}

export interface Combined {
  profile?: Profile;
  heap?: HeapFile;
  files: ProfileFile[];
}

/** Whatever is wrong with a file, the error is a `ProfileError`. */
export async function asProfileError<Result>(file: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof RecordingError) throw new ProfileError(error.message);
    if (error instanceof Error && "syscall" in error) throw new ProfileError(`Cannot read ${file}: ${error.message}`);
    throw error;
  }
}

export function openProfile(file: string): Promise<Opened> {
  return asProfileError(file, async () => {
    if (isRecording(file)) {
      const profile: Profile = { kind: "recording", ...readRecording(file, { traces: false }) };
      return withHeapSections(file, ({ heap, objects }) => ({
        ...{ file, profile, hasObjects: objects !== undefined },
        heap: heap && { file, kind: "recording" },
      }));
    }
    const handle = await open(file);
    return openOther(file, handle).finally(() => handle.close());
  });
}

async function openOther(file: string, handle: FileHandle): Promise<Opened> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0);
  const start = buffer.toString("utf8", 0, bytesRead);
  const sampled = (samples: Samples): Opened => ({ file, profile: { kind: "samples", ...samples } });
  if (start.startsWith(JFR_MAGIC)) return sampled(await readJfr(file));
  if (isGzip(buffer) || startsLikeDump(start))
    return checkDump(file).then(() => ({ file, heap: { file, kind: "dump" } }));
  if (isHistogram(decodeOutput(buffer.subarray(0, bytesRead))))
    return { file, heap: { file, kind: "histogram", rows: parseHistogram(file, decodeOutput(readFileSync(file))) } };
  const firstLine = start.split(/[\r\n]/).find((line) => !isBlankOrComment(line));
  if (firstLine === undefined) throw new ProfileError(`${file} is empty.`);
  if (isCollapsedStack(firstLine)) return sampled(await readCollapsed(file, handle.readLines()));
  throw new ProfileError(
    `${file} is not a recording, a heap dump, a class histogram, a .jfr file or async-profiler's collapsed stacks in UTF-8.`,
  );
}

/** Runs add up, but calls and samples are different units, so recordings outrank samples. Heaps don't add up. */
export function combineProfiles(opened: Opened[]): Combined {
  const profiles = opened.flatMap(({ profile }) => profile ?? []);
  const recordings = profiles.filter((each) => each.kind === "recording");
  const samples = recordings.length > 0 ? [] : profiles.filter((each) => each.kind === "samples");
  const heaps = opened.flatMap(({ heap }) => heap ?? []);
  const heap = heaps.findLast(({ kind }) => kind !== "histogram") ?? heaps.at(-1);
  return {
    profile: recordings.length > 0 ? addRecordings(recordings) : addSamples(samples),
    heap,
    files: opened.map(({ file, profile, heap: own }) => {
      const usesRun = profile !== undefined && (profile.kind === "recording" || samples.length > 0);
      return { file, kind: profile?.kind ?? own!.kind, usesRun, usesHeap: own !== undefined && own === heap };
    }),
  };
}

function addRecordings(recordings: (Recording & Profile)[]): Profile {
  if (recordings.length === 1) return recordings[0];
  // Merging adds to the methods that it is given.
  return { kind: "recording", ...mergeRecordings(recordings, (each): Recording => structuredClone(each)) };
}

function addSamples(all: (Samples & Profile)[]): Profile | undefined {
  if (all.length <= 1) return all.at(0);
  const counter = new SampleCounter();
  for (const { count, ...frame } of all.flatMap(({ methods }) => methods)) counter.add(frame, count);
  return { kind: "samples", ...counter.samples("") };
}
