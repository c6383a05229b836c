/** Adds a heap to a recording, as one more part. */
import { FILE_HEADER_BYTES, PART_FLAG, PART_HEADER_BYTES } from "./format";

/** Returns the pieces of the new file. */
export function withHeapPart(recording: Buffer, section: Buffer): Buffer[] {
  const header = Buffer.from(recording.subarray(0, FILE_HEADER_BYTES));
  header.writeUInt32BE(header.readUInt32BE(12) + 1, 12);
  const part = Buffer.alloc(PART_HEADER_BYTES);
  part[8] = PART_FLAG.heap;
  part.writeUInt32BE(section.length, 9);
  return [header, recording.subarray(FILE_HEADER_BYTES), part, section];
}
