/**
 * A file's summary as it is stored: a record of bytes for each method, and a pool of constants that the records refer to.
 * The same bytes are shared by all threads and written to the disk cache.
 *
 * A record numbers its constants and lines by itself, so it is the same wherever its method stands in the file.
 */
import type { Region, Span } from "../protocol/report";

const HEADER_INTS = 4;
const ABSENT = -1;
/** Most integers fit a byte. Any other follows this one. */
const WIDE = -128;

/** A record's parts, which are read at different times. */
export const Part = { summary: 0, sketch: 1, graph: 2 } as const;
/** The directory has a row for each record: where each part starts, where its constants do, and its first line. */
const Row = { constants: 3, line: 4, length: 5 } as const;

export interface EncodedRecord {
  bytes: Uint8Array;
  /** Where its later parts start. */
  parts: number[];
  /** As JSON. */
  constants: string[];
}

/** JSON has no such numbers, and Java's constants do. */
function withAllNumbers(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return { $bigint: String(value) };
  return typeof value === "number" && !Number.isFinite(value) ? { $number: String(value) } : value;
}

function parse(text: string): unknown {
  if (!text.includes('{"$')) return JSON.parse(text);
  return JSON.parse(text, (_, value: { $bigint?: string; $number?: string } | null) =>
    value?.$bigint ? BigInt(value.$bigint) : value?.$number ? Number(value.$number) : value,
  );
}

/** Writes one record after another. */
export class RecordWriter {
  private bytes = new Uint8Array(4096);
  private view = new DataView(this.bytes.buffer);
  private at = 0;
  private firstLine = 0;
  private parts: number[] = [];
  private constants: string[] = [];
  /** For each value: its JSON, and its number in the last record that had it. */
  private readonly known = new Map<unknown, { text: string; id: number; record: string[] }>();

  record(firstLine: number, ...parts: (() => void)[]): EncodedRecord {
    [this.at, this.firstLine, this.parts, this.constants] = [0, firstLine, [], []];
    for (const write of parts) {
      this.parts.push(this.at);
      write();
    }
    return { bytes: this.bytes.slice(0, this.at), parts: this.parts, constants: this.constants };
  }

  private reserve(count: number): number {
    if (this.at + count > this.bytes.length) {
      const bytes = new Uint8Array(2 * this.bytes.length);
      bytes.set(this.bytes);
      [this.bytes, this.view] = [bytes, new DataView(bytes.buffer)];
    }
    return (this.at += count) - count;
  }

  readonly int = (value: number): void => {
    const fits = value > WIDE && value < -WIDE;
    const at = this.reserve(fits ? 1 : 5);
    this.bytes[at] = fits ? value : WIDE;
    if (!fits) this.view.setInt32(at + 1, value);
  };

  /** Most are 1. */
  readonly double = (value: number): void => {
    const at = this.reserve(value === 1 ? 1 : 9);
    this.bytes[at] = value === 1 ? 1 : WIDE;
    if (value !== 1) this.view.setFloat64(at + 1, value);
  };

  /** Any JSON. */
  readonly constant = (value: unknown): void => {
    if (value === undefined) return this.int(ABSENT);
    let known = this.known.get(value);
    if (!known) this.known.set(value, (known = { text: JSON.stringify(value), id: ABSENT, record: [] }));
    if (known.record !== this.constants) {
      known.id = this.constants.push(known.text) - 1;
      known.record = this.constants;
    }
    this.int(known.id);
  };

  /** The same, for one that may hold a Java constant. */
  literal(value: unknown): void {
    this.int(value === undefined ? ABSENT : this.constants.push(JSON.stringify(value, withAllNumbers)) - 1);
  }

  line(line: number): void {
    this.int(line - this.firstLine);
  }

  span({ line, column, length }: Span): void {
    this.line(line);
    this.int(column);
    this.int(length);
  }

  readonly region = ({ line, column, endLine, endColumn }: Region): void => {
    this.line(line);
    this.int(column);
    this.line(endLine);
    this.int(endColumn);
  };

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.int(items.length);
    for (const item of items) write(item);
  }
}

/** Each record comes with its first line. */
export function joinRecords(records: [EncodedRecord, number][]): Uint8Array {
  const ids = new Map<string, number>();
  const [directory, references]: number[][] = [[], []];
  let [size, room] = [0, 0];
  for (const [{ bytes, parts, constants }, line] of records) {
    directory.push(size, size + (parts[Part.sketch] ?? 0), size + (parts[Part.graph] ?? 0), references.length, line);
    size += bytes.length;
    for (const text of constants) {
      let id = ids.get(text);
      if (id === undefined) {
        ids.set(text, (id = ids.size));
        room += 3 * text.length;
      }
      references.push(id);
    }
  }
  // A last row tells where the last record ends.
  directory.push(size, size, size, references.length, 0);
  const [encoder, pool, ends] = [new TextEncoder(), new Uint8Array(room), [size]];
  for (const text of ids.keys()) {
    const end = ends.at(-1)!;
    ends.push(end + encoder.encodeInto(text, pool.subarray(end - size)).written);
  }
  const ints = [directory.length, references.length, ends.length, ends.at(-1)!].concat(directory, references, ends);
  const all = new Uint8Array(4 * ints.length + ends.at(-1)!);
  new Int32Array(all.buffer, 0, ints.length).set(ints);
  const { bytes } = columnsIn(all);
  records.forEach(([record], index) => bytes.set(record.bytes, directory[index * Row.length]));
  bytes.set(pool.subarray(0, bytes.length - size), size);
  return all;
}

interface Columns {
  directory: Int32Array;
  /** For each constant of each record, its number in the pool. */
  references: Int32Array;
  /** Where in `bytes` each constant's UTF-8 starts, and the last one ends. */
  ends: Int32Array;
  /** The records, and then the pool. */
  bytes: Uint8Array;
}

/** It must start at a multiple of 4. */
function columnsIn({ buffer, byteOffset }: Uint8Array): Columns {
  const [directoryLength, referenceCount, endCount, byteCount] = new Int32Array(buffer, byteOffset, HEADER_INTS);
  const directory = new Int32Array(buffer, byteOffset + 4 * HEADER_INTS, directoryLength);
  const references = new Int32Array(buffer, directory.byteOffset + directory.byteLength, referenceCount);
  const ends = new Int32Array(buffer, references.byteOffset + references.byteLength, endCount);
  return { directory, references, ends, bytes: new Uint8Array(buffer, ends.byteOffset + ends.byteLength, byteCount) };
}

const decoder = new TextDecoder();

/** Values by their JSON, so that all files have one object for each field, callee and name. */
export type Interned = Map<string, unknown>;

export class RecordReader {
  readonly count: number;
  private readonly columns: Columns;
  private readonly view: DataView;
  private known: unknown[] | undefined;
  protected at = 0;
  private constantsAt = 0;
  private firstLine = 0;

  constructor(
    stored: Uint8Array,
    private readonly interned: Interned,
  ) {
    this.columns = columnsIn(stored);
    const { bytes, directory } = this.columns;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.count = directory.length / Row.length - 1;
  }

  seek(record: number, part: number = Part.summary): this {
    const [{ directory }, row] = [this.columns, record * Row.length];
    this.at = directory[row + part];
    this.constantsAt = directory[row + Row.constants];
    this.firstLine = directory[row + Row.line];
    return this;
  }

  /** All that a record's meaning rests on. */
  contentOf(record: number): (Uint8Array | string)[] {
    const { directory, references, ends, bytes } = this.columns;
    const [row, next] = [record * Row.length, (record + 1) * Row.length];
    const own = references.subarray(directory[row + Row.constants], directory[next + Row.constants]);
    // In one piece, since a hash is slow to take many small ones.
    const constants = new Uint8Array(own.reduce((size, id) => size + ends[id + 1] - ends[id], 0));
    let to = 0;
    for (const id of own) for (let from = ends[id]; from < ends[id + 1];) constants[to++] = bytes[from++];
    return [` ${record} ${directory[row + Row.line]} `, bytes.subarray(directory[row], directory[next]), constants];
  }

  /** Whether `contentOf` is the same in both. It copies nothing, since an edit asks this of each method in its file. */
  isSame({ columns: other }: RecordReader, record: number): boolean {
    const { directory, references, ends, bytes } = this.columns;
    const [row, next] = [record * Row.length, (record + 1) * Row.length];
    const hasSameBytes = (from: number, to: number, otherFrom: number, otherTo: number): boolean => {
      if (to - from !== otherTo - otherFrom) return false;
      for (let at = from; at < to; at++) if (bytes[at] !== other.bytes[at - from + otherFrom]) return false;
      return true;
    };
    if (directory[row + Row.line] !== other.directory[row + Row.line]) return false;
    if (!hasSameBytes(directory[row], directory[next], other.directory[row], other.directory[next])) return false;
    const shift = other.directory[row + Row.constants] - directory[row + Row.constants];
    for (let at = directory[row + Row.constants]; at < directory[next + Row.constants]; at++) {
      const [id, otherId] = [references[at], other.references[at + shift]];
      if (!hasSameBytes(ends[id], ends[id + 1], other.ends[otherId], other.ends[otherId + 1])) return false;
    }
    return true;
  }

  readonly int = (): number => {
    const value = this.view.getInt8(this.at++);
    return value === WIDE ? this.view.getInt32((this.at += 4) - 4) : value;
  };

  readonly double = (): number =>
    this.view.getInt8(this.at++) === WIDE ? this.view.getFloat64((this.at += 8) - 8) : 1;

  line(): number {
    return this.firstLine + this.int();
  }

  span(): Span {
    return { line: this.line(), column: this.int(), length: this.int() };
  }

  readonly region = (): Region => {
    return { line: this.line(), column: this.int(), endLine: this.line(), endColumn: this.int() };
  };

  private bytesOf(id: number): Uint8Array {
    const { bytes, ends } = this.columns;
    return bytes.subarray(ends[id], ends[id + 1]);
  }

  /** A new object at each call. */
  constant<Value>(number = this.int()): Value {
    if (number === ABSENT) return undefined as Value;
    return parse(decoder.decode(this.bytesOf(this.columns.references[this.constantsAt + number]))) as Value;
  }

  /** A constant that is likely to come again, in this file or another. */
  readonly shared = <Value>(number = this.int()): Value => {
    if (number === ABSENT) return undefined as Value;
    const id = this.columns.references[this.constantsAt + number];
    const known = (this.known ??= new Array<unknown>(this.columns.ends.length));
    if (known[id] === undefined) {
      const text = decoder.decode(this.bytesOf(id));
      known[id] = this.interned.get(text);
      if (known[id] === undefined) this.interned.set(text, (known[id] = parse(text)));
    }
    return known[id] as Value;
  };

  /** An array that grows by `push` would keep room for 16 more. */
  list<Item>(read: () => Item, length = this.int()): Item[] {
    const items = new Array<Item>(length);
    for (let at = 0; at < length; at++) items[at] = read();
    return items;
  }
}
