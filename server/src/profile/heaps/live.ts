/** The live part of a dump that holds garbage too. */
import { BLOCKS, emptyGraph, type HeapGraph, shapesOf } from "./graph";
import { References } from "./references";

export class Reach {
  /** By object. */
  readonly isLive: Uint8Array;
  private readonly references: References;
  private readonly queue: Uint32Array;

  /** It never goes into the `hidden` object. */
  constructor(
    private readonly graph: HeapGraph,
    private readonly hidden: number,
  ) {
    this.isLive = new Uint8Array(graph.typeOf.length);
    this.references = new References(graph);
    this.queue = new Uint32Array(graph.typeOf.length);
  }

  /** Marks what it leads to as live, unless that is fewer than `least` more objects. Returns whether it did. */
  add(root: number, least = 1): boolean {
    const { isLive, queue, references, hidden } = this;
    const { slots } = this.graph;
    if (root === 0 || root === hidden || isLive[root]) return false;
    let end = 0;
    isLive[(queue[end++] = root)] = 1;
    for (let next = 0; next < end; next++) {
      const first = references.first(queue[next]);
      for (let at = first, last = first + references.count(queue[next]); at < last; at++) {
        const target = slots[at];
        if (target !== 0 && !isLive[target] && target !== hidden) isLive[(queue[end++] = target)] = 1;
      }
    }
    if (end >= least) return true;
    for (let next = 0; next < end; next++) isLive[queue[next]] = 0;
    return false;
  }
}

export interface LiveGraph {
  graph: HeapGraph;
  /** By object of the whole graph: its new number, or that of the last live object before it. */
  ranks: Uint32Array;
}

/** `addresses` are by object. */
export function liveGraph(whole: HeapGraph, isLive: Uint8Array, addresses: Float64Array): LiveGraph {
  const ranks = new Uint32Array(isLive.length);
  let count = 0;
  for (let object = 1; object < isLive.length; object++) ranks[object] = count += isLive[object];
  const numberOf = (object: number): number => (isLive[object] ? ranks[object] : 0);
  const types = whole.types.map((type) => ({
    ...type,
    statics: type.statics.map(({ name, target }) => ({ name, target: numberOf(target) })),
    nearTargets: type.nearTargets.map(() => 0),
  }));
  const shapes = shapesOf(types);
  const references = new References(whole);
  // The objects that stand for classes share their slots in the whole graph, but not in this one.
  const classSlots =
    types.length * (shapes[types.findIndex(({ name }) => name === "java.lang.Class")]?.references.length ?? 0);
  const graph = { ...emptyGraph(types, count, whole.slots.length + classSlots), layout: whole.layout };
  const { typeOf, starts, slots } = graph;
  let used = 1;
  for (let object = 1; object < isLive.length; object++) {
    if (!isLive[object]) continue;
    const type = (typeOf[ranks[object]] = whole.typeOf[object]);
    const { kind, size } = shapes[type];
    starts[ranks[object]] = used;
    let at = whole.starts[object];
    const first = kind === "primitives" ? at + 1 : references.first(object);
    while (at < first) slots[used++] = whole.slots[at++];
    for (const end = first + references.count(object); at < end; at++) {
      const target = whole.slots[at];
      if ((slots[used++] = numberOf(target)) === 0 || kind !== "instance") continue;
      let block = 0;
      while (block < BLOCKS.length && !shareBlock(addresses[object], addresses[target], BLOCKS[block])) block++;
      if (block < BLOCKS.length) types[type].nearTargets[(at - first) * BLOCKS.length + block]++;
    }
    if (size) slots[used++] = whole.slots[at];
  }
  return { graph: { ...graph, roots: whole.roots.map(numberOf).filter(Boolean) }, ranks };
}

function shareBlock(a: number, b: number, bytes: number): boolean {
  return Math.floor(a / bytes) === Math.floor(b / bytes);
}
