import { deflateSync, inflateSync } from "../../host/compression";
/** A section of a recording: a compressed stream of numbers and strings. */

const MORE = 0x80;
const LONGEST_NUMBER = 10;
/** Past this size a section is compressed quickly rather than well. */
const LARGE_BYTES = 8e6;

/** Throws on anything that a writer would not have written. */
export class SectionReader {
  private readonly bytes: Buffer;
  private readonly strings: string[] = [];
  private offset = 0;

  constructor(compressed: Buffer) {
    this.bytes = inflateSync(compressed, { chunkSize: 1 << 20 });
  }

  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= MORE) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) throw new Error("a section ends early");
      if (byte < MORE) return value + byte * scale;
      value += (byte - MORE) * scale;
    }
  }

  get isAtEnd(): boolean {
    return this.offset >= this.bytes.length;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  oneOf<Choice>(choices: readonly Choice[], index: number = this.number()): Choice {
    const choice = choices[index];
    if (choice === undefined) throw new Error("an index is out of range");
    return choice;
  }

  string(): string {
    const known = this.number();
    if (known > 0) return this.oneOf(this.strings, known - 1);
    const length = this.number();
    const text = this.bytes.toString("utf8", this.offset, this.offset + length);
    this.offset += length;
    this.strings.push(text);
    return text;
  }

  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(); left > 0; left--) items.push(readItem());
    return items;
  }
}

export class SectionWriter {
  private bytes = Buffer.alloc(1 << 16);
  private readonly strings = new Map<string, number>();
  private length = 0;

  number(value: number): void {
    this.reserve(LONGEST_NUMBER);
    let rest = value;
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) this.bytes[this.length++] = MORE + (rest % MORE);
    this.bytes[this.length++] = rest;
  }

  flag(value: boolean): void {
    this.number(value ? 1 : 0);
  }

  string(text: string): void {
    const known = this.strings.get(text);
    this.number(known ?? 0);
    if (known !== undefined) return;
    this.strings.set(text, this.strings.size + 1);
    const size = Buffer.byteLength(text);
    this.number(size);
    this.reserve(size);
    this.length += this.bytes.write(text, this.length);
  }

  list<Item>(items: readonly Item[], writeItem: (item: Item) => void): void {
    this.number(items.length);
    for (const item of items) writeItem(item);
  }

  compressed(): Buffer {
    const level = this.length > LARGE_BYTES ? 1 : undefined;
    return deflateSync(this.bytes.subarray(0, this.length), { level, chunkSize: 1 << 20 });
  }

  private reserve(size: number): void {
    if (this.length + size > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + size));
  }
}
