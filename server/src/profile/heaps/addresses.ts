/** Numbers a dump's objects in the order of their addresses. It takes a bit for each 8 bytes of the pages in use. */
import { DumpDamaged } from "./window";

/** A page is 64 KB of addresses. */
const PAGE_BITS = 16;
const WORDS_PER_PAGE = 2 ** PAGE_BITS / 8 / 32;
/** Each is 4 GB of addresses. */
const MAX_REGIONS = 1024;

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** An address comes as its two halves, each a signed 32-bit integer. */
export class Addresses {
  /** The greatest power of two that divides them all. */
  alignment = 256;
  /** By an address's high half: for each page, where its words start, or 0. */
  private readonly regions = new Map<number, Uint32Array>();
  private lastHigh = 0;
  private lastRegion: Uint32Array | undefined;
  private words = new Int32Array(1 << 16);
  private used = WORDS_PER_PAGE;
  /** For each word, how many objects come before it. */
  private ranks = new Uint32Array();

  add(high: number, low: number): void {
    while ((low & (this.alignment - 1)) !== 0) this.alignment >>= 1;
    const pages = (high === this.lastHigh && this.lastRegion) || this.regionOf(high) || this.addRegion(high);
    const page = (pages[low >>> PAGE_BITS] ||= this.addPage());
    this.words[page + ((low & 0xffff) >>> 8)] |= 1 << ((low >>> 3) & 31);
  }

  /** Call it after the last `add`. Returns how many there are. */
  finish(): number {
    if (this.alignment < 8) throw new DumpDamaged("its objects' ids are not addresses, as HotSpot's are");
    const { words } = this;
    const ranks = (this.ranks = new Uint32Array(this.used));
    let count = 0;
    for (const high of [...this.regions.keys()].sort((a, b) => a - b)) {
      for (const page of this.regions.get(high)!) {
        for (let word = page; page > 0 && word < page + WORDS_PER_PAGE; word++) {
          ranks[word] = count;
          count += bitCount(words[word]);
        }
      }
    }
    return count;
  }

  /** From 1, or 0 if no object is there. */
  indexOf(high: number, low: number): number {
    const pages = (high === this.lastHigh && this.lastRegion) || this.regionOf(high);
    if (!pages) return 0;
    const at = pages[low >>> PAGE_BITS] + ((low & 0xffff) >>> 8);
    // The bits of the objects up to this one, with its own as the sign.
    const upTo = this.words[at] << (31 - ((low >>> 3) & 31));
    return upTo < 0 ? this.ranks[at] + bitCount(upTo) : 0;
  }

  /** By object. */
  all(count: number): Float64Array {
    const all = new Float64Array(count + 1);
    for (const [high, pages] of this.regions) {
      pages.forEach((page, number) => {
        for (let word = 0; page > 0 && word < WORDS_PER_PAGE; word++) {
          const start = high * 2 ** 32 + number * 2 ** PAGE_BITS + word * 256;
          let object = this.ranks[page + word];
          for (let bits = this.words[page + word]; bits !== 0; bits &= bits - 1)
            all[++object] = start + 8 * (31 - Math.clz32(bits & -bits));
        }
      });
    }
    return all;
  }

  objectAt(address: number): number {
    return this.indexOf(Math.floor(address / 2 ** 32), address | 0);
  }

  private regionOf(high: number): Uint32Array | undefined {
    this.lastHigh = high;
    return (this.lastRegion = this.regions.get(high));
  }

  private addRegion(high: number): Uint32Array {
    if (this.regions.size === MAX_REGIONS) throw new DumpDamaged("its objects' addresses span more than 4 TB");
    this.regions.set(high, new Uint32Array(2 ** (32 - PAGE_BITS)));
    return this.regionOf(high)!;
  }

  private addPage(): number {
    if (this.used === this.words.length) {
      const grown = new Int32Array(4 * this.used);
      grown.set(this.words);
      this.words = grown;
    }
    return (this.used += WORDS_PER_PAGE) - WORDS_PER_PAGE;
  }
}
