/** What one pass through each innermost loop does. */
import type { Block, FlowGraph } from "../flow/graph";
import type { FlowNode, LoopPass } from "./nodes";

/** `nodes` are the graph's blocks with their odds. */
export function innermostLoops({ blocks, events }: FlowGraph, nodes: FlowNode[]): LoopPass[] | undefined {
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

  const testsFlag = (block: Block): boolean => {
    const read = block.events.length > 0 ? events[block.events.at(-1)!] : undefined;
    return read?.kind === "get" && read.field.type === "boolean" && read.object[0] === "this";
  };
  const isFind = (block: Block, body: Set<number>): boolean =>
    block.branch?.kind === "condition" &&
    !testsFlag(block) &&
    block.edges.some(({ to }) => !body.has(to) && blocks[to].ending !== "throw");

  return blocks.flatMap(({ loop }, header) => {
    const body = loop && bodyOf(header);
    if (!body) return [];
    const isSearch = [...body].some((block) => isFind(blocks[block], body));
    const pass: LoopPass = { events: [], chances: [], isHinted: loop.trips !== undefined, isSearch };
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
