/** The seven placements of "NUMA Tuning for Java Server Applications": on which node each access finds its object. */
import type { Placement } from "../protocol/simulation";

/** They stand for the spans between collections. Interval 0 is the lead-in, which is history but is not counted. */
export const INTERVALS = 8;
/** `eden-old` reconsiders its old objects after every so many. */
const OLD_PERIOD = 3;
/** In place of a node: each of its pages lies where it was dealt. */
const DEALT = -1;

/** The accesses that leave the caches of their node, in order. */
export interface MemoryAccesses {
  nodes: number;
  /** These four are by access. */
  object: Uint32Array;
  page: Uint32Array;
  node: Uint8Array;
  interval: Uint8Array;
  /** By object: for a young one its allocator's node, and -1 for an old one. */
  allocator: Int8Array;
}

export interface Placed {
  /** By access. */
  isRemote: Uint8Array;
  /** Each object or page, as often as it moved after the lead-in. */
  moved: number[];
}

/** The accesses to each unit lie from its start to the next one's, and keep their order. */
interface Grouped {
  starts: Uint32Array;
  accesses: Uint32Array;
}

function groupBy(units: Uint32Array): Grouped {
  const starts = new Uint32Array(units.reduce((most, unit) => Math.max(most, unit), 0) + 3);
  for (let at = 0; at < units.length; at++) starts[units[at] + 2]++;
  for (let unit = 1; unit < starts.length; unit++) starts[unit] += starts[unit - 1];
  const accesses = new Uint32Array(units.length);
  for (let at = 0; at < units.length; at++) accesses[starts[units[at] + 1]++] = at;
  return { starts, accesses };
}

/** A tie changes nothing. */
function busiest(uses: Uint32Array, current: number): number {
  let best = current;
  for (let node = 0; node < uses.length; node++) if (uses[node] > uses[best]) best = node;
  return best;
}

/** After which interval, from this one on, a placement next moves things to the node that has used them. */
function nextMove(placement: Placement, interval: number, isYoung: boolean): number {
  if (placement === "page-migration" || placement === "object-migration") return interval;
  return placement === "eden-old" && !isYoung ? Math.ceil(interval / OLD_PERIOD) * OLD_PERIOD : INTERVALS;
}

export function placer(memory: MemoryAccesses): (placement: Placement) => Placed {
  const { nodes, page, node, interval, allocator } = memory;
  const [byObject, byPage] = [groupBy(memory.object), groupBy(page)];
  const uses = new Uint32Array(nodes);
  return (placement) => {
    const { starts, accesses } = placement === "page-migration" ? byPage : byObject;
    const isRemote = new Uint8Array(node.length);
    const moved: number[] = [];
    const [isEden, forgets] = [placement.startsWith("eden"), ["page-migration", "prior-knowledge"].includes(placement)];
    for (let unit = 0; unit + 2 < starts.length; unit++) {
      const [first, end] = [starts[unit], starts[unit + 1]];
      if (first === end) continue;
      const isYoung = isEden && allocator[unit] >= 0;
      const dealt = page[accesses[first]] % nodes;
      let home = isYoung ? allocator[unit] : DEALT;
      for (let each = 0; each < nodes; each++) uses[each] = 0;
      if (placement === "static-optimal") {
        for (let at = first; at < end; at++) uses[node[accesses[at]]]++;
        home = busiest(uses, dealt);
      }
      for (let from = first, to = first; from < end; from = to) {
        const now = interval[accesses[from]];
        if (forgets) for (let each = 0; each < nodes; each++) uses[each] = 0;
        for (; to < end && interval[accesses[to]] === now; to++) uses[node[accesses[to]]]++;
        const current = home === DEALT ? dealt : home;
        const best = busiest(uses, current);
        if (placement === "prior-knowledge") {
          if (home !== DEALT && best !== home) moved.push(unit);
          home = best;
        }
        for (let at = from; at < to; at++)
          isRemote[accesses[at]] = node[accesses[at]] === (home === DEALT ? page[accesses[at]] % nodes : home) ? 0 : 1;
        const moving = nextMove(placement, now, isYoung);
        if (moving >= (to < end ? interval[accesses[to]] : INTERVALS)) continue;
        if (best !== current && moving > 0) moved.push(unit);
        home = best;
      }
    }
    return { isRemote, moved };
  };
}
