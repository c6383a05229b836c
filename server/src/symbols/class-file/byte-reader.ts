/** The one error that bad bytes cause. */
export class ClassFileError extends Error {
  override readonly name = "ClassFileError";
}

/** Big-endian reads that never pass the end. */
export class ByteReader {
  private offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  u1(): number {
    return this.bytes[this.advance(1)];
  }

  u2(): number {
    const at = this.advance(2);
    return (this.bytes[at] << 8) | this.bytes[at + 1];
  }

  u4(): number {
    return this.u2() * 0x10000 + this.u2();
  }

  take(length: number): Uint8Array {
    const at = this.advance(length);
    return this.bytes.subarray(at, at + length);
  }

  /** A two-byte count, then that many items. */
  table<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let left = this.u2(); left > 0; left--) items.push(readItem());
    return items;
  }

  private advance(length: number): number {
    const at = this.offset;
    if (length > this.bytes.length - at) throw new ClassFileError("The class file is cut short.");
    this.offset += length;
    return at;
  }
}
