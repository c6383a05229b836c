/** The disk cache. It is disposable: whatever goes wrong with it only costs time. */
import { createHash } from "node:crypto";
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
} from "node:fs";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import envPaths from "env-paths";
import { entriesOrNone, statOf, unlessFailing } from "./files";
import { hash } from "./hash";
import { HEAP_WORKER_SCRIPT, JDK_SIGNATURES, modelFiles, WORKER_SCRIPT } from "./installation";
import { clearLeftovers, replaceFile } from "./temporary";

export const MAX_CACHE_BYTES = 1e9;
const ENDING = ".oopredict-cache";
/** A checksum of the rest, then the length of the value. */
const [CHECKSUM_BYTES, HEADER_BYTES] = [20, 24];

/** A new entry replaces the one of its `name`. It is read only by who asks with its `key`. */
export interface Slot {
  name: string;
  key: string;
}

export interface Entry<Value> {
  value: Value;
  /** They are stored as they are, and each comes back at a multiple of 8. */
  blobs: Uint8Array[];
}

const folder = (): string => process.env.OOPREDICT_CACHE_DIR ?? envPaths("oopredictor", { suffix: "" }).cache;
const fileOf = ({ name }: Slot): string => path.join(folder(), hash(name) + ENDING);
const aligned = (length: number): number => 8 * Math.ceil(length / 8);

function checksumOf({ key }: Slot, pieces: Uint8Array[]): Buffer {
  return pieces.reduce((sum, piece) => sum.update(piece), createHash("sha1").update(key)).digest();
}

/** With `isShared`, the blobs are in memory that threads share. */
export function readEntry<Value>(slot: Slot, isShared = false): Entry<Value> | undefined {
  return unlessFailing(() => {
    const bytes = isShared ? readShared(fileOf(slot)) : Buffer.from(new Uint8Array(readFileSync(fileOf(slot))).buffer);
    if (!checksumOf(slot, [bytes.subarray(CHECKSUM_BYTES)]).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined;
    let at = HEADER_BYTES + bytes.readUInt32LE(CHECKSUM_BYTES);
    const [value, lengths] = deserialize(bytes.subarray(HEADER_BYTES, at)) as [Value, number[]];
    return { value, blobs: lengths.map((length) => bytes.subarray((at = aligned(at)), (at += length))) };
  });
}

function readShared(file: string): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.from(new SharedArrayBuffer(fstatSync(descriptor).size));
    readSync(descriptor, bytes);
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

export function writeEntry(slot: Slot, value: unknown, blobs: Uint8Array[] = []): void {
  const head = serialize([value, blobs.map(({ length }) => length)]);
  const padded = [head, ...blobs].flatMap((piece) => [piece, new Uint8Array(aligned(piece.length) - piece.length)]);
  const pieces = [new Uint8Array(Uint32Array.of(head.length).buffer), ...padded.filter(({ length }) => length > 0)];
  unlessFailing(() => {
    // It holds names and conditions from the user's code.
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    replaceFile(fileOf(slot), [checksumOf(slot, pieces), ...pieces], { mode: 0o600, flush: false });
  });
}

/** Removes what killed runs left, and the oldest entries past the size limit. */
export function trimCache(): void {
  clearLeftovers(folder());
  const entries = entriesOrNone(folder())
    .flatMap(({ name }) => (name.endsWith(ENDING) ? path.join(folder(), name) : []))
    .map((file) => ({ file, stats: statOf(file) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let total = 0;
  for (const { file, stats } of entries)
    if ((total += stats?.size ?? 0) > MAX_CACHE_BYTES) unlessFailing(() => rmSync(file));
}

let knownDigest: string | undefined;

/** Of the code that makes the entries. */
export function productDigest(): string {
  return (knownDigest ??= hash(
    [WORKER_SCRIPT, HEAP_WORKER_SCRIPT, JDK_SIGNATURES, ...modelFiles()]
      .map((file) => unlessFailing(() => hash(readFileSync(file))))
      .join() + process.version,
  ));
}

/** Jars are too large to read, so their size and times stand for their content. */
export function libraryStamp(entry: string): string {
  const stamp = (file: string): string => {
    const stats = statSync(file);
    if (!stats.isDirectory()) return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const names = readdirSync(file, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".class"));
    return names.map((name) => `${name} ${stamp(path.join(file, name))}`).join();
  };
  return unlessFailing(() => stamp(entry)) ?? "";
}
