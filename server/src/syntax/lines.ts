import type { Position, Region, Span } from "../protocol/report";
import type { Range } from "./ast";

const TAB_WIDTH = 4;

/** Turns offsets into lines and columns. A line ends at LF, CRLF or a lone CR, as in Java and LSP. */
export class Lines {
  private cachedStarts: number[] | undefined;

  constructor(readonly text: string) {}

  private get starts(): number[] {
    if (!this.cachedStarts) {
      this.cachedStarts = [0];
      for (const ending = /\r\n?|\n/g; ending.test(this.text);) this.cachedStarts.push(ending.lastIndex);
    }
    return this.cachedStarts;
  }

  line(offset: number): number {
    const { starts } = this;
    let low = 0;
    for (let high = starts.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  position(offset: number): Position {
    const line = this.line(offset);
    return { line, column: offset - this.starts[line - 1] + 1 };
  }

  offset({ line, column }: Position): number {
    return this.starts[line - 1] + column - 1;
  }

  /** The part of a range that is on its first line. */
  span({ start, end }: Range): Span {
    const { line, column } = this.position(start);
    const wraps = line < this.starts.length && end >= this.starts[line];
    return { line, column, length: wraps ? this.text.slice(start, this.starts[line]).trimEnd().length : end - start };
  }

  region({ start, end }: Range): Region {
    const { line, column } = this.position(start);
    const last = this.position(end);
    return { line, column, endLine: last.line, endColumn: last.column };
  }

  /** The width of the white space that starts the line of an offset. */
  indent(offset: number): number {
    let width = 0;
    for (let at = this.starts[this.line(offset) - 1]; ; at++) {
      if (this.text[at] === " ") width++;
      else if (this.text[at] === "\t") width += TAB_WIDTH - (width % TAB_WIDTH);
      else return width;
    }
  }
}
