/** How long accesses take on a processor that overlaps those which don't depend on each other. docs/simulate.md states it. */
import { type Accesses, DEPENDENCE_REACH } from "../profile/objects/window";
import type { AccessCounts } from "../protocol/simulation";
import {
  HIT,
  LOAD,
  MISS,
  OUTCOMES,
  SHARED_HIT,
  SOURCE_BITS,
  STREAM_REACH,
  STREAMED,
  TLB_MISS,
  type Trace,
  TRANSFER,
} from "./caches";

export const COSTS = {
  /** These six are nanoseconds. A miss of the TLB comes on top of the rest. */
  ...{ hit: 0.5, streamed: 4, sharedHit: 10, miss: 180, transfer: 160, tlbMiss: 10 },
  /** How many instructions of a thread may be under way, and how many of those may be misses. */
  ...{ window: 192, overlap: 8 },
};
export type Costs = typeof COSTS;

/** Lines that are on their way are found by their low bits. */
const ARRIVING = 256;

export interface TimedTrace extends Trace, Pick<Accesses, "objectFrom" | "valueFrom"> {
  /** By access: how many back the one is that must end before it starts. */
  ahead: Uint8Array;
}

/** Both are by access. */
export interface Replay {
  outcomes: Uint8Array;
  costs: Float32Array;
}

/** How long an access takes by itself, and what it adds at least among others. */
function timesOf(outcome: number, costs: Costs): [latency: number, least: number] {
  const source = outcome & SOURCE_BITS;
  const walk = outcome & TLB_MISS ? costs.tlbMiss : 0;
  const own =
    { [STREAMED]: costs.streamed, [SHARED_HIT]: costs.sharedHit, [MISS]: costs.miss, [TRANSFER]: costs.transfer }[
      source
    ] ?? costs.hit;
  const overlaps = source === SHARED_HIT || source === MISS;
  return [own + walk, Math.max(costs.hit, overlaps ? own / costs.overlap : own) + walk / costs.overlap];
}

/** Accesses end in their thread's order, and each costs the time from the end of the one before it to its own. */
export function timeAccesses(trace: TimedTrace, outcomes: Uint8Array, costs: Costs = COSTS): Float32Array {
  const { lines, operations, thread, threads, objectFrom, valueFrom, ahead } = trace;
  const [latencies, leasts] = [0, 1].map((part) =>
    Float64Array.from({ length: OUTCOMES }, (_, outcome) => timesOf(outcome, costs)[part]),
  );
  // Constants of other modules are slow to read where the code is not bundled.
  const [reach, sourceBits, hit, load] = [DEPENDENCE_REACH, SOURCE_BITS, HIT, LOAD];
  const [streamed, streamReach] = [STREAMED, STREAM_REACH];
  const counts = new Uint32Array(threads);
  /** Of each thread's last accesses: when the value was there, and when the access ended. */
  const [done, ended] = [0, 0].map(() => new Float64Array(threads * reach));
  const [arriving, arrivals] = [new Int32Array(threads * ARRIVING), new Float64Array(threads * ARRIVING)];
  const mask = reach - 1;

  const result = new Float32Array(lines.length);
  for (let at = 0; at < lines.length; at++) {
    const own = thread[at] * reach;
    const count = counts[thread[at]]++;
    const outcome = outcomes[at];
    // With no dependence, these are of an access that has long ended.
    const inputs = Math.max(
      done[own + ((count - objectFrom[at]) & mask)],
      done[own + ((count - valueFrom[at]) & mask)],
    );
    const start = Math.max(inputs, ended[own + ((count - ahead[at]) & mask)]);
    let arrival = start + latencies[outcome];
    const slot = thread[at] * ARRIVING + (lines[at] & (ARRIVING - 1));
    if ((outcome & sourceBits) === streamed) {
      // The miss that started its stream may still be on its way, as when an object lies across two lines.
      for (let near = lines[at] - streamReach; near <= lines[at] + streamReach; near++) {
        const other = thread[at] * ARRIVING + (near & (ARRIVING - 1));
        if (arriving[other] === near) arrival = Math.max(arrival, arrivals[other]);
      }
    }
    if ((outcome & sourceBits) !== hit) {
      arriving[slot] = lines[at];
      arrivals[slot] = arrival;
    } else if (arriving[slot] === lines[at]) arrival = Math.max(arrival, arrivals[slot]);
    // Nothing waits for a store's line, and a load gets the stored value at once.
    const there = (done[own + (count & mask)] = operations[at] === load ? arrival : start);
    const before = ended[own + ((count - 1) & mask)];
    result[at] = Math.max(leasts[outcome], there - before);
    ended[own + (count & mask)] = before + result[at];
  }
  return result;
}

export function hitsOf({ accesses, streamed, sharedHits, misses, transfers }: AccessCounts): number {
  return accesses - streamed - sharedHits - misses - transfers;
}

/** `histogram` is by outcome. */
export function countsOf(histogram: ArrayLike<number>, cost: number): AccessCounts {
  const sources = [0, 0, 0, 0, 0, 0, 0, 0];
  let [accesses, tlbMisses] = [0, 0];
  for (let outcome = 0; outcome < OUTCOMES; outcome++) {
    accesses += histogram[outcome];
    sources[outcome & SOURCE_BITS] += histogram[outcome];
    if (outcome & TLB_MISS) tlbMisses += histogram[outcome];
  }
  const [streamed, sharedHits, misses, transfers] = [STREAMED, SHARED_HIT, MISS, TRANSFER].map((each) => sources[each]);
  return { accesses, streamed, sharedHits, misses, transfers, tlbMisses, cost };
}

export function totalOf({ outcomes, costs }: Replay, from = 0): AccessCounts {
  const histogram = new Uint32Array(OUTCOMES);
  let cost = 0;
  for (let at = from; at < outcomes.length; at++) {
    histogram[outcomes[at]]++;
    cost += costs[at];
  }
  return countsOf(histogram, cost);
}

export function sumOf(all: readonly AccessCounts[]): AccessCounts {
  const total = { accesses: 0, streamed: 0, sharedHits: 0, misses: 0, transfers: 0, tlbMisses: 0, cost: 0 };
  for (const each of all) for (const name of Object.keys(total) as (keyof AccessCounts)[]) total[name] += each[name];
  return total;
}

/** What it costs beyond hits. */
export function stallOf({ cost, accesses }: AccessCounts): number {
  return cost - accesses * COSTS.hit;
}
