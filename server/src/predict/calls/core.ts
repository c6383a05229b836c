/** Cuts a frame's graph down: by the branches that are decided, and to the part that most runs stay in. */
import type { FlowNode } from "../../index/summary";
import { expectedVisits } from "../../odds/markov";

/** A callee that doesn't fit loses the branches that are taken less often than this in a run, then than the next. */
const CORE_FLOWS = [0.03, 0.15, 0.35];

const cores = new WeakMap<FlowNode[], FlowNode[][]>();

/** Ever smaller parts of a graph. */
export function coresOf(nodes: FlowNode[]): FlowNode[][] {
  if (!cores.has(nodes))
    cores.set(
      nodes,
      CORE_FLOWS.map((minFlow) => likelyCore(nodes, minFlow)).filter((core) => core !== undefined),
    );
  return cores.get(nodes)!;
}

export function withVisits(nodes: FlowNode[]): FlowNode[] {
  const visits = expectedVisits(nodes);
  return nodes.map(({ events, next, p, branch, guard, aborts, result }, index) => {
    return { events, next, p, visits: visits[index] || 0, branch, guard, aborts, result };
  });
}

/** Without the edges that are taken less often than `minFlow` in a run. Absent if that would leave no way out. */
function likelyCore(nodes: FlowNode[], minFlow: number): FlowNode[] | undefined {
  const cut = nodes.map((node): FlowNode => {
    const { next, p, visits } = node;
    if (p.every((chance) => visits * chance >= minFlow)) return node;
    const likeliest = Math.max(...p);
    const kept = [...next.keys()].filter((edge) => p[edge] === likeliest || visits * p[edge] >= minFlow);
    if (kept.length === next.length) return node;
    const total = kept.reduce((sum, edge) => sum + p[edge], 0);
    const branch = kept.length > 1 ? node.branch : undefined;
    return {
      ...node,
      next: kept.map((edge) => next[edge]),
      p: kept.map((edge) => p[edge] / total),
      branch,
      guard: undefined,
    };
  });
  const core = withVisits(cut);
  // A loop that has lost most of its ways out would run far too long.
  return core.every(({ visits }, index) => visits <= 4 * nodes[index].visits + 4) ? core : undefined;
}
