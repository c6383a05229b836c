/** The constants of docs/contributing/recording-format.md. */
import type { RecordedField, Trace } from "../recording";

/** The file is missing, truncated, damaged, foreign or newer. The message names it and says which. */
export class RecordingError extends Error {}

export const MAGIC: Buffer = Buffer.from("OOPREC\r\n", "ascii");
export const VERSION = 2;
export const FILE_HEADER_BYTES = 16;
export const PART_HEADER_BYTES = 17;
export const TRACES_PER_METHOD = 100;

export const PART_FLAG = { snapshot: 1, hasMemory: 2, heap: 4, objects: 8 } as const;
export const FIELD_KINDS: readonly RecordedField["kind"][] = [undefined, "static", "element"];
export const EVENT = { get: 0, put: 1, call: 2, virtualCall: 3, jump: 4, jumpOnConstant: 5, switch: 6 } as const;
export const ENDS: readonly Trace["end"][] = ["return", "throw", "cut"];
