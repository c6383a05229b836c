/**
 * Synchronous random access to a zip file. yauzl calls back as soon as its reader does, and this reader does at once.
 * No file stays open between calls.
 */
import { type Entry, fromRandomAccessReader, RandomAccessReader, type ZipFile } from "yauzl";
import { inflateRawSync } from "../../host/compression";
import { closeSync, fstatSync, openSync, readSync } from "../../host/files";

/** The largest class files in real jars are a few megabytes. */
export const MAX_ENTRY_BYTES = 32 * 1024 * 1024;
const READ_AHEAD_BYTES = 64 * 1024;
const END = { signature: "PK\x05\x06", bytes: 22 };
/** With the locator that follows it. */
const END_64 = { signature: "PK\x06\x06", bytes: 56 + 20 };
/** With the longest comment. */
const MAX_END_BYTES = END_64.bytes + END.bytes + 0xffff;
const Method = { stored: 0, deflated: 8 };

type Callback<T> = (error: Error | null, result?: T) => void;

/** Where an entry is: all that needs to be kept of it. */
export type ZipEntry = Pick<Entry, "relativeOffsetOfLocalHeader" | "compressedSize" | "compressionMethod">;

/** It stops when `visit` returns "stop". */
export function forEachZipEntry(file: string, visit: (name: string, entry: ZipEntry) => "stop" | void): void {
  withZip(file, (zip) => {
    let answer: Callback<Entry>;
    zip.on("entry", (entry: Entry) => answer(null, entry));
    zip.on("error", (error: Error) => answer(error));
    for (let left = zip.entryCount; left > 0; left--) {
      const { fileNameRaw, relativeOffsetOfLocalHeader, compressedSize, compressionMethod } = resultOf<Entry>(
        (done) => {
          answer = done;
          zip.readEntry();
        },
      );
      // The names in a jar are UTF-8, whatever its flags say.
      const name = fileNameRaw.toString("utf8");
      if (visit(name, { relativeOffsetOfLocalHeader, compressedSize, compressionMethod }) === "stop") return;
    }
  });
}

export function readZipEntry(file: string, entry: ZipEntry): Uint8Array {
  if (entry.compressedSize > MAX_ENTRY_BYTES) throw new Error(`It is larger than ${MAX_ENTRY_BYTES} bytes.`);
  const data = withZip(file, (zip, reader) => {
    const { fileDataStart } = resultOf<{ fileDataStart: number }>((done) =>
      zip.readLocalFileHeader(entry as Entry, { minimal: true }, done),
    );
    return reader.bytesAt(fileDataStart, entry.compressedSize);
  });
  if (entry.compressionMethod === Method.stored) return data;
  if (entry.compressionMethod === Method.deflated) return inflateRawSync(data, { maxOutputLength: MAX_ENTRY_BYTES });
  throw new Error(`Jars don't use compression method ${entry.compressionMethod}.`);
}

/** Nothing if there is no such entry. */
export function readZipText(file: string, name: string): string | undefined {
  let found: ZipEntry | undefined;
  forEachZipEntry(file, (other, entry) => {
    if (other === name) found = entry;
    return found && "stop";
  });
  return found && new TextDecoder().decode(readZipEntry(file, found));
}

function withZip<T>(file: string, use: (zip: ZipFile, reader: BlockingReader) => T): T {
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const reader = new BlockingReader(descriptor);
    reader.origin = prefixLength(reader, size);
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
    const zip = resultOf<ZipFile>((done) => fromRandomAccessReader(reader, size - reader.origin, options, done));
    return use(zip, reader);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * The length of what stands in front of the zip, such as a launch script, and is not counted in its offsets.
 * The directory ends where the end record starts, so this is how far it is from where that record says.
 */
function prefixLength(reader: BlockingReader, size: number): number {
  const tailStart = Math.max(0, size - MAX_END_BYTES);
  const tail = reader.bytesAt(tailStart, size - tailStart);
  const end = tail.lastIndexOf(END.signature, -END.bytes);
  if (end < 0) return 0;
  const end64 = tail.lastIndexOf(END_64.signature, end);
  const isZip64 = end64 >= 0 && end64 + END_64.bytes === end;
  const claimed = isZip64
    ? Number(tail.readBigUInt64LE(end64 + 40) + tail.readBigUInt64LE(end64 + 48))
    : tail.readUInt32LE(end + 12) + tail.readUInt32LE(end + 16);
  return Math.max(0, tailStart + (isZip64 ? end64 : end) - claimed);
}

/** yauzl puts off only a read of no bytes, which a sound jar never needs. That late answer goes unheard. */
function resultOf<T>(call: (done: Callback<T>) => void): T {
  const outcome: { error?: Error | null; result?: T } = {};
  call((error, result) => {
    outcome.error = error;
    outcome.result = result;
  });
  if (outcome.result === undefined) throw outcome.error ?? new Error("It is empty or damaged.");
  return outcome.result;
}

/** yauzl reads twice for each entry of the directory, so this reads ahead. */
class BlockingReader extends RandomAccessReader {
  /** Where in the file positions count from. */
  origin = 0;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;

  constructor(private readonly descriptor: number) {
    super();
  }

  bytesAt(position: number, length: number): Buffer {
    const start = this.moveWindow(position, length);
    return this.window.subarray(start, start + length);
  }

  override read(into: Buffer, offset: number, length: number, position: number, done: (error: null) => void): void {
    const start = this.moveWindow(position, length);
    this.window.copy(into, offset, start, start + length);
    done(null);
  }

  /** Returns where `offset` is in the window. */
  private moveWindow(offset: number, length: number): number {
    const position = this.origin + offset;
    if (position < this.windowStart || position + length > this.windowStart + this.window.length) {
      const buffer = Buffer.allocUnsafe(Math.max(length, READ_AHEAD_BYTES));
      this.window = buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, position));
      this.windowStart = position;
      if (this.window.length < length) throw new Error("The file is cut short.");
    }
    return position - this.windowStart;
  }
}
