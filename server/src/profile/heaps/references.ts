/** Where in a graph's slots each object's references are. */
import { type HeapGraph, shapesOf } from "./graph";

const IS_ARRAY = -1;

export class References {
  /** By type. */
  private readonly counts: Int32Array;

  constructor(private readonly graph: HeapGraph) {
    this.counts = Int32Array.from(shapesOf(graph.types), ({ kind, references }) =>
      kind === "objects" ? IS_ARRAY : references.length,
    );
  }

  first(object: number): number {
    return this.graph.starts[object] + (this.counts[this.graph.typeOf[object]] === IS_ARRAY ? 2 : 0);
  }

  count(object: number): number {
    const count = this.counts[this.graph.typeOf[object]];
    return count === IS_ARRAY ? this.graph.slots[this.graph.starts[object] + 1] : count;
  }
}

/** What static fields and the JVM itself refer to. */
export function lastingRoots({ types, roots }: HeapGraph): number[] {
  return [...types.flatMap(({ statics }) => statics.map(({ target }) => target)), ...roots].filter(Boolean);
}
