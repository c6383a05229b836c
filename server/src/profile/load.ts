/** Opens any kind of profile. Its content tells the kind, as profilers let users name the file. */
import { type FileHandle, open } from "../host/files";
import type { Profile, Samples } from "./recording";
import { isRecording, readRecording, RecordingError } from "./recordings/read";
import { isCollapsedStack, isBlankOrComment, readCollapsed } from "./samples/collapsed";
import { JFR_MAGIC, readJfr } from "./samples/jfr";
import { ProfileError } from "./samples/samples";

export { ProfileError };

/** Enough for one very deep stack. */
const START_BYTES = 1 << 20;

/** A recording comes without its traces. Whatever is wrong with the file, the error is a `ProfileError`. */
export async function loadProfile(file: string): Promise<Profile> {
  let handle: FileHandle | undefined;
  try {
    if (isRecording(file)) return { kind: "recording", ...readRecording(file, { traces: false }) };
    handle = await open(file);
    return { kind: "samples", ...(await readSamples(file, handle)) };
  } catch (error) {
    if (error instanceof RecordingError) throw new ProfileError(error.message);
    if (error instanceof Error && "syscall" in error) throw new ProfileError(`Cannot read ${file}: ${error.message}`);
    throw error;
  } finally {
    await handle?.close();
  }
}

async function readSamples(file: string, handle: FileHandle): Promise<Samples> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(START_BYTES), 0, START_BYTES, 0);
  const start = buffer.toString("utf8", 0, bytesRead);
  if (start.startsWith(JFR_MAGIC)) return readJfr(file);
  const firstLine = start.split(/[\r\n]/).find((line) => !isBlankOrComment(line));
  if (firstLine === undefined) throw new ProfileError(`${file} is empty.`);
  if (isCollapsedStack(firstLine)) return readCollapsed(file, handle.readLines());
  throw new ProfileError(`${file} is not a recording, a .jfr file or async-profiler's collapsed stacks in UTF-8.`);
}
