import type { FlowNode } from "../../index/summary";

/** A sweep settles one more level of nested loops. */
const MAX_SWEEPS = 6;
const TOLERANCE = 1e-9;

/**
 * The chance that something happens at least once in a run, given its chance at each visit to a node.
 * It follows the runs in which nothing has happened yet, and multiplies those at a loop's header by how often they
 * come back. That is exact for structured loops, and far cheaper than solving the chain again.
 */
export function chanceOfAny(nodes: FlowNode[], chanceAt: Map<number, number>): number {
  let comeBack: Map<number, number> | undefined;
  let total = 0;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const arrivals = new Array<number>(nodes.length).fill(0);
    let returning: Map<number, number> | undefined;
    const before = total;
    total = 0;
    arrivals[0] = 1;
    for (let at = 0; at < nodes.length; at++) {
      if (arrivals[at] === 0) continue;
      arrivals[at] /= Math.max(TOLERANCE, 1 - (comeBack?.get(at) ?? 0));
      const chance = chanceAt.get(at) ?? 0;
      total += arrivals[at] * chance;
      if (total > 1 - TOLERANCE) return 1;
      const { next, p } = nodes[at];
      for (let edge = 0; edge < next.length && chance < 1; edge++) {
        const [to, flow] = [next[edge], arrivals[at] * (1 - chance) * p[edge]];
        if (to > at) arrivals[to] += flow;
        else if (arrivals[to] > 0) (returning ??= new Map()).set(to, (returning.get(to) ?? 0) + flow / arrivals[to]);
      }
    }
    if (!returning || (sweep > 0 && total > 0 && total - before < TOLERANCE)) break;
    comeBack = returning;
  }
  return total;
}
