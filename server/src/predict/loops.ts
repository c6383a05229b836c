/** What one pass through each innermost loop does. */
import type { FlowGraph } from "../flow/graph";
import type { FlowNode, LoopPass } from "./summary";

/** `nodes` are the graph's blocks with their odds. */
export function innermostLoops({ blocks }: FlowGraph, nodes: FlowNode[]): LoopPass[] | undefined {
  if (!blocks.some(({ loop }) => loop)) return undefined;
  const predecessors = blocks.map((): number[] => []);
  blocks.forEach(({ edges }, from) => edges.forEach(({ to }) => predecessors[to].push(from)));

  /** The blocks from which it goes round again, or nothing if another loop is among them. */
  const bodyOf = (header: number): Set<number> | undefined => {
    const body = new Set(predecessors[header].filter((from) => from >= header));
    for (const block of body) {
      if (block === header) continue;
      if (blocks[block].loop) return undefined;
      for (const from of predecessors[block]) body.add(from);
    }
    return body.size > 0 ? body : undefined;
  };

  return blocks.flatMap(({ loop }, header) => {
    const body = loop && bodyOf(header);
    if (!body) return [];
    const pass: LoopPass = { events: [], chances: [], isHinted: loop.trips !== undefined };
    const reach = new Map([[header, 1]]);
    for (const block of [...body].sort((a, b) => a - b)) {
      const chance = reach.get(block) ?? 0;
      for (const event of blocks[block].events) {
        pass.events.push(event);
        pass.chances.push(chance);
      }
      const { next, p } = nodes[block];
      const staying = next.reduce((sum, to, edge) => sum + (body.has(to) ? p[edge] : 0), 0);
      next.forEach((to, edge) => reach.set(to, (reach.get(to) ?? 0) + (chance * p[edge]) / staying));
    }
    return pass.events.length > 0 ? [pass] : [];
  });
}
