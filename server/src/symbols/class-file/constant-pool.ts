import { MUtf8Decoder } from "mutf-8";
import type { ConstantValue } from "../declarations";
import { ByteReader, ClassFileError } from "./byte-reader";

/** JVMS table 4.4-B. */
const Tag = { utf8: 1, integer: 3, float: 4, long: 5, double: 6, class: 7, string: 8, module: 19, package: 20 };
const TAGS_BY_SIZE: [size: number, tags: number[]][] = [
  [2, [7, 8, 16, 19, 20]],
  [3, [15]],
  [4, [3, 4, 9, 10, 11, 12, 17, 18]],
  [8, [5, 6]],
];
const SIZE_OF_TAG = new Map(TAGS_BY_SIZE.flatMap(([size, tags]) => tags.map((tag) => [tag, size])));

const decoder = new MUtf8Decoder("mutf-8", { ignoreBOM: true });

interface Entry {
  tag: number;
  bytes: Uint8Array;
  text?: string;
}

/** JVMS 4.4. Most entries serve method bodies, so each is decoded only when it is asked for. */
export class ConstantPool {
  private readonly entries: (Entry | undefined)[] = [undefined];

  constructor(reader: ByteReader) {
    const count = reader.u2();
    while (this.entries.length < count) {
      const tag = reader.u1();
      const size = tag === Tag.utf8 ? reader.u2() : SIZE_OF_TAG.get(tag);
      if (size === undefined) throw new ClassFileError(`Constant ${this.entries.length} has the unknown tag ${tag}.`);
      this.entries.push({ tag, bytes: reader.take(size) });
      if (tag === Tag.long || tag === Tag.double) this.entries.push(undefined);
    }
  }

  text(index: number): string {
    const entry = this.entry(index, Tag.utf8);
    return (entry.text ??= decoder.decode(entry.bytes));
  }

  /** A binary name, with dots. */
  className(index: number): string {
    return this.textOf(index, Tag.class).replaceAll("/", ".");
  }

  packageName(index: number): string {
    return this.textOf(index, Tag.package).replaceAll("/", ".");
  }

  moduleName(index: number): string {
    return this.textOf(index, Tag.module);
  }

  /** The value of a field with this descriptor (JVMS 4.7.2). */
  constant(index: number, descriptor: string): ConstantValue {
    switch (descriptor) {
      case "Z":
        return this.view(index, Tag.integer).getInt32(0) !== 0;
      case "B":
      case "C":
      case "S":
      case "I":
        return this.view(index, Tag.integer).getInt32(0);
      case "J":
        return this.view(index, Tag.long).getBigInt64(0);
      case "F":
        return this.view(index, Tag.float).getFloat32(0);
      case "D":
        return this.view(index, Tag.double).getFloat64(0);
      default:
        return this.textOf(index, Tag.string);
    }
  }

  private textOf(index: number, tag: number): string {
    return this.text(new ByteReader(this.entry(index, tag).bytes).u2());
  }

  private view(index: number, tag: number): DataView {
    const { bytes } = this.entry(index, tag);
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  private entry(index: number, tag: number): Entry {
    const entry = this.entries[index];
    if (entry?.tag !== tag) throw new ClassFileError(`Constant ${index} is missing or of the wrong kind.`);
    return entry;
  }
}
