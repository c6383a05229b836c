/** Makes repeated tests of an unchanged condition agree, by copying the code between them for each outcome. */
import { type Block, type FlowGraph, isAccess } from "../flow/graph";
import type { FlowNode } from "./nodes";
import { isNegated, plainOperator } from "./features";
import { HINTED, RARE } from "./odds";

/** Each condition can double the code that it spans. */
const MAX_CONDITIONS = 4;
const MAX_GROWTH = 2;

interface Repeated {
  /** For each block: whether its first edge is the one on which the condition holds, if it tests it. */
  tests: Map<number, boolean>;
  /** The blocks at whose end the outcome is still valid and may be asked for again. */
  carries: Set<number>;
  changes: (block: Block) => boolean;
}

function repeatedConditions({ blocks, events }: FlowGraph, nodes: FlowNode[]): Repeated[] {
  const groups = new Map<string, number[]>();
  blocks.forEach(({ test, branch, edges }, index) => {
    if (!test?.subject || branch?.kind !== "condition" || edges[0].to === edges[1].to) return;
    if (nodes[index].branch?.reason === HINTED) return;
    const key = `${plainOperator(test)} ${test.subject.text} ${test.right?.type}`;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  });
  const hasLoop = blocks.some(({ loop }) => loop);
  const candidates = [...groups.values()].filter((group) => group.length > 1 || hasLoop);
  if (candidates.length === 0) return [];

  const predecessors = blocks.map((): number[] => []);
  blocks.forEach(({ edges }, from) => edges.forEach(({ to }) => predecessors[to].push(from)));
  const found: Repeated[] = [];
  for (const group of candidates.slice(0, 16 * MAX_CONDITIONS)) {
    const { reads } = blocks[group[0]].test!.subject!;
    const readsFields = reads.some((name) => !name.startsWith("#"));
    const changesField = (index: number): boolean => {
      const event = events[index];
      return isAccess(event) ? event.kind === "put" && reads.includes(event.field.name) : !event.callee?.inLibrary;
    };
    const changes = (block: Block): boolean =>
      (block.assigns?.some((local) => reads.includes(local)) ?? false) ||
      (readsFields && block.events.some(changesField));
    const carries = new Set(group.filter((index) => !changes(blocks[index])).flatMap((index) => predecessors[index]));
    for (const index of carries) if (!changes(blocks[index])) for (const from of predecessors[index]) carries.add(from);
    if (!group.some((index) => carries.has(index))) continue;
    found.push({ tests: new Map(group.map((index) => [index, !isNegated(blocks[index].test!)])), carries, changes });
    if (found.length === MAX_CONDITIONS) break;
  }
  return found;
}

/** `nodes` are the graph's blocks. The exit keeps its index. */
export function withAgreement(graph: FlowGraph, nodes: FlowNode[]): FlowNode[] {
  for (const conditions = repeatedConditions(graph, nodes); conditions.length > 0; conditions.pop()) {
    const copies = split(graph, nodes, conditions);
    if (copies) return copies;
  }
  return nodes;
}

/** What is known is a string with `?`, `T` or `F` for each condition. Gives up if the copies grow too many. */
function split({ blocks }: FlowGraph, nodes: FlowNode[], conditions: Repeated[]): FlowNode[] | undefined {
  const nothingKnown = "?".repeat(conditions.length);
  const result = [...nodes];
  const indexes = new Map<string, number>();
  const waiting: [block: number, known: string, index: number][] = [];
  const copyOf = (block: number, known: string): number => {
    const key = `${block}${known}`;
    if (!indexes.has(key)) {
      indexes.set(key, known === nothingKnown ? block : result.push(nodes[block]) - 1);
      waiting.push([block, known, indexes.get(key)!]);
    }
    return indexes.get(key)!;
  };
  copyOf(0, nothingKnown);
  for (const [block, before, index] of waiting) {
    if (waiting.length > MAX_GROWTH * nodes.length) return undefined;
    const node = nodes[block];
    const known = conditions.map(({ changes }, at) =>
      before[at] === "?" || changes(blocks[block]) ? "?" : before[at],
    );
    const tested = conditions.findIndex(({ tests }) => tests.has(block));
    const outcome = (edge: number): string => ((edge === 0) === conditions[tested].tests.get(block) ? "T" : "F");
    const next = node.next.map((to, edge) => {
      const isNeeded = ({ carries, tests, changes }: Repeated): boolean =>
        (carries.has(to) || tests.has(to)) && !changes(blocks[to]);
      return copyOf(
        to,
        conditions.map((each, at) => (!isNeeded(each) ? "?" : at === tested ? outcome(edge) : known[at])).join(""),
      );
    });
    // Another thread may still change a field, and a loop must keep its way out.
    const isDecided = tested >= 0 && known[tested] !== "?";
    const p = isDecided ? node.p.map((_, edge) => (outcome(edge) === known[tested] ? 1 - RARE : RARE)) : node.p;
    result[index] = {
      ...node,
      next,
      p,
      branch: isDecided ? { ...node.branch!, reason: "as it was when last tested" } : node.branch,
    };
  }
  return result;
}
