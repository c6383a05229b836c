/** Turns a graph and its odds into the few nodes that matter to a chain. */
import { type Block, type FlowEvent, type FlowGraph, isAccess } from "../flow/graph";
import { placesIn, reversePostorder } from "../flow/order";
import { DIRECT_MODELS } from "../jdk/models";
import { expectedVisits } from "./markov";
import type { BlockOdds } from "./odds";
import type { FlowNode } from "./nodes";

/** A call into a library matters only if it has a model, or an object or a function from the sources may receive it. */
export function matters(event: FlowEvent): boolean {
  if (isAccess(event) || event.kind === "callback") return true;
  const { callee } = event;
  return !!callee && (!callee.inLibrary || callee.isVirtual || DIRECT_MODELS.test(`${callee.classId} ${callee.name}`));
}

const RESULTS = new Map(
  (["null", "true", "false"] as const).map((each) => [`return ${each}` as Block["ending"], each]),
);

export function toNodes({ blocks, events }: FlowGraph, odds: BlockOdds[]): FlowNode[] {
  return blocks.map(({ events: own, edges, branch, test, ending }, index) => ({
    events: own.filter((event) => matters(events[event])),
    next: edges.map(({ to }) => to),
    p: odds[index].p,
    visits: 0,
    branch: branch && edges.length > 1 ? { ...branch, reason: odds[index].reason } : undefined,
    guard: test?.guard,
    result: edges[0]?.to === blocks.length - 1 ? RESULTS.get(ending) : undefined,
    aborts: ending === "abort" || undefined,
  }));
}

/** Drops the nodes that change nothing and what can't be reached, and solves for the visits. */
export function reduce(nodes: FlowNode[], exit = nodes.length - 1): FlowNode[] {
  const order = reversePostorder((node) => nodes[node].next, exit);
  const places = placesIn(order);
  const isHeader: boolean[] = [];
  for (const from of order) for (const to of nodes[from].next) if (places[to] <= places[from]) isHeader[to] = true;

  const standIn = nodes.map((_, node) => node);
  for (const index of order.toReversed()) {
    const node = nodes[index];
    node.next = node.next.map((to) => standIn[to]);
    const onward = node.next.find((to) => to !== index);
    if (onward === undefined || !node.next.every((to) => to === onward)) continue;
    if (node.next.length > 1) Object.assign(node, { next: [onward], p: [1], branch: undefined, guard: undefined });
    if (index > 0 && node.events.length === 0 && !node.aborts && !node.result && !isHeader[index])
      standIn[index] = onward;
  }

  const kept = order.filter((node) => standIn[node] === node);
  const keptPlaces = placesIn(kept);
  const result = kept.map((index) =>
    Object.assign(nodes[index], { next: nodes[index].next.map((to) => keptPlaces[standIn[to]]) }),
  );
  const visits = result.every(({ next }) => next.length < 2) ? undefined : expectedVisits(result);
  result.forEach((node, index) => (node.visits = visits?.[index] ?? 1));
  return result;
}
