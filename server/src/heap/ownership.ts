/**
 * Which field owns each array and library object. An object is owned if just one field of one holder leads to it,
 * without passing another holder. A holder is an object of an analysed class. It takes a byte for each object.
 */
import type { HeapGraph, TypeShape } from "../profile/heaps/graph";
import { Stack } from "./stack";

const [UNSEEN, REACHED, OWNED, TAKEN, SHARED] = [0, 1, 2, 3, 4];
/** A holder's state counts the references to it, up to two. */
const [HOLDER, SHARED_HOLDER] = [5, 7];
const OBJECT_ARRAY = -1;
/** All elements of a long array at once would make the stack as long. */
const SLOTS_AT_ONCE = 4096;

export class Ownership {
  private readonly states: Uint8Array;
  /** By type: how many references an object has. */
  private readonly widths: Int32Array;
  private readonly pending = new Stack();
  /** Where the rest of each long array starts and ends. */
  private readonly ranges = new Stack();
  private readonly contested = new Stack();

  constructor(
    private readonly graph: HeapGraph,
    shapes: TypeShape[],
    isHolder: boolean[],
  ) {
    const { typeOf, starts, slots } = graph;
    const widths = Int32Array.from(shapes, ({ kind, references }) =>
      kind === "objects" ? OBJECT_ARRAY : references.length,
    );
    const states = new Uint8Array(typeOf.length);
    [this.widths, this.states] = [widths, states];
    states[0] = SHARED;
    for (let object = 1; object < typeOf.length; object++) if (isHolder[typeOf[object]]) states[object] = HOLDER;
    for (let object = 1; object < typeOf.length; object++) {
      const width = widths[typeOf[object]];
      const from = starts[object] + (width === OBJECT_ARRAY ? 2 : 0);
      const to = from + (width === OBJECT_ARRAY ? slots[from - 1] : width);
      for (let at = from; at < to; at++) if (states[slots[at]] >= HOLDER) this.refer(slots[at]);
    }
  }

  /** Counts a reference that is in no object. */
  refer(object: number): void {
    if (this.states[object] >= HOLDER && this.states[object] < SHARED_HOLDER) this.states[object]++;
  }

  /** For the JVM's roots and libraries' static fields. Call it before `claim`. */
  share(object: number): void {
    this.walk(object, UNSEEN, SHARED);
  }

  /** Call it once for each field of each holder. */
  claim(target: number): void {
    this.walk(target, UNSEEN, REACHED);
    this.walk(target, REACHED, OWNED);
    while (this.contested.length > 0) this.walk(this.contested.pop(), OWNED, SHARED);
  }

  /** After all claims: visits what the field with this target owns. */
  takeOwned(target: number, visit: (object: number) => void): void {
    this.walk(target, OWNED, TAKEN, visit);
  }

  /** After all claims: visits what nothing has claimed or shared. */
  takeUnclaimed(target: number, visit: (object: number) => void): void {
    this.walk(target, UNSEEN, TAKEN, visit);
  }

  isShared(object: number): boolean {
    return this.states[object] === SHARED || this.states[object] === SHARED_HOLDER;
  }

  /** Neither a holder nor taken. */
  isLeft(object: number): boolean {
    return this.states[object] < HOLDER && this.states[object] !== TAKEN;
  }

  /** Changes the state of all that can be reached through objects in that state. */
  private walk(start: number, before: number, after: number, visit?: (object: number) => void): void {
    const { states, widths, pending, ranges, contested } = this;
    const isClaim = after === REACHED;
    if (states[start] !== before) {
      if (isClaim && states[start] === OWNED) contested.push(start);
      return;
    }
    const { typeOf, starts, slots } = this.graph;
    states[start] = after;
    pending.push(start);
    while (pending.length > 0 || ranges.length > 0) {
      let from: number;
      let to: number;
      if (pending.length > 0) {
        const object = pending.items[--pending.length];
        visit?.(object);
        const width = widths[typeOf[object]];
        from = starts[object] + (width === OBJECT_ARRAY ? 2 : 0);
        to = from + (width === OBJECT_ARRAY ? slots[from - 1] : width);
      } else [to, from] = [ranges.pop(), ranges.pop()];
      if (to - from > SLOTS_AT_ONCE) {
        ranges.push(from + SLOTS_AT_ONCE);
        ranges.push(to);
        to = from + SLOTS_AT_ONCE;
      }
      for (let at = from; at < to; at++) {
        const next = slots[at];
        if (states[next] === before) {
          states[next] = after;
          if (visit || widths[typeOf[next]] !== 0) pending.push(next);
        } else if (isClaim && states[next] === OWNED) contested.push(next);
      }
    }
  }
}
