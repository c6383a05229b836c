/** Reads the temporary file in which the agent's `WindowFile` hands a window over. Its objects are in a heap dump. */
import { SectionReader } from "../recordings/section";

const KINDS = ["field", "static", "element", "length", "offset", "new", "call", "work"] as const;
export const WORDS_PER_ACCESS = 3;
export const THREAD_BITS = 12;
export const SITE_BITS = 24;

export interface LoggedSite {
  kind: (typeof KINDS)[number];
  /** Of work, its depth. */
  line: number;
  count: number;
  isPut: boolean;
  givesReference: boolean;
  /** The sites of the loads that its index, or the value that it stores, is computed from. */
  inputs: number[];
  class: string;
  method: string;
  /** The class and field that the instruction names. */
  owner: string;
  field: string;
}

export interface Log {
  isLate: boolean;
  endsRun: boolean;
  isShrunk: boolean;
  collections: number;
  /** Both are by id, and 0 is none. */
  callers: Map<number, { site: number; outer: number }>;
  sites: Map<number, LoggedSite>;
  /** For each access: the instructions before it above its site, its index or offset, and its callers' id above its thread's number. */
  words: Int32Array;
}

export function decodeLog(file: Buffer): Log {
  const end = 4 + file.readUInt32BE(0);
  const input = new SectionReader(file.subarray(4, end));
  const [isLate, endsRun, isShrunk, collections] = [input.flag(), input.flag(), input.flag(), input.number()];
  const callers = new Map(input.list(() => [input.number(), { site: input.number(), outer: input.number() }] as const));
  const sites = new Map(
    input.list((): [number, LoggedSite] => [
      input.number(),
      {
        ...{ kind: input.oneOf(KINDS), line: input.number(), count: input.number(), isPut: input.flag() },
        ...{ givesReference: input.flag(), inputs: input.list(() => input.number()) },
        ...{ class: input.string(), method: input.string(), owner: input.string(), field: input.string() },
      },
    ]),
  );
  const words = new Int32Array(new Uint8Array(file.subarray(end)).buffer);
  return { isLate, endsRun, isShrunk, collections, callers, sites, words };
}
