import { emptyGraph, REFERENCE } from "../../server/src/profile/heaps/graph";
import { emptyAccesses, emptyTouched } from "../../server/src/profile/objects/window";

/** `fields` has `name:type` for a primitive, and a bare name for a reference. */
export const type = (name: string, fields = "") => ({
  name,
  superclass: -1,
  fields: (fields.match(/\S+/g) ?? []).map((each) => ({
    name: each.split(":")[0],
    type: each.split(":")[1] ?? REFERENCE,
  })),
  statics: [],
  nearTargets: [],
});

/** Each object is its type's index and then its slots. They count from 1. */
export function graphOf(types, objects: number[][]) {
  const graph = emptyGraph(types, objects.length, 1 + objects.flat().length);
  let used = 1;
  objects.forEach(([own, ...slots], at) => {
    [graph.typeOf[at + 1], graph.starts[at + 1]] = [own, used];
    graph.slots.set(slots, used);
    used += slots.length;
  });
  return { ...graph, layout: { release: 25, header: 12, reference: 4, alignment: 8, arrayBase: 16 } };
}

/** One thread's reads, each of an object's field and waiting for the one before. All objects are live, at `addressOf`, and the first is the root. */
export function windowOf(graph, addressOf: (object: number) => number, reads: [object: number, field: string][]) {
  const count = graph.typeOf.length - 1;
  const touched = emptyTouched(count);
  for (let at = 0; at < count; at++)
    [touched.address[at], touched.type[at], touched.isLive[at], touched.rank[at]] = [
      addressOf(at + 1),
      graph.typeOf[at + 1],
      1,
      at + 1,
    ];
  const targets = graph.types.flatMap(({ fields }, own) =>
    fields.map(({ name }) => ({ kind: "instance", type: own, name, offset: 0 })),
  );
  const accesses = emptyAccesses(reads.length);
  accesses.objectFrom.fill(1);
  reads.forEach(([object, field], at) => {
    accesses.site[at] = targets.findIndex((each) => each.type === graph.typeOf[object] && each.name === field);
    accesses.object[at] = object - 1;
  });
  const facts = { start: "run", from: "", endsRun: false, isShrunk: false, collections: 0, leadIn: 0, threads: 1 };
  const frames = [{ class: "Main", method: "main", line: 3, outer: -1 }];
  const sites = targets.map((_, target) => ({ op: "get", target, frame: 0 }));
  return { graph, window: { ...facts, targets, frames, sites, work: [], localRoots: [1], touched, ...accesses } };
}
