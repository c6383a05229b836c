/** The entry to `odds/`: from a control-flow graph to the nodes that chains are made of. */
import { withAgreement } from "./agreement";
import type { MethodCode } from "./features";
import { innermostLoops } from "./loops";
import type { Model } from "./model";
import type { FlowNode, LoopPass } from "./nodes";
import { branchOdds } from "./odds";
import { matters, reduce, toNodes } from "./reduce";

/** Of a method that does nothing. */
export const NO_NODES: FlowNode[] = [
  { events: [], next: [1], p: [1], visits: 1 },
  { events: [], next: [], p: [], visits: 1 },
];

export function solve(code: MethodCode, model: Model | undefined): { nodes: FlowNode[]; loops?: LoopPass[] } {
  const { graph } = code;
  if (!graph.events.some(matters)) return { nodes: NO_NODES };
  const nodes = toNodes(graph, branchOdds(code, model));
  const loops = innermostLoops(graph, nodes);
  return { loops, nodes: reduce(model ? withAgreement(graph, nodes) : nodes, nodes.length - 1) };
}
