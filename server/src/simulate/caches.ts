/** The model of the memory system. docs/simulate.md states it. */
import type { Machine } from "../protocol/simulation";

/** What an access does. An allocation is a store that the JVM prefetches for. */
export const [LOAD, STORE, ALLOCATION] = [0, 1, 2];

/** Where an access found its line, in the low bits of its outcome. */
export const [HIT, STREAMED, SHARED_HIT, MISS, TRANSFER] = [0, 1, 2, 3, 4];
export const SOURCE_BITS = 7;
export const TLB_MISS = 8;
/** Streamed or not. */
export const FROM_MEMORY = 16;
export const OUTCOMES = 32;

/** In place of a line: an access that a change of layout has made needless. It counts as a hit. */
export const NO_LINE = -1;
/** A tag holds a line and one bit more. */
export const LINE_MASK = 2 ** 30 - 1;

const [PRIVATE_WAYS, SHARED_WAYS, TLB_WAYS] = [8, 16, 8];
/** A miss within this many lines of one of the core's last misses is streamed. */
export const STREAM_REACH = 3;
const STREAM_HISTORY = 32;
/** A core's last misses are found by their lines' low bits. */
const RECENT_SIZE = 2 ** 10;
/** More threads share cores. */
const MAX_CORES = 32;
const FILTER_SIZE = 2 ** 21;
const [EMPTY, MODIFIED] = [-2, 1];

export interface Trace {
  /** These three are by access. */
  lines: Int32Array;
  operations: Uint8Array;
  thread: Uint16Array;
  threads: number;
}

/** Several caches of one size. Each set has its tags in order, the most recently used first. */
class Caches {
  readonly tags: Int32Array;
  private readonly sets: number;
  /** Where it is a power of two: a division costs as much as the rest of a hit. */
  private readonly mask: number;

  constructor(
    copies: number,
    entries: number,
    private readonly ways: number,
  ) {
    this.sets = Math.max(1, Math.floor(entries / ways));
    this.mask = (this.sets & (this.sets - 1)) === 0 ? this.sets - 1 : -1;
    this.tags = new Int32Array(copies * this.sets * ways).fill(EMPTY);
  }

  setOf(copy: number, line: number): number {
    return (copy * this.sets + (this.mask < 0 ? line % this.sets : line & this.mask)) * this.ways;
  }

  /** Puts the line first in its set, and tells whether it was there. */
  touch(set: number, line: number): boolean {
    const { tags } = this;
    let moving = tags[set];
    if (moving >> 1 === line) return true;
    for (let at = set + 1, end = set + this.ways; at < end; at++) {
      const tag = tags[at];
      tags[at] = moving;
      if (tag >> 1 === line) return ((tags[set] = tag), true);
      moving = tag;
    }
    tags[set] = line << 1;
    return false;
  }

  /** Its place among the tags, or -1. */
  find(set: number, line: number): number {
    for (let at = set; at < set + this.ways; at++) if (this.tags[at] >> 1 === line) return at;
    return -1;
  }

  drop(set: number, line: number): boolean {
    const found = this.find(set, line);
    if (found < 0) return false;
    for (let at = found; at < set + this.ways - 1; at++) this.tags[at] = this.tags[at + 1];
    this.tags[set + this.ways - 1] = EMPTY;
    return true;
  }
}

export function nodeOf(thread: number, nodes: number): number {
  return (thread % MAX_CORES) % nodes;
}

/** Returns each access's outcome. The caches start empty. */
export function replay({ lines, operations, thread, threads }: Trace, machine: Machine, nodes = 1): Uint8Array {
  const cores = Math.min(threads, MAX_CORES);
  const own = new Caches(cores, machine.privateCache / machine.line, PRIVATE_WAYS);
  const shared = new Caches(nodes, machine.sharedCache / machine.line, SHARED_WAYS);
  const tlbs = new Caches(cores, machine.tlbEntries, TLB_WAYS);
  const pageShift = Math.log2(machine.page / machine.line) | 0;
  /** Pairs of a line and the number of its miss. */
  const recent = new Int32Array(2 * cores * RECENT_SIZE).fill(-2 * STREAM_HISTORY);
  const missCounts = new Int32Array(cores);
  /** By a line's low bits: the cores that may hold it. It only spares looking into all of them. */
  const holders = new Int32Array(cores > 1 ? FILTER_SIZE : 0);

  /** A store takes the line out of all other caches. A load takes it from a core that has changed it. */
  function takes(core: number, line: number, isStore: boolean): boolean {
    let isTaken = false;
    const others = holders[line & (FILTER_SIZE - 1)] & ~(1 << core);
    holders[line & (FILTER_SIZE - 1)] |= 1 << core;
    for (let left = others; left !== 0; left &= left - 1) {
      const other = 31 - Math.clz32(left & -left);
      if (isStore) {
        if (own.drop(own.setOf(other, line), line)) isTaken = true;
        if (other % nodes !== core % nodes) shared.drop(shared.setOf(other % nodes, line), line);
        continue;
      }
      const at = own.find(own.setOf(other, line), line);
      if (at < 0 || (own.tags[at] & MODIFIED) === 0) continue;
      own.tags[at] &= ~MODIFIED;
      isTaken = true;
    }
    return isTaken;
  }

  function isStreamed(core: number, line: number): boolean {
    const first = 2 * core * RECENT_SIZE;
    const now = missCounts[core]++;
    let isNear = false;
    for (let near = line - STREAM_REACH; near <= line + STREAM_REACH && !isNear; near++) {
      const at = first + 2 * (near & (RECENT_SIZE - 1));
      isNear = recent[at] === near && near !== line && now - recent[at + 1] <= STREAM_HISTORY;
    }
    recent[first + 2 * (line & (RECENT_SIZE - 1))] = line;
    recent[first + 2 * (line & (RECENT_SIZE - 1)) + 1] = now;
    return isNear;
  }

  const outcomes = new Uint8Array(lines.length);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (line === NO_LINE) continue;
    const core = thread[at] & (MAX_CORES - 1);
    const page = line >> pageShift;
    let outcome = tlbs.touch(tlbs.setOf(core, page), page) ? HIT : TLB_MISS;
    const set = own.setOf(core, line);
    const isHit = own.touch(set, line);
    let isTaken = false;
    if (cores > 1) {
      const isFirstStore = operations[at] !== LOAD && (own.tags[set] & MODIFIED) === 0;
      if (isFirstStore || !isHit) isTaken = takes(core, line, isFirstStore);
      if (isFirstStore) own.tags[set] |= MODIFIED;
    }
    if (!isHit) {
      const isShared = shared.touch(shared.setOf(nodes > 1 ? core % nodes : 0, line), line);
      if (!isTaken) {
        const isAhead = isStreamed(core, line) || operations[at] === ALLOCATION;
        outcome |= (isAhead ? STREAMED : isShared ? SHARED_HIT : MISS) | (isShared ? 0 : FROM_MEMORY);
      }
    }
    outcomes[at] = isTaken ? outcome | TRANSFER : outcome;
  }
  return outcomes;
}
