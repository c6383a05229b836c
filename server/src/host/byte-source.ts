/** Reads a file of any size from start to end, and unpacks it if it is gzipped. */
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

export interface ByteSource {
  /** At most. */
  length: number;
  /** Returns how many bytes it has put at the start of `target`: 0 at the end. */
  read: (target: Uint8Array) => Promise<number>;
  /** Moves on without reading, if it can. Returns how far. */
  skip: (length: number) => number;
  /** From 0 to 1. */
  progress: () => number;
  close: () => Promise<void>;
}

const CHUNK = 1 << 20;

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** zlib's errors have a `code` that starts with `Z_`. */
export async function openBytes(file: string): Promise<ByteSource> {
  const handle = await open(file);
  const { size } = await handle.stat();
  const { buffer: start } = await handle.read(Buffer.alloc(2), 0, 2, 0);
  if (!isGzip(start)) {
    let position = 0;
    return {
      length: size,
      async read(target) {
        const { bytesRead } = await handle.read(target, 0, target.length, position);
        position += bytesRead;
        return bytesRead;
      },
      skip(length) {
        const skipped = Math.min(length, size - position);
        position += skipped;
        return skipped;
      },
      progress: () => position / size,
      close: () => handle.close(),
    };
  }
  const packed = handle.createReadStream({ start: 0, highWaterMark: CHUNK });
  // An error reaches the reader through the iterator.
  const unpacked = pipeline(packed, createGunzip({ chunkSize: CHUNK }), () => {});
  const chunks = unpacked[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  let rest: Uint8Array = new Uint8Array();
  return {
    length: Infinity,
    async read(target) {
      if (rest.length === 0) rest = (await chunks.next()).value ?? rest;
      const length = Math.min(target.length, rest.length);
      target.set(rest.subarray(0, length));
      rest = rest.subarray(length);
      return length;
    },
    skip: () => 0,
    progress: () => packed.bytesRead / size,
    async close() {
      unpacked.destroy();
      await handle.close();
    },
  };
}
