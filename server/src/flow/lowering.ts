/** The entry to `flow/`: turns resolved code into a control-flow graph, in Java's evaluation order. */
import type { Unknown } from "../protocol/report";
import type { Step, Value } from "../resolve/resolved";
import type { Range } from "../syntax/ast";
import type { Hints } from "../syntax/hints";
import type { Lines } from "../syntax/lines";
import { GraphBuilder } from "./builder";
import type { Branch, FlowGraph } from "./graph";
import type { Frame } from "./jumps";
import { OriginTracker } from "./origins";
import { lowerStep } from "./steps";

export interface Lowering {
  graph: GraphBuilder;
  origins: OriginTracker;
  frame: Frame | undefined;
  lines: Lines;
  hints: Hints;
  /** By value, since a copy of `finally` meets each again. */
  unknowns: Map<Value, Unknown>;
  describe(kind: Branch["kind"], at: Range): Branch;
}

const MAX_BRANCH_TEXT = 48;

export function buildFlowGraph(body: Step, source: { lines: Lines; hints: Hints }): FlowGraph {
  const { lines, hints } = source;
  const graph = new GraphBuilder();
  const describe = (kind: Branch["kind"], at: Range): Branch => {
    const { line, column, length } = lines.span(at);
    const isCut = length > MAX_BRANCH_TEXT || length < at.end - at.start;
    const text = lines.text.slice(at.start, at.start + Math.min(length, MAX_BRANCH_TEXT));
    return { line, column, length, kind, text: isCut ? `${text}…` : text };
  };
  const flow: Lowering = {
    graph,
    origins: new OriginTracker(graph.blocks),
    frame: undefined,
    lines,
    hints,
    unknowns: new Map(),
    describe,
  };
  lowerStep(flow, body);
  graph.jump(graph.exit);
  flow.origins.settle();
  return { blocks: graph.finish(), unknowns: [...flow.unknowns.values()] };
}

/** Even a hint of 0 or 1 leaves each way possible. */
const LEAST_HINT = 1e-6;

export function hintedProbability({ hints }: Lowering, keyword: Range | undefined): number | undefined {
  const hint = keyword && hints.get(keyword.start);
  return hint?.kind === "probability" ? Math.min(1 - LEAST_HINT, Math.max(LEAST_HINT, hint.p)) : undefined;
}
