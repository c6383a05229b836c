/**
 * Synchronous random access to a zip file. yauzl calls back as soon as its reader does, and this reader does at once.
 * No file stays open between calls.
 */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { type Entry, fromRandomAccessReader, RandomAccessReader, type ZipFile } from "yauzl";

/** The largest class files in real jars are a few megabytes. */
export const MAX_ENTRY_BYTES = 32 * 1024 * 1024;
const READ_AHEAD_BYTES = 64 * 1024;
const Method = { stored: 0, deflated: 8 };

type Callback<T> = (error: Error | null, result?: T) => void;

/** Where an entry is: all that needs to be kept of it. */
export type ZipEntry = Pick<Entry, "relativeOffsetOfLocalHeader" | "compressedSize" | "compressionMethod">;

export function forEachZipEntry(file: string, visit: (name: string, entry: ZipEntry) => void): void {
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
      visit(fileNameRaw.toString("utf8"), { relativeOffsetOfLocalHeader, compressedSize, compressionMethod });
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

function withZip<T>(file: string, use: (zip: ZipFile, reader: BlockingReader) => T): T {
  const descriptor = openSync(file, "r");
  try {
    const reader = new BlockingReader(descriptor);
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
    const zip = resultOf<ZipFile>((done) => fromRandomAccessReader(reader, fstatSync(descriptor).size, options, done));
    return use(zip, reader);
  } finally {
    closeSync(descriptor);
  }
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

  /** Returns where `position` is in the window. */
  private moveWindow(position: number, length: number): number {
    if (position < this.windowStart || position + length > this.windowStart + this.window.length) {
      const buffer = Buffer.allocUnsafe(Math.max(length, READ_AHEAD_BYTES));
      this.window = buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, position));
      this.windowStart = position;
      if (this.window.length < length) throw new Error("The file is cut short.");
    }
    return position - this.windowStart;
  }
}
