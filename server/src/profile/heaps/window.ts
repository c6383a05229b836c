/** A part of a dump in memory, which moves on through it. */
import type { ByteSource } from "../../host/byte-source";

/** The dump ends before its last record does. */
export class DumpCut extends Error {}
/** Its message finishes the sentence "… is damaged: …". */
export class DumpDamaged extends Error {}

/** Any record but an array fits: a class has at most 65,535 fields. */
export const MAX_RECORD = 4 << 20;

export class Window {
  readonly bytes: Buffer;
  readonly view: DataView;
  /** What is unread of `bytes`. */
  at = 0;
  end = 0;
  /** Where in the dump `bytes` starts. */
  private start = 0;

  constructor(
    private readonly source: ByteSource,
    private readonly onProgress?: (share: number) => void,
  ) {
    this.bytes = Buffer.alloc(Math.min(2 * MAX_RECORD, source.length));
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  get position(): number {
    return this.start + this.at;
  }

  /** Reads on until `length` bytes are unread, if there are so many. */
  async has(length: number): Promise<boolean> {
    if (this.end - this.at >= length) return true;
    this.bytes.copyWithin(0, this.at, this.end);
    [this.start, this.at, this.end] = [this.position, 0, this.end - this.at];
    while (this.end < length) {
      const read = await this.source.read(this.bytes.subarray(this.end));
      if (read === 0) return false;
      this.end += read;
    }
    this.onProgress?.(this.source.progress());
    return true;
  }

  async need(length: number): Promise<void> {
    if (!(await this.has(length))) throw new DumpCut();
  }

  async skip(length: number): Promise<void> {
    for (let left = length; left > 0;) {
      if (this.at === this.end) {
        const skipped = this.source.skip(left);
        this.start += skipped;
        if ((left -= skipped) === 0) return;
        await this.need(1);
      }
      const step = Math.min(left, this.end - this.at);
      this.at += step;
      left -= step;
    }
  }
}
