/** What the source shows of a branch, as the numbers that the learned model goes by. Training uses this very code. */
import { bisectRight, group } from "d3-array";
import { type Block, ELEMENT, type Field, type FlowGraph, isAccess, type Operand, type Test } from "../flow/graph";
import type { Structure } from "./structure";
import { type Walk, walksIn } from "./linked-loops";

/** Takes one feature, named `group word`. Those that aren't given are 0. */
export type FeatureSink = (group: string, word: string, value?: number) => void;

export interface MethodCode {
  name: string;
  graph: FlowGraph;
}

export interface MethodShape extends Structure, MethodCode {
  /** How many events and blocks can be reached only through each block. */
  owned: number[];
  /** How many of those throw. */
  throws: number[];
  /** The events and blocks on the shortest way from each block to the exit. */
  toEnd: number[];
  loopDepth: number[];
  /** The blocks that test each name, in order. */
  testsByName: Map<string | undefined, number[]>;
  written: Set<Field>;
  walks: Walk[];
}

const FAR = 99;

export function shapeOf(method: MethodCode, structure: Structure): MethodShape {
  const { blocks } = method.graph;
  const dominator = blocks.map(() => 0);
  blocks.forEach((_, block) => {
    const [first = 0, ...others] = structure.predecessors[block].filter((from) => from < block);
    dominator[block] = others.reduce((a, b) => {
      while (a !== b) [a, b] = a > b ? [dominator[a], b] : [a, dominator[b]];
      return a;
    }, first);
  });
  const owned = blocks.map(({ events }) => events.length + 1);
  for (let block = blocks.length - 2; block > 0; block--) owned[dominator[block]] += owned[block];
  const loopDepth = blocks.map(() => 0);
  for (const { members } of structure.loops) for (const member of members) loopDepth[member]++;
  const throws = blocks.map(({ ending }) => Number(ending === "throw"));
  const toEnd = blocks.map(() => 0);
  for (let block = blocks.length - 2; block >= 0; block--) {
    if (block > 0) throws[dominator[block]] += throws[block];
    const onward = blocks[block].edges.filter(({ to, kind }) => to > block && kind !== "exception");
    toEnd[block] = onward.reduce((least, { to }) => Math.min(least, toEnd[to]), FAR) + blocks[block].events.length + 1;
  }
  const tests = [...blocks.keys()].filter((block) => blocks[block].test);
  const testsByName = group(tests, (block) => blocks[block].test!.left.name);
  const written = new Set(method.graph.events.flatMap((event) => (event.kind === "put" ? event.field : [])));
  const walks = walksIn(method.graph, structure.loops);
  return { ...structure, ...method, owned, throws, toEnd, loopDepth, testsByName, written, walks };
}

const MAX_CACHED_NAMES = 50_000;
const wordCache = new Map<string, string[]>();

/** `isEmpty` is `is` and `empty`. */
function wordsOf(name: string): string[] {
  let words = wordCache.get(name);
  if (!words) {
    if (wordCache.size > MAX_CACHED_NAMES) wordCache.clear();
    words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[-+*/%&|^<>=]+/g) ?? []).map((word) => word.toLowerCase());
    wordCache.set(name, words);
  }
  return words;
}

const OPPOSITES: Partial<Record<Test["operator"], Test["operator"]>> = { "!=": "==", ">=": "<", "<=": ">" };

/** `a != b` is learned as `a == b` with its sides swapped, so that both teach the same. */
export function isNegated({ operator }: Pick<Test, "operator">): boolean {
  return operator in OPPOSITES;
}

export function plainOperator({ operator }: Pick<Test, "operator">): Test["operator"] {
  return OPPOSITES[operator] ?? operator;
}

/** For the outcome in which `plainOperator` holds. */
export function describeTest(shape: MethodShape, index: number, add: FeatureSink): void {
  const block = shape.graph.blocks[index];
  const test = block.test!;
  const [holds, fails] = isNegated(test) ? block.edges.toReversed() : block.edges;
  const { left, right } = test;
  add("operator", plainOperator(test));
  add("written", test.operator);
  add("written", test.jumpsIf === isNegated(test) ? "holds first" : "fails first");
  describeOperand(left, "left", "left name", add);
  if (right) describeOperand(right, "right", "right name", add);
  if (left.source) describeOperand(left.source, "source", "source name", add);
  if (right?.source) describeOperand(right.source, "right source", "right name", add);
  describePlace(shape, index, add);
  describeSubject(shape, block, add);
  describeNeighbours(shape, index, add);
  describeSide(shape, index, holds.to, fails.to, SIDES.holds, add);
  describeSide(shape, index, fails.to, holds.to, SIDES.fails, add);
  add("balance", "size", Math.log2((ownedBy(shape, holds.to) + 1) / (ownedBy(shape, fails.to) + 1)));
}

/** For one way out of a switch. */
export function describeCase(shape: MethodShape, index: number, edge: number, add: FeatureSink): void {
  const { edges } = shape.graph.blocks[index];
  add("case", "count", edges.length);
  add("case", "index", edge + 1);
  add("case", "place", (edge + 1) / edges.length);
  add("case", edges[edge].kind);
  describePlace(shape, index, add);
  describeSide(shape, index, edges[edge].to, -1, SIDES.holds, add);
}

function describeOperand(
  { kind, name, type, constant }: Operand,
  group: string,
  nameGroup: string,
  add: FeatureSink,
): void {
  add(group, kind);
  add(group, type);
  if (typeof constant === "number" || typeof constant === "bigint") {
    add(group, constant < 0 ? "negative" : "magnitude", 1 + Math.log2(1 + Math.abs(Number(constant))));
  }
  if (/^[A-Z]/.test(type)) add(group, "object");
  for (const word of wordsOf(name ?? "")) add(nameGroup, word);
}

/** What the test has just loaded or called. */
function describeSubject({ graph, written }: MethodShape, { test, events }: Block, add: FeatureSink): void {
  const last = events.length > 0 ? graph.events[events.at(-1)!] : undefined;
  if (last && isAccess(last)) {
    add("subject", last.field.isFinal ? "final" : last.field.isVolatile ? "volatile" : "mutable");
    add("subject", last.object[0] === "this" ? "of this" : "of other");
    if (written.has(last.field)) add("subject", "written here");
  } else if (last?.callee) {
    add("subject", last.callee.inLibrary ? `${last.callee.classId} ${last.name}` : "own call");
    add("subject", "arguments", last.args.length);
  }
  const { left, right } = test!;
  for (const word of wordsOf(left.type)) add("left type", word);
  for (const word of wordsOf(right?.type ?? "")) add("right type", word);
  // Each tree sees few features, so it would seldom find these pairs by itself.
  const operator = plainOperator(test!);
  const other = right?.kind === "constant" ? String(right.constant) : (right?.kind ?? "");
  const { kind, name = "" } = left.source ?? left;
  add("form", `${kind} ${operator} ${other}`);
  add("form", `${test!.operator} ${other}`);
  add("named form", `first ${wordsOf(name)[0]} ${operator}`);
  add("named form", `last ${wordsOf(name).at(-1)} ${operator}`);
}

/** The test that decided that it is reached, and those of the same thing. */
function describeNeighbours(shape: MethodShape, index: number, add: FeatureSink): void {
  const { graph, predecessors, innermostLoop, walks, testsByName } = shape;
  const { left } = graph.blocks[index].test!;
  for (let at = index; predecessors[at].length === 1 && predecessors[at][0] < at; at = predecessors[at][0]) {
    const { test, edges } = graph.blocks[predecessors[at][0]];
    if (!test) continue;
    const outcome = (edges[0].to === at) === isNegated(test) ? "failed" : "held";
    add("neighbours", `${outcome} ${plainOperator(test)} ${test.right?.kind === "null" ? "null" : ""}`);
    if (test.left.name === left.name) add("neighbours", `same ${outcome}`);
    break;
  }
  const alike = testsByName.get(left.name)!;
  add("neighbours", "alike", alike.length);
  add("neighbours", "alike after", alike.length - bisectRight(alike, index));
  if (walks.some(({ loop }) => loop === innermostLoop[index])) add("loop", "walk");
}

function describePlace(
  { graph, loopDepth, predecessors, name, owned }: MethodShape,
  index: number,
  add: FeatureSink,
): void {
  const block = graph.blocks[index];
  add("loop", block.branch!.kind);
  add("loop", "depth", loopDepth[index]);
  add("place", "from start", index);
  add("place", "to end", graph.blocks.length - index);
  add("place", "share", owned[index] / owned[0]);
  add("place", "events", block.events.length);
  const before = predecessors[index].length === 1 ? graph.blocks[predecessors[index][0]] : undefined;
  if (before?.test) add("place", before.branch!.line === block.branch!.line ? "after test on line" : "after test");
  for (const word of wordsOf(name)) add("method", word);
}

const SIDES = {
  holds: { path: "holds", calls: "holds calls", loop: "holds loop" },
  fails: { path: "fails", calls: "fails calls", loop: "fails loop" },
};

function ownedBy({ predecessors, owned }: MethodShape, block: number): number {
  return predecessors[block].filter((from) => from < block).length === 1 ? owned[block] : 0;
}

const MAX_BLOCKS_AHEAD = 4;

function describeSide(
  shape: MethodShape,
  from: number,
  to: number,
  other: number,
  side: typeof SIDES.holds,
  add: FeatureSink,
): void {
  const { blocks } = shape.graph;
  const loop = shape.innermostLoop[from];
  const owned = ownedBy(shape, to);
  if (loop && !loop.members.has(to)) add(side.loop, "leaves");
  if (to <= from) add(side.loop, "repeats");
  add(side.path, "size", owned);
  add(side.path, "share", owned / shape.owned[0]);
  if (blocks[to].test && blocks[to].edges.some((edge) => edge.to === other)) add(side.path, "compound");

  add(side.path, "throws", shape.throws[to]);
  add(side.path, "to end", shape.toEnd[to]);

  // The code that must run next, up to its first branch.
  let at = to;
  for (let step = 0; step < MAX_BLOCKS_AHEAD; step++) {
    const block = blocks[at];
    if (owned > 0 && (step === 0 || ownedBy(shape, at) > 0)) describeWork(shape, blocks[from], block, side, add);
    if (block.loop) add(side.loop, at > from ? "enters" : "continues");
    if (block.ending) add(side.path, block.ending);
    const onward = block.edges.filter(({ kind }) => kind !== "exception");
    if (onward.length !== 1) return add(side.path, onward.length === 0 ? "ends" : "branches");
    at = onward[0].to;
    if (at === other) return add(side.path, "joins");
  }
}

function locationWord({ isStatic, name, isReference }: Field): string {
  if (isStatic) return "static";
  return name === ELEMENT ? "element" : isReference ? "reference" : "primitive";
}

function describeWork(
  { graph }: MethodShape,
  { test }: Block,
  block: Block,
  side: typeof SIDES.holds,
  add: FeatureSink,
): void {
  const tested = test?.left.kind === "field" ? test.left.name : test?.left.source?.name;
  if (block.assigns)
    add(side.path, block.assigns.some((local) => test?.subject?.reads.includes(local)) ? "assigns tested" : "assigns");
  for (const event of block.events.slice(0, 8).map((index) => graph.events[index])) {
    if (isAccess(event)) {
      const { kind, field, value: [stored] = [] } = event;
      add(side.path, field.name === tested ? `${kind} tested` : kind);
      add(side.path, `${kind} ${locationWord(field)}`);
      if (typeof stored === "object" && "constant" in stored) add(side.path, `stores ${stored.constant}`);
    } else if (event.creates) add(side.path, "creates");
    else {
      add(side.path, "calls");
      for (const word of wordsOf(event.name)) add(side.calls, word);
    }
  }
}
