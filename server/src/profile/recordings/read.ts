/** Opens a recording file. */
import { closeSync, openSync, readFileSync, readSync, statSync } from "../../host/files";
import type { Recording } from "../recording";
import { decodePart, type Part } from "./decode";
import { FILE_HEADER_BYTES, MAGIC, PART_FLAG, PART_HEADER_BYTES, RecordingError, VERSION } from "./format";
import type { HeapSections } from "./heap-part";
import { mergeRecordings } from "./merge";

export { RecordingError };

/** Whether the file starts as a recording does, of any version. */
export function isRecording(file: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(MAGIC.length);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return start.equals(MAGIC);
}

function readBytes(file: string): Buffer {
  try {
    if (statSync(file).isFile() && isRecording(file)) return readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new RecordingError(code === "ENOENT" ? `${file} does not exist.` : `${file} can't be read: ${message}`);
  }
  throw new RecordingError(`${file} is not a recording. Make one with "oopredict record".`);
}

function splitParts(file: string, bytes: Buffer): { parts: Part[] } & Partial<HeapSections> {
  let offset = 0;
  const take = (length: number): Buffer => {
    if (offset + length > bytes.length) throw new RecordingError(`${file} is truncated. Copy or record it again.`);
    return bytes.subarray(offset, (offset += length));
  };
  const header = take(FILE_HEADER_BYTES);
  const version = header.readUInt32BE(8);
  if (version > VERSION) {
    throw new RecordingError(`${file} has format version ${version}, which needs a newer OOPredictor.`);
  }
  const parts: Part[] = [];
  let heap: Buffer | undefined;
  let objects: Buffer | undefined;
  for (let left = header.readUInt32BE(12); left > 0; left--) {
    const part = take(PART_HEADER_BYTES);
    const [partial, hasMemory] = [(part[8] & PART_FLAG.snapshot) !== 0, (part[8] & PART_FLAG.hasMemory) !== 0];
    const [counts, traces] = [take(part.readUInt32BE(9)), take(part.readUInt32BE(13))];
    if (part[8] & PART_FLAG.heap) heap = counts;
    else if (part[8] & PART_FLAG.objects) objects = counts;
    else parts.push({ partial, hasMemory, counts, traces });
  }
  if (version < 1 || offset < bytes.length) throw new Error("its header does not fit its contents");
  if (parts.length === 0) throw new RecordingError(`${file} holds no run. Record it again.`);
  return { parts, heap, objects };
}

function readParts<Result>(file: string, use: (split: ReturnType<typeof splitParts>) => Result): Result {
  const bytes = readBytes(file);
  try {
    return use(splitParts(file, bytes));
  } catch (error) {
    if (error instanceof RecordingError) throw error;
    throw new RecordingError(`${file} is damaged: ${(error as Error).message}.`);
  }
}

/** With `traces: false` every method's `traces` is empty, and their section is not even decompressed. */
export function readRecording(file: string, { traces = true }: { traces?: boolean } = {}): Recording {
  return readParts(file, ({ parts }) => mergeRecordings(parts, (part) => decodePart(part, traces)));
}

/** Still compressed. Only `record --heap` and `--objects` make one. */
export function readHeapSection(file: string): Buffer | undefined {
  return readParts(file, ({ heap }) => heap);
}

/** Both, if it was made by `record --objects`. What `use` throws is taken for damage. */
export function withHeapSections<Result>(file: string, use: (sections: Partial<HeapSections>) => Result): Result {
  return readParts(file, use);
}
