/** Replays a window with objects of other shapes. They keep their order, and close up or spread out. */
import { bisectLeft, maxIndex } from "d3-array";
import { type HeapType, REFERENCE, shapesOf } from "../profile/heaps/graph";
import type { HeapLayout } from "../protocol/heap";
import type { LayoutChange, WhatIf } from "../protocol/simulation";
import { NO_LINE } from "./caches";
import type { Replayer } from "./replayer";
import { Shapes } from "./shapes";

/** Moving objects across the borders of lines and pages alone changes the cost by nearly this much. */
const LEAST_CHANGE = 0.03;
/** A wrapper that the graph doesn't tie to one owner belongs to the one whose field was read this many accesses before. */
const NEAR_ACCESSES = 8;
const SHARED = 2 ** 32 - 1;

/** Nothing, if the heap has no such class or already has that layout. */
export function whatIf(replayer: Replayer, change: LayoutChange, recordedCost: number): WhatIf | undefined {
  if (!placeWith(replayer, change)) return undefined;
  const { cost } = replayer.total();
  const isSame = Math.abs(cost - recordedCost) <= LEAST_CHANGE * recordedCost;
  return { ...change, cost, verdict: isSame ? "none" : cost < recordedCost ? "gain" : "loss" };
}

function placeWith(replayer: Replayer, change: LayoutChange): boolean {
  const { types, layout, padded } = replayer.shapes;
  const withLayout = (other: Partial<HeapLayout>): true => {
    const shapes = new Shapes(types, { ...layout, ...other }, padded);
    return (replayer.place(resized(replayer, shapes), shapes), true);
  };
  switch (change.change) {
    case "compact-headers":
      return layout.header > 8 && withLayout({ release: 25, header: 8, arrayBase: 12 });
    case "no-compressed-oops":
      return layout.reference === 4 && withLayout({ reference: 8 });
    case "inline-object":
      return inline(replayer, change.class, change.field);
    case "split-cold":
      return split(replayer, change.class, change.coldFields);
  }
}

/** By touched object. `isGone` is by object of the graph. */
function resized(
  { graph, window, shapes: before }: Replayer,
  after: Shapes,
  isGone?: (object: number) => boolean,
): Float64Array {
  const { typeOf, starts, slots } = graph;
  const { address, type, length, isLive, rank } = window.touched;
  const addresses = new Float64Array(address.length);
  for (let at = 0, object = 1, shift = 0, end = 0; at < address.length; at++) {
    for (; object <= rank[at] - isLive[at]; object++) {
      const own = typeOf[object];
      const elements = before.elementSizes[own] > 0 ? slots[starts[object]] : 0;
      shift += (isGone?.(object) ? 0 : after.sizeOf(own, elements)) - before.sizeOf(own, elements);
    }
    // Where a gap was cut out of the addresses, the objects in it can't give up more room than is left.
    shift = Math.max(shift, end - address[at]);
    addresses[at] = address[at] + shift;
    const size = isLive[at] && isGone?.(rank[at]) ? 0 : after.sizeOf(type[at], length[at]);
    end = addresses[at] + size;
    if (!isLive[at]) shift += size - before.sizeOf(type[at], length[at]);
  }
  return addresses;
}

function withFields(
  { types, layout, padded }: Shapes,
  type: number,
  fields: HeapType["fields"],
  ...more: HeapType[]
): Shapes {
  const others = new Map([...padded].filter(([name]) => name !== types[type].name));
  return new Shapes([...types.with(type, { ...types[type], fields }), ...more], layout, others);
}

/** By object: the one object whose field refers to it, or `SHARED`. And the commonest type among the field's targets. */
function ownersOf(
  { graph }: Replayer,
  type: number,
  field: string,
): { owners: Uint32Array; wrapper: number; isOwned: boolean } {
  const { types, typeOf, starts, slots } = graph;
  const slotOf = shapesOf(types).map(({ references }) =>
    references.findIndex(({ owner, name }) => owner === type && name === field),
  );
  const owners = new Uint32Array(typeOf.length);
  const counts = new Uint32Array(types.length);
  let [all, repeated] = [0, 0];
  for (let object = 1; object < typeOf.length; object++) {
    const target = slotOf[typeOf[object]] < 0 ? 0 : slots[starts[object] + slotOf[typeOf[object]]];
    if (target === 0) continue;
    all++;
    counts[typeOf[target]]++;
    if (owners[target] !== 0) repeated++;
    owners[target] = owners[target] === 0 ? object : SHARED;
  }
  return { owners, wrapper: all > 0 ? maxIndex(counts) : -1, isOwned: 2 * repeated < all };
}

function inline(replayer: Replayer, className: string, field: string): boolean {
  const { graph, window, shapes: before, trace } = replayer;
  const { targets, sites, touched } = window;
  const type = before.types.findIndex(({ name }) => name === className);
  if (type < 0) return false;
  const { owners, wrapper, isOwned } = ownersOf(replayer, type, field);
  if (wrapper < 0 || before.elementSizes[wrapper] > 0) return false;
  const isHop = sites.map(({ target }) => targets[target].type === type && targets[target].name === field);
  // A reference that many objects hold and none reads, as to an outer object, just goes.
  const isUnused = !isOwned && !sites.some(({ op }, id) => isHop[id] && op === "get");
  const inlinedName = (name: string): string => `${field}.${name}`;
  const inlined = isUnused
    ? []
    : before.layouts[wrapper].fields.map(({ name, type }) => ({ name: inlinedName(name), type }));
  const shapes = withFields(
    before,
    type,
    before.types[type].fields.flatMap((each) => (each.name === field ? inlined : each)),
  );
  const isGone = (object: number): boolean =>
    !isUnused && owners[object] !== 0 && owners[object] !== SHARED && graph.typeOf[object] === wrapper;
  const addresses = resized(replayer, shapes, isGone);
  replayer.place(addresses, shapes);

  const offsets = sites.map(({ target }) => shapes.fieldOffset(type, inlinedName(targets[target].name)));
  const [lastOwner, lastHop] = [new Int32Array(window.threads), new Float64Array(window.threads).fill(-Infinity)];
  const seen = new Float64Array(window.threads);
  for (let at = 0; at < trace.lines.length; at++) {
    const [site, object, thread] = [window.site[at], window.object[at], window.thread[at]];
    seen[thread]++;
    if (isHop[site]) {
      lastOwner[thread] = object;
      lastHop[thread] = seen[thread];
      trace.lines[at] = NO_LINE;
    } else if (touched.type[object] === wrapper && !isUnused) {
      let owner = seen[thread] - lastHop[thread] <= NEAR_ACCESSES ? lastOwner[thread] : -1;
      if (touched.isLive[object] && isGone(touched.rank[object])) {
        const own = owners[touched.rank[object]];
        if (owner < 0 || touched.rank[owner] !== own) owner = bisectLeft(touched.rank, own);
        if (touched.rank[owner] !== own) continue;
      } else if (owner < 0 || (touched.isLive[object] && owners[touched.rank[object]] === 0)) continue;
      const offset = offsets[site];
      trace.lines[at] = offset === undefined ? NO_LINE : replayer.lineOf(addresses[owner] + offset);
    }
  }
  return true;
}

/** The cold parts lie apart from the rest, in the order of their owners. */
function split(replayer: Replayer, className: string, coldFields: string[]): boolean {
  const { window, shapes: before, trace } = replayer;
  const type = before.types.findIndex(({ name }) => name === className);
  const fields = before.types[type]?.fields ?? [];
  const cold = fields.filter(({ name }) => coldFields.includes(name));
  if (cold.length === 0) return false;
  const kept = [...fields.filter((each) => !cold.includes(each)), { name: "(cold)", type: REFERENCE }];
  const part: HeapType = { name: "(cold)", superclass: -1, fields: cold, statics: [], nearTargets: [] };
  const shapes = withFields(before, type, kept, part);
  replayer.place(resized(replayer, shapes), shapes);

  const partType = before.types.length;
  const offsets = window.sites.map(({ target }) => {
    const { kind, type: declarer, name } = window.targets[target];
    return kind === "instance" && declarer === type ? shapes.fieldOffset(partType, name) : undefined;
  });
  for (let at = 0; at < trace.lines.length; at++) {
    const offset = offsets[window.site[at]];
    if (offset === undefined) continue;
    trace.lines[at] = replayer.lineOf(replayer.freeAddress + window.object[at] * shapes.fixedSizes[partType] + offset);
  }
  return true;
}
