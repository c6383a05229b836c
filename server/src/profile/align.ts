/**
 * Lays a recorded method's bytecode events against the source's control-flow graph, to put the counts on its edges.
 * If the two don't fit, the method has been edited since the run.
 */
import { group } from "d3-array";
import { type Block, type CallEvent, type FlowGraph, isAccess, isFieldAccess, type Test } from "../flow/graph";
import type { JumpTest, RecordedEvent, RecordedMethod, Recording } from "./recording";

/** Tokens with the same key can stand for each other. */
interface Token {
  key: string;
  line: number;
}
type SourceToken = Token & { block?: Block; call?: CallEvent };
type RecordedToken = Token & { event: RecordedEvent };

type Comparison = Exclude<JumpTest, "null" | "nonnull">;
const OPPOSITE: Record<Comparison, Comparison> = { "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

/** Aligning costs the source's tokens times the bytecode's extra ones. */
const MAX_CELLS = 4_000_000;

/** The call of an accessor whose class the run never loaded. It stands for whatever no other token can. */
const UNSEEN_ACCESSOR = { key: "accessor", cost: 100 };

function jumpKey(test: Comparison): string {
  return `jump ${[test, OPPOSITE[test]].sort()[0]}`;
}

function asComparison(test: JumpTest | Test["operator"]): Comparison {
  if (test === "null") return "==";
  return test === "nonnull" || test === "true" || test === "instanceof" ? "!=" : test;
}

/** Compilers differ in when they store and load these. */
function isHidden(fieldName: string): boolean {
  return /^(this|val)\$/.test(fieldName);
}

/** An `assert` runs when `$assertionsDisabled` is 0. */
function testOf({ test, edges }: Block): Comparison | undefined {
  if (test) return asComparison(test.operator);
  return edges[0]?.kind === "assertion" ? "==" : undefined;
}

function sourceTokens({ blocks, events }: FlowGraph): SourceToken[] {
  const tokens: SourceToken[] = [];
  for (const block of blocks.filter(({ order }) => order >= 0).sort((a, b) => a.order - b.order)) {
    for (const event of block.events.map((index) => events[index])) {
      const { line } = event;
      if (isAccess(event)) {
        if (isFieldAccess(event) && !isHidden(event.field.name))
          tokens.push({ key: `${event.kind} ${event.field.name}`, line });
      } else if (event.kind === "call" && (!event.isImplicit || ["iterator", "hasNext", "next"].includes(event.name))) {
        tokens.push({ key: `call ${event.name}`, line, call: event });
      }
    }
    const test = testOf(block);
    if (test || block.branch?.kind === "switch")
      tokens.push({ key: test ? jumpKey(test) : "switch", line: block.branch!.line, block });
  }
  return tokens;
}

const accessors = new WeakMap<Recording, Map<string, RecordedMethod[]>>();

/** Before Java 11, a nested class reached a private member through an `access$000`. */
function withAccessorsInlined(recording: Recording, { events }: RecordedMethod): RecordedEvent[] {
  if (!accessors.has(recording)) {
    const generated = recording.methods.filter(({ name }) => name.startsWith("access$"));
    accessors.set(
      recording,
      group(generated, (method) => `${method.class} ${method.name}`),
    );
  }
  return events.flatMap((event) => {
    const accessor =
      event.kind === "call" ? accessors.get(recording)!.get(`${event.class} ${event.name}`)?.[0] : undefined;
    return accessor?.events.map((inner) => ({ ...inner, line: event.line })) ?? event;
  });
}

function recordedTokens(recording: Recording, method: RecordedMethod, wanted: Set<string>): RecordedToken[] {
  const tokens: RecordedToken[] = [];
  const events = withAccessorsInlined(recording, method);
  for (let index = 0; index < events.length; index++) {
    const event = events[index];
    let key: string;
    if (event.kind === "call") {
      key = `call ${event.name}`;
      if (event.name.startsWith("access$")) {
        // One for `+=` both reads and writes.
        tokens.push(...[0, 1].map(() => ({ key: UNSEEN_ACCESSOR.key, line: event.line, event })));
        continue;
      }
      // A switch on a string first turns it into a number, with a switch and tests of its own.
      const isStringSwitch =
        event.name === "hashCode" && event.class === "java.lang.String" && events[index + 1]?.kind === "switch";
      const second = isStringSwitch ? events.findIndex((each, at) => at > index + 1 && each.kind === "switch") : -1;
      if (second > 0) index = second - 1;
      if (second > 0 || !wanted.has(key)) continue;
    } else if (event.kind === "jump") key = jumpKey(asComparison(event.test));
    else if (event.kind === "switch") key = "switch";
    else if (isHidden(recording.fields[event.field].name) || recording.fields[event.field].kind) continue;
    else key = `${event.kind} ${recording.fields[event.field].name}`;
    tokens.push({ key, line: event.line, event });
  }
  return tokens;
}

/** For each source token, its recorded one, in order. Where javac's extra tokens leave a choice, lines decide. */
function pairUp(source: SourceToken[], recorded: Token[]): number[] | undefined {
  const width = recorded.length - source.length + 1;
  if (width < 1 || source.length * width > MAX_CELLS) return undefined;
  const shift = source.length > 0 ? (recorded.find(({ key }) => key === source[0].key)?.line ?? 0) - source[0].line : 0;
  // The least cost of pairing the source tokens from `at` on, after `skipped` recorded ones were passed over.
  const costs = new Float64Array((source.length + 1) * width);
  const costOfPairing = (at: number, skipped: number): number => {
    const { key, line } = recorded[at + skipped];
    const mayStandIn = key === UNSEEN_ACCESSOR.key && !source[at].block;
    const mismatch = key === source[at].key ? 0 : mayStandIn ? UNSEEN_ACCESSOR.cost : Infinity;
    return mismatch + Math.min(20, Math.abs(line - shift - source[at].line)) + costs[(at + 1) * width + skipped];
  };
  for (let at = source.length - 1; at >= 0; at--) {
    for (let skipped = width - 1; skipped >= 0; skipped--) {
      costs[at * width + skipped] = Math.min(
        costOfPairing(at, skipped),
        skipped + 1 < width ? costs[at * width + skipped + 1] : Infinity,
      );
    }
  }
  if (costs[0] === Infinity) return undefined;
  let skipped = 0;
  return source.map((_, at) => {
    while (costOfPairing(at, skipped) > costs[at * width + skipped]) skipped++;
    return at + skipped;
  });
}

/** Whether the jump is taken when the source's test is true. */
function jumpsIfTrue(block: Block, test: JumpTest): boolean {
  return asComparison(test) === testOf(block);
}

function isSameTest({ block }: SourceToken, event: RecordedEvent, isPlain: boolean): boolean {
  if (event.kind !== "jump" || !block?.test) return true;
  const { right, jumpsIf } = block.test;
  if (event.constant !== undefined && typeof right?.constant === "number" && right.constant !== event.constant)
    return false;
  return (!isPlain && block.branch?.kind !== "loop" && jumpsIf) || jumpsIfTrue(block, event.test) === jumpsIf;
}

type Receivers = Map<CallEvent, (RecordedEvent & { kind: "call" })["receivers"]>;

/** Puts the recorded counts on the graph's edges, and returns its calls' receivers. Nothing, if they don't fit. */
export function align(graph: FlowGraph, recording: Recording, method: RecordedMethod): Receivers | undefined {
  const source = sourceTokens(graph);
  const keys = new Set(source.map(({ key }) => key));
  const recorded = recordedTokens(recording, method, keys);
  const pairs = pairUp(source, recorded);
  if (!pairs?.every((index, at) => isSameTest(source[at], recorded[index].event, graph.isPlain))) return undefined;

  const paired = new Set(pairs);
  const hiddenKeys = graph.events.flatMap((event) => (isAccess(event) ? `${event.kind} ${event.field.name}` : []));
  const isExplained = ({ key, event }: RecordedToken, index: number): boolean => {
    if (paired.has(index) || event.kind === "call") return true;
    if (event.kind === "jump" || event.kind === "switch") return !graph.isPlain || method.name === "<clinit>";
    return graph.unknowns.length > 0 || (!graph.isPlain && hiddenKeys.includes(key));
  };
  if (!recorded.every(isExplained)) return undefined;
  const receivers: Receivers = new Map();
  pairs.forEach((index, at) => transfer(recorded[index].event, source[at], receivers));
  shareWithCopies(graph.blocks);
  return receivers;
}

function transfer(event: RecordedEvent, { block, call }: SourceToken, receivers: Receivers): void {
  if (event.kind === "call" && call) receivers.set(call, event.receivers);
  let counts: number[] = [];
  if (event.kind === "jump")
    counts = jumpsIfTrue(block!, event.test) ? [event.taken, event.notTaken] : [event.notTaken, event.taken];
  // An exhaustive switch gets a default that throws.
  if (event.kind === "switch")
    counts = event.counts.length > block!.edges.length ? event.counts.toSpliced(event.default, 1) : event.counts;
  if (counts.length === block?.edges.length) block.edges.forEach((edge, index) => (edge.count = counts[index]));
}

/** The copies of a branch in a `finally` all get the counts of them all. */
function shareWithCopies(blocks: Block[]): void {
  const tests = blocks.filter(({ test }) => test);
  for (const copies of group(tests, ({ branch }) => `${branch!.line}:${branch!.column}:${branch!.length}`).values()) {
    for (const edge of copies.length > 1 ? [0, 1] : []) {
      const total = copies.reduce((sum, { edges }) => sum + (edges[edge].count ?? 0), 0);
      for (const { edges } of copies) edges[edge].count = total;
    }
  }
}
