/** The orders in which collectors copy a heap's objects. */
import { Stack } from "../heap/stack";
import { COPY_DEPTH } from "../locality/copying/copy-order";
import { type HeapGraph, shapesOf } from "../profile/heaps/graph";
import { References } from "../profile/heaps/references";
import type { Shapes } from "./shapes";

/** Of the hierarchical order. */
const BLOCK_BYTES = 4096;

/** By type: places among its references, hottest first. */
export type HotSlots = number[][];

/** Each order starts from the roots, and returns the objects that it reached, in its own order. It is valid until the next. */
export class Copier {
  private readonly references: References;
  /** By type: the places of an instance's references, in the order of their offsets. */
  private readonly scanOrders: (number[] | undefined)[];
  private readonly isCopied: Uint8Array;
  private readonly copied: Uint32Array;
  private count = 0;

  constructor(
    private readonly graph: HeapGraph,
    private readonly shapes: Shapes,
    private readonly roots: number[],
  ) {
    this.references = new References(graph);
    this.scanOrders = shapesOf(graph.types).map(({ kind, references }) => {
      const offsets = references.map(({ owner, name }) => shapes.fieldOffset(owner, name) ?? 0);
      return kind === "instance" ? [...offsets.keys()].sort((a, b) => offsets[a] - offsets[b]) : undefined;
    });
    this.isCopied = new Uint8Array(graph.typeOf.length);
    this.copied = new Uint32Array(graph.typeOf.length);
  }

  sizeOf(object: number): number {
    const { typeOf, starts, slots } = this.graph;
    const type = typeOf[object];
    return this.shapes.sizeOf(type, this.shapes.elementSizes[type] > 0 ? slots[starts[object]] : 0);
  }

  /** Cheney's. With hot fields, OpenJ9's: their targets are copied at once, and so on for a few levels. */
  breadthFirst(hotSlots?: HotSlots): Uint32Array {
    const { copied, references } = this;
    const { typeOf, starts, slots } = this.graph;
    const copyWithHot = (object: number, depth: number): void => {
      if (!this.copy(object) || !hotSlots || depth === COPY_DEPTH) return;
      const hot = hotSlots[typeOf[object]];
      for (let at = 0; at < hot.length; at++) copyWithHot(slots[starts[object] + hot[at]], depth + 1);
    };
    this.start();
    for (const root of this.roots) copyWithHot(root, 0);
    for (let next = 0; next < this.count; next++) {
      const object = copied[next];
      for (let at = 0, count = references.count(object); at < count; at++) copyWithHot(this.target(object, at), 0);
    }
    return copied.subarray(0, this.count);
  }

  /** HotSpot's: a stack of references, onto which an object's go last first. */
  depthFirst(): Uint32Array {
    const pending = new Stack();
    this.start();
    for (const root of this.roots.toReversed()) pending.push(root);
    while (pending.length > 0) {
      const object = pending.pop();
      if (!this.copy(object)) continue;
      for (let at = this.references.count(object) - 1; at >= 0; at--) {
        const target = this.target(object, at);
        if (!this.isCopied[target]) pending.push(target);
      }
    }
    return this.copied.subarray(0, this.count);
  }

  /** Breadth-first, but the block that is being copied into is scanned before older ones. */
  hierarchical(blockBytes = BLOCK_BYTES): Uint32Array {
    const { copied, references } = this;
    /** By block: where it ends among the copied, and the object and reference that its scan has reached. */
    const [ends, scanned, slotsScanned]: number[][] = [[0], [0], [0]];
    let bytes = 0;
    const copy = (object: number): void => {
      if (!this.copy(object)) return;
      if (bytes >= blockBytes) {
        bytes %= blockBytes;
        ends.push(0);
        scanned.push(this.count - 1);
        slotsScanned.push(0);
      }
      bytes += this.sizeOf(object);
      ends[ends.length - 1] = this.count;
    };
    this.start();
    this.roots.forEach(copy);
    for (let oldest = 0; ;) {
      let block = ends.length - 1;
      if (scanned[block] === ends[block]) {
        while (oldest < block && scanned[oldest] === ends[oldest]) oldest++;
        if (oldest === block) return copied.subarray(0, this.count);
        block = oldest;
      }
      const object = copied[scanned[block]];
      if (slotsScanned[block] < references.count(object)) copy(this.target(object, slotsScanned[block]++));
      else {
        scanned[block]++;
        slotsScanned[block] = 0;
      }
    }
  }

  private start(): void {
    this.isCopied.fill(0)[0] = 1;
    this.count = 0;
  }

  private copy(object: number): boolean {
    if (this.isCopied[object]) return false;
    this.isCopied[object] = 1;
    this.copied[this.count++] = object;
    return true;
  }

  private target(object: number, at: number): number {
    const order = this.scanOrders[this.graph.typeOf[object]];
    return this.graph.slots[this.references.first(object) + (order ? order[at] : at)];
  }
}
