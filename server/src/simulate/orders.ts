/** Replays a window with the live objects where each collector would have copied them. The dead stay where they were. */
import { HOT_FIELDS, MIN_FREQUENCY } from "../locality/copying/hot-fields";
import { type HeapType, shapesOf } from "../profile/heaps/graph";
import { lastingRoots } from "../profile/heaps/references";
import type { AccessCounts, Order } from "../protocol/simulation";
import { Copier, type HotSlots } from "./copy-orders";
import type { Replayer } from "./replayer";

/** By the binary name of the class that declares them, hottest first. */
export type HotFields = ReadonlyMap<string, string[]>;

function hottestSlots(types: HeapType[], heatOf: (owner: number, name: string) => number): HotSlots {
  return shapesOf(types).map(({ references }) => {
    const heats = references.map(({ owner, name }) => heatOf(owner, name));
    const hottest = [...heats.keys()].sort((a, b) => heats[b] - heats[a]).slice(0, HOT_FIELDS);
    return hottest.filter((slot) => heats[slot] > MIN_FREQUENCY * heats[hottest[0]]);
  });
}

/** By the window's accesses, which is more than a JIT compiler knows. */
export function measuredHotSlots({ graph, window }: Replayer): HotSlots {
  const { site, sites, targets } = window;
  const bySite = new Uint32Array(sites.length);
  for (let at = 0; at < site.length; at++) bySite[site[at]]++;
  const heats = new Map<string, number>();
  sites.forEach(({ target }, id) => {
    const key = `${targets[target].type} ${targets[target].name}`;
    heats.set(key, (heats.get(key) ?? 0) + bySite[id]);
  });
  return hottestSlots(graph.types, (owner, name) => heats.get(`${owner} ${name}`) ?? 0);
}

/** The first of a class comes before the second of its superclass or subclass. */
export function predictedHotSlots(types: HeapType[], hotFields: HotFields): HotSlots {
  return hottestSlots(types, (owner, name) => {
    const rank = hotFields.get(types[owner].name)?.indexOf(name) ?? -1;
    return rank < 0 ? 0 : HOT_FIELDS - rank;
  });
}

export class OrderReplayer {
  private readonly copier: Copier;
  /** By object of the graph, and by touched object. */
  private readonly copiedTo: Float64Array;
  private readonly addresses: Float64Array;

  constructor(private readonly replayer: Replayer) {
    const { graph, window, shapes } = replayer;
    this.copier = new Copier(graph, shapes, [...window.localRoots, ...lastingRoots(graph)]);
    this.copiedTo = new Float64Array(graph.typeOf.length);
    this.addresses = new Float64Array(window.touched.address.length);
  }

  total(order: Order, predicted: HotFields): AccessCounts {
    const { copier, replayer } = this;
    switch (order) {
      case "recorded":
        return replayer.place().total();
      case "breadth-first":
        return this.totalWith(copier.breadthFirst());
      case "depth-first":
        return this.totalWith(copier.depthFirst());
      case "hierarchical":
        return this.totalWith(copier.hierarchical());
      case "hot-field":
        return this.totalWith(copier.breadthFirst(measuredHotSlots(replayer)));
      case "hot-field-predicted":
        return this.totalWith(copier.breadthFirst(predictedHotSlots(replayer.graph.types, predicted)));
    }
  }

  private totalWith(copied: Uint32Array): AccessCounts {
    const { copier, copiedTo, addresses, replayer } = this;
    const { address, isLive, rank, type } = replayer.window.touched;
    for (let at = 0, next = replayer.freeAddress; at < copied.length; at++) {
      copiedTo[copied[at]] = next;
      next += copier.sizeOf(copied[at]);
    }
    // The size of a class's object, which holds its statics, is not known.
    const classType = replayer.graph.types.findIndex(({ name }) => name === "java.lang.Class");
    for (let at = 0; at < addresses.length; at++)
      addresses[at] = (isLive[at] && type[at] !== classType && copiedTo[rank[at]]) || address[at];
    return replayer.place(addresses).total();
  }
}
