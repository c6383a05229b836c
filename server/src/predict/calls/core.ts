/** Cuts a frame's graph down: by the branches that are decided, and to the part that most runs stay in. */
import type { FlowNode } from "../../index/summary";
import { expectedVisits } from "../../odds/markov";

export function withVisits(nodes: FlowNode[]): FlowNode[] {
  const visits = expectedVisits(nodes);
  return nodes.map((node, index) => ({ ...node, visits: visits[index] || 0 }));
}

/** Without the edges that are taken less often than `minFlow` in a run. Absent if that would leave no way out. */
export function likelyCore(nodes: FlowNode[], minFlow: number): FlowNode[] | undefined {
  const cut = nodes.map((node): FlowNode => {
    const { next, p, visits } = node;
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
