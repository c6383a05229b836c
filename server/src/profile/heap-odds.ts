/** Lets a heap give odds: its null shares to tests for null, and its lists and trees to the loops that walk them. */
import { type AccessEvent, type Block, type FlowEvent, type FlowGraph, isAccess } from "../flow/graph";
import type { FileSummary } from "../index/summary";
import type { Model } from "../odds/model";
import { solve } from "../odds/solve";
import { structureOf } from "../odds/structure";
import type { Linked } from "../protocol/heap";
import { LimitExceeded } from "../protocol/limits";
import { fieldIn, type Heap } from "./heap";

/** Code doesn't visit all objects alike, so more of them than this make it no surer. */
const MAX_TRUSTED_OBJECTS = 100;

function loadOf(event: FlowEvent | undefined): AccessEvent | undefined {
  return event && isAccess(event) && event.kind === "get" ? event : undefined;
}

function noteNullTest({ test, edges }: Block, events: FlowEvent[], heap: Heap): boolean {
  const guard = test?.guard;
  if (guard?.operator !== "==" && guard?.operator !== "!=") return false;
  const sides = [guard.left, guard.right];
  const isNullTest = sides.some((side) => typeof side === "object" && "constant" in side && side.constant === null);
  const load = isNullTest && loadOf(events[sides.find((side) => typeof side === "number") ?? -1]);
  const figures = load && fieldIn(heap, load.field);
  if (!figures) return false;
  const objects = Math.min(figures.holders, MAX_TRUSTED_OBJECTS);
  const [isNull, isSet] = guard.operator === "==" ? edges : [edges[1], edges[0]];
  [isNull.objects, isSet.objects] = [objects * figures.nullShare, objects * (1 - figures.nullShare)];
  return true;
}

/** A field that leads back up a tree takes as many steps as those that lead down. */
function linkedBy(heap: Heap, { field }: AccessEvent): Linked | undefined {
  const figures = fieldIn(heap, field);
  if (!figures || figures.linked || figures.nullShare === 1) return figures?.linked;
  return heap.classes.get(field.class)!.fields.find((each) => each.heap.linked?.kind === "tree")?.heap.linked;
}

function noteWalks({ blocks, events }: FlowGraph, heap: Heap): boolean {
  const { innermostLoop } = structureOf(blocks);
  let hasAny = false;
  blocks.forEach((block, at) => {
    const loop = innermostLoop[at];
    const steps = loop ? block.events.filter((event) => loadOf(events[event])?.object.includes(event)) : [];
    const linked = steps.map((event) => linkedBy(heap, loadOf(events[event])!)).find(Boolean);
    if (!loop || !linked) return;
    const exits = [...loop.members].filter((member) =>
      blocks[member].edges.some(
        ({ to, kind }) => kind === "normal" && !loop.members.has(to) && blocks[to].ending !== "throw",
      ),
    );
    // A search that can stop early does so halfway, on average.
    const heapSteps = linked.kind === "list" && exits.length > 1 ? linked.mean / 2 : linked.mean;
    blocks[loop.header].loop = { ...blocks[loop.header].loop!, heapSteps };
    hasAny = true;
  });
  return hasAny;
}

/** Notes on a graph what the heap says of its branches. Tells whether it says anything. */
export function addHeapOdds(graph: FlowGraph, heap: Heap): boolean {
  const tests = graph.blocks.filter((block) => noteNullTest(block, graph.events, heap));
  return (graph.blocks.some(({ loop }) => loop) && noteWalks(graph, heap)) || tests.length > 0;
}

/** They take the place of the static odds in this decoded copy of a summary. A recording outranks them. */
export function applyHeap(summary: FileSummary, heap: Heap, model: Model | undefined): void {
  const isConcerned = summary.methods.map(({ events }) =>
    events.some((each) => isAccess(each) && fieldIn(heap, each.field)),
  );
  const graphs = isConcerned.includes(true) ? summary.graphs() : [];
  summary.methods.forEach((method, index) => {
    const graph = isConcerned[index] ? graphs[index] : undefined;
    try {
      if (graph && addHeapOdds(graph, heap)) method.nodes = solve({ name: method.heading.name, graph }, model).nodes;
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
    }
  });
}
