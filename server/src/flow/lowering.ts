/** The entry to `flow/`: turns resolved code into a control-flow graph, in Java's evaluation order. */
import type { Unknown } from "../protocol/report";
import type { Field, Local, ResolvedMethod, Value } from "../resolve/resolved";
import type { Range } from "../syntax/ast";
import type { Hints } from "../syntax/hints";
import type { Lines } from "../syntax/lines";
import { GraphBuilder } from "./builder";
import type { Branch, FlowGraph } from "./graph";
import type { Frame } from "./jumps";
import { OriginTracker, type Source } from "./origins";
import { lowerStep } from "./steps";

/** What a file's methods share. */
export interface FileContext {
  lines: Lines;
  hints: Hints;
  methodIndexes: ReadonlyMap<ResolvedMethod, number>;
  /** Each static field that holds a `VarHandle`, an updater or an offset, with the field that it stands for. */
  handles: { holder: Field; field: Field }[];
}

export interface Lowering extends FileContext {
  graph: GraphBuilder;
  origins: OriginTracker;
  frame: Frame | undefined;
  testedVersions: Set<number>;
  localNames: Map<Local, string>;
  returned: Source[];
  isPlain: boolean;
  /** Work that needs the whole method. */
  whenWhole: (() => void)[];
  /** By value, since a copy of `finally` meets each again. */
  unknowns: Map<Value, Unknown>;
  describe(kind: Branch["kind"], at: Range): Branch;
}

const MAX_BRANCH_TEXT = 48;

export function buildFlowGraph(
  { body, parameterLocals: parameters }: ResolvedMethod,
  { lines, hints, methodIndexes, handles }: FileContext,
): FlowGraph {
  const graph = new GraphBuilder();
  const describe = (kind: Branch["kind"], at: Range): Branch => {
    const { line, column, length } = lines.span(at);
    const isCut = length > MAX_BRANCH_TEXT || length < at.end - at.start;
    const text = lines.text.slice(at.start, at.start + Math.min(length, MAX_BRANCH_TEXT));
    return { line, column, length, kind, text: isCut ? `${text}…` : text };
  };
  const flow: Lowering = {
    lines,
    hints,
    methodIndexes,
    handles,
    graph,
    origins: new OriginTracker(graph.blocks, parameters),
    frame: undefined,
    testedVersions: new Set(),
    localNames: new Map(),
    returned: [],
    isPlain: true,
    whenWhole: [],
    unknowns: new Map(),
    describe,
  };
  lowerStep(flow, body);
  graph.jump(graph.exit);
  const returns = flow.origins.originsOf(flow.returned);
  flow.origins.settle();
  for (const work of flow.whenWhole) work();
  return {
    blocks: graph.finish(),
    events: graph.events,
    returns,
    unknowns: [...flow.unknowns.values()],
    isPlain: flow.isPlain,
  };
}

/** Even a hint of 0 or 1 leaves each way possible. */
const MIN_HINT = 1e-6;

export function hintedProbability({ hints }: Lowering, keyword: Range | undefined): number | undefined {
  const hint = keyword && hints.get(keyword.start);
  return hint?.kind === "probability" ? Math.min(1 - MIN_HINT, Math.max(MIN_HINT, hint.p)) : undefined;
}
