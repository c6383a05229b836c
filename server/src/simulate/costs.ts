/** What the outcomes of accesses cost. */
import type { AccessCounts } from "../protocol/simulation";
import { MISS, OUTCOMES, SHARED_HIT, SOURCE_BITS, STREAMED, TLB_MISS, TRANSFER } from "./caches";

/** In nanoseconds. A miss of the TLB comes on top of the rest. */
export const COSTS = { hit: 0.5, streamed: 4, sharedHit: 10, miss: 90, transfer: 40, tlbMiss: 5 };
export type Costs = typeof COSTS;

export function hitsOf({ accesses, streamed, sharedHits, misses, transfers }: Omit<AccessCounts, "cost">): number {
  return accesses - streamed - sharedHits - misses - transfers;
}

export function costOf(counts: Omit<AccessCounts, "cost">, costs: Costs = COSTS): number {
  const { streamed, sharedHits, misses, transfers, tlbMisses } = counts;
  const inCaches = hitsOf(counts) * costs.hit + sharedHits * costs.sharedHit + transfers * costs.transfer;
  return inCaches + streamed * costs.streamed + misses * costs.miss + tlbMisses * costs.tlbMiss;
}

/** `histogram` is by outcome. */
export function countsOf(histogram: ArrayLike<number>): AccessCounts {
  const sources = [0, 0, 0, 0, 0, 0, 0, 0];
  let [accesses, tlbMisses] = [0, 0];
  for (let outcome = 0; outcome < OUTCOMES; outcome++) {
    accesses += histogram[outcome];
    sources[outcome & SOURCE_BITS] += histogram[outcome];
    if (outcome & TLB_MISS) tlbMisses += histogram[outcome];
  }
  const [streamed, sharedHits, misses, transfers] = [STREAMED, SHARED_HIT, MISS, TRANSFER].map((each) => sources[each]);
  const counts = { accesses, streamed, sharedHits, misses, transfers, tlbMisses };
  return { ...counts, cost: costOf(counts) };
}

export function totalOf(outcomes: Uint8Array, from = 0): AccessCounts {
  const histogram = new Uint32Array(OUTCOMES);
  for (let at = from; at < outcomes.length; at++) histogram[outcomes[at]]++;
  return countsOf(histogram);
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
