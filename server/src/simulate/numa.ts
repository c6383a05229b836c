/** Replays a window with its threads spread over nodes, and prices each placement of its objects. */
import { sum } from "d3-array";
import {
  LATENCY_RATIOS,
  type NumaSummary,
  type PlacementCost,
  PLACEMENTS,
  type Simulation,
} from "../protocol/simulation";
import { ALLOCATION, FROM_MEMORY, nodeOf, SOURCE_BITS, TRANSFER } from "./caches";
import { COSTS, type Replay, totalOf } from "./costs";
import { INTERVALS, type MemoryAccesses, placer } from "./placements";
import type { Replayer } from "./replayer";

/** In nanoseconds, beside the copy: the kernel's work, and flushing every core's TLB. */
const PAGE_MOVE = 2_000;
/** Of the time at the middle ratio. */
const LEAST_GAIN = 0.05;
/** A class stays remote if it has this share of the accesses, and keeps this much of the interleaved remote share. */
const REMOTE_CLASS = { share: 0.01, kept: 0.25, most: 8 };

interface Leaving extends MemoryAccesses {
  /** By access: the type that it is told by, and its cost if it is local. */
  type: Uint32Array;
  cost: Float32Array;
}

/** A line that another thread has changed is found through its home node too. */
const leaves = (outcome: number): boolean => (outcome & FROM_MEMORY) !== 0 || (outcome & SOURCE_BITS) === TRANSFER;

function leavingAccesses({ window, trace, machine }: Replayer, { outcomes, costs }: Replay, nodes: number): Leaving {
  const { leadIn, touched, sites, targets } = window;
  const allocator = new Int8Array(touched.address.length).fill(-1);
  let count = 0;
  for (let at = 0; at < outcomes.length; at++) {
    if (leaves(outcomes[at])) count++;
    if (trace.operations[at] === ALLOCATION) allocator[window.object[at]] = nodeOf(window.thread[at], nodes);
  }
  const [object, page, type] = [0, 0, 0].map(() => new Uint32Array(count));
  const [node, interval, cost] = [new Uint8Array(count), new Uint8Array(count), new Float32Array(count)];
  const staticTypes = sites.map(({ target }) => (targets[target].kind === "static" ? targets[target].type : -1));
  for (let at = 0, next = 0; at < outcomes.length; at++) {
    if (!leaves(outcomes[at])) continue;
    const staticType = staticTypes[window.site[at]];
    object[next] = window.object[at];
    type[next] = staticType < 0 ? touched.type[window.object[at]] : staticType;
    page[next] = trace.lines[at] / (machine.page / machine.line);
    node[next] = nodeOf(window.thread[at], nodes);
    interval[next] = at < leadIn ? 0 : 1 + Math.floor((INTERVALS * (at - leadIn)) / (outcomes.length - leadIn));
    cost[next++] = costs[at];
  }
  return { nodes, object, page, node, interval, allocator, type, cost };
}

export function simulateNuma(
  replayer: Replayer,
  nodes: number,
  busyThreads: number,
): Pick<Simulation, "numa" | "numaSummary"> {
  const { window, machine, shapes, graph } = replayer;
  const replay = replayer.place().run(nodes);
  const allLocal = totalOf(replay, window.leadIn).cost;
  const memory = leavingAccesses(replayer, replay, nodes);
  const { object, allocator, type, cost } = memory;
  const first = memory.interval.lastIndexOf(0) + 1;
  const count = object.length - first;
  const byType = new Uint32Array(graph.types.length);
  let young = 0;
  for (let at = first; at < object.length; at++) {
    byType[type[at]]++;
    if (allocator[object[at]] >= 0) young++;
  }
  const leastRemote = byType.slice();
  /** Copies don't depend on each other, so the misses of their first lines overlap. The other lines are streamed. */
  const copying = (bytes: number): number =>
    COSTS.miss / COSTS.overlap + COSTS.streamed * (Math.ceil(bytes / machine.line) - 1);
  const place = placer(memory);

  const numa = PLACEMENTS.map((placement): PlacementCost => {
    const { isRemote, moved } = place(placement);
    const remoteByType = new Uint32Array(graph.types.length);
    let [remote, youngRemote, remoteCost] = [0, 0, 0];
    for (let at = first; at < object.length; at++) {
      if (!isRemote[at]) continue;
      remote++;
      remoteByType[type[at]]++;
      remoteCost += cost[at];
      if (allocator[object[at]] >= 0) youngRemote++;
    }
    remoteByType.forEach((each, id) => (leastRemote[id] = Math.min(leastRemote[id], each)));
    const movesPages = placement === "page-migration";
    const { type: typeOf, length } = window.touched;
    const copies = sum(moved, (unit) => copying(movesPages ? machine.page : shapes.sizeOf(typeOf[unit], length[unit])));
    return {
      placement,
      remoteShare: remote / (count || 1),
      youngRemoteShare: young > 0 ? youngRemote / young : null,
      oldRemoteShare: count > young ? (remote - youngRemote) / (count - young) : null,
      moves: moved.length,
      times: LATENCY_RATIOS.map((ratio) => {
        const movingCost = ratio * copies + (movesPages ? PAGE_MOVE * moved.length : 0);
        return { ratio, cost: allLocal + (ratio - 1) * remoteCost + movingCost, movingCost };
      }),
    };
  });

  const remoteClasses: NumaSummary["remoteClasses"] = graph.types
    .map(({ name }, id) => ({ class: name, share: byType[id] / count, remoteShare: leastRemote[id] / byType[id] }))
    .filter(
      ({ share, remoteShare }) => share >= REMOTE_CLASS.share && remoteShare > REMOTE_CLASS.kept * (1 - 1 / nodes),
    )
    .sort((a, b) => b.share * b.remoteShare - a.share * a.remoteShare)
    .slice(0, REMOTE_CLASS.most);
  // HotSpot's option gives each node its own eden, and interleaves the old generation.
  const [without, withOption] = (["interleaved", "eden"] as const).map(
    (each) => numa[PLACEMENTS.indexOf(each)].times[1].cost,
  );
  const useNumaGain = without > 0 ? 1 - withOption / without : 0;
  const useNumaHelps = busyThreads > 1 && useNumaGain >= LEAST_GAIN;
  const youngShare = young / (count || 1);
  return { numa, numaSummary: { nodes, accesses: count, youngShare, remoteClasses, useNumaGain, useNumaHelps } };
}
