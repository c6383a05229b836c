/**
 * A file's summary as it is stored: a column of integers, one of doubles, and a pool of constants that the integers refer
 * to. The same bytes are shared by all threads and written to the disk cache.
 */
const HEADER_INTS = 4;
const ABSENT = -1;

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

export class ColumnWriter {
  private readonly ints: number[] = [];
  private readonly doubles: number[] = [];
  private readonly texts: string[] = [];
  private readonly ids = new Map<unknown, number>();

  readonly int = (value: number): void => void this.ints.push(value);
  readonly double = (value: number): void => void this.doubles.push(value);

  /** Any JSON. A string, or an object that comes again, is stored once. */
  readonly constant = (value: unknown): void => {
    let id = value === undefined ? ABSENT : this.ids.get(value);
    if (id === undefined) this.ids.set(value, (id = this.texts.push(JSON.stringify(value)) - 1));
    this.ints.push(id);
  };

  /** The same, for one that may hold a Java constant. */
  literal(value: unknown): void {
    this.ints.push(value === undefined ? ABSENT : this.texts.push(JSON.stringify(value, withAllNumbers)) - 1);
  }

  text(text: string): void {
    this.ints.push(this.texts.push(text) - 1);
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.ints.push(items.length);
    for (const item of items) write(item);
  }

  finish(): Uint8Array {
    const { ints, doubles, texts } = this;
    const encoder = new TextEncoder();
    const pool = new Uint8Array(texts.reduce((room, { length }) => room + 3 * length, 0));
    const ends = [0];
    for (const text of texts) ends.push(ends.at(-1)! + encoder.encodeInto(text, pool.subarray(ends.at(-1))).written);
    const header = [doubles.length, ints.length, ends.length, ends.at(-1)!];
    const bytes = new Uint8Array(
      new SharedArrayBuffer(4 * (HEADER_INTS + 2 * header[0] + header[1] + header[2]) + header[3]),
    );
    new Int32Array(bytes.buffer, 0, HEADER_INTS).set(header);
    const columns = columnsIn(bytes);
    columns.doubles.set(doubles);
    columns.ints.set(ints);
    columns.ends.set(ends);
    columns.pool.set(pool.subarray(0, header[3]));
    return bytes;
  }
}

interface Columns {
  doubles: Float64Array;
  ints: Int32Array;
  /** Where in `pool` each constant's UTF-8 starts, and the last one ends. */
  ends: Int32Array;
  pool: Uint8Array;
}

/** `bytes` must start at a multiple of 8. */
function columnsIn({ buffer, byteOffset }: Uint8Array): Columns {
  const [doubleCount, intCount, endCount, poolLength] = new Int32Array(buffer, byteOffset, HEADER_INTS);
  const doubles = new Float64Array(buffer, byteOffset + 4 * HEADER_INTS, doubleCount);
  const ints = new Int32Array(buffer, doubles.byteOffset + doubles.byteLength, intCount);
  const ends = new Int32Array(buffer, ints.byteOffset + ints.byteLength, endCount);
  return { doubles, ints, ends, pool: new Uint8Array(buffer, ends.byteOffset + ends.byteLength, poolLength) };
}

const decoder = new TextDecoder();

/** Values by their JSON, so that all files have one object for each field, callee and name. */
export type Interned = Map<string, unknown>;

export class ColumnReader {
  private readonly columns: Columns;
  private readonly constants = new Map<number, unknown>();

  constructor(
    bytes: Uint8Array,
    private readonly interned: Interned,
    private intAt = 0,
    private doubleAt = 0,
  ) {
    this.columns = columnsIn(bytes);
  }

  /** Where the next values stand. */
  get position(): [intAt: number, doubleAt: number] {
    return [this.intAt, this.doubleAt];
  }

  readonly int = (): number => this.columns.ints[this.intAt++];
  readonly double = (): number => this.columns.doubles[this.doubleAt++];

  text(id = this.int()): string {
    const { pool, ends } = this.columns;
    return decoder.decode(pool.subarray(ends[id], ends[id + 1]));
  }

  constant<Value>(id = this.int()): Value {
    return (id === ABSENT ? undefined : parse(this.text(id))) as Value;
  }

  /** A constant that is likely to come again, in this file or another. */
  readonly shared = <Value>(): Value => {
    const id = this.int();
    let value = this.constants.get(id);
    if (value === undefined && id !== ABSENT) {
      const text = this.text(id);
      value = this.interned.get(text);
      if (value === undefined) this.interned.set(text, (value = parse(text)));
      this.constants.set(id, value);
    }
    return value as Value;
  };

  /** An array that grows by `push` would keep room for 16 more. */
  list<Item>(read: () => Item, length = this.int()): Item[] {
    const items = new Array<Item>(length);
    for (let at = 0; at < length; at++) items[at] = read();
    return items;
  }
}
