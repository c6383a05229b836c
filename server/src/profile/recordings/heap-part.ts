/** Adds a heap to a recording, and a window of accesses to its objects, as further parts. */
import { FILE_HEADER_BYTES, PART_FLAG, PART_HEADER_BYTES } from "./format";

/** Each is compressed. */
export interface HeapSections {
  heap: Buffer;
  objects?: Buffer;
}

function partOf(flag: number, section: Buffer): Buffer[] {
  const part = Buffer.alloc(PART_HEADER_BYTES);
  part[8] = flag;
  part.writeUInt32BE(section.length, 9);
  return [part, section];
}

/** Returns the pieces of the new file. */
export function withHeapParts(recording: Buffer, { heap, objects }: HeapSections): Buffer[] {
  const header = Buffer.from(recording.subarray(0, FILE_HEADER_BYTES));
  header.writeUInt32BE(header.readUInt32BE(12) + (objects ? 2 : 1), 12);
  const parts = [...partOf(PART_FLAG.heap, heap), ...(objects ? partOf(PART_FLAG.objects, objects) : [])];
  return [header, recording.subarray(FILE_HEADER_BYTES), ...parts];
}
