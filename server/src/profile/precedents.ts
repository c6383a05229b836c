/** A branch that a run never reached often tests what others did: the same flag, or the same field or result for null. */
import { type Block, type FlowGraph, isAccess } from "../flow/graph";
import type { Recording } from "./recording";

/** A branch that ran this often counts half as much as one that ran for ever. */
const HALF_TRUSTED_RUNS = 2;

/** Over the branches that test one thing: how far they are trusted, and how much of that found it null or false. */
interface Tally {
  weight: number;
  unset: number;
}

const tallies = new WeakMap<Recording, Map<string, Tally>>();

function tallyTests({ methods, fields }: Recording): Map<string, Tally> {
  const byKey = new Map<string, Tally>();
  for (const { events } of methods) {
    events.forEach((jump, index) => {
      const before = events[index - 1];
      if (jump.kind !== "jump" || jump.constant !== undefined || before?.line !== jump.line) return;
      const subject = before.kind === "get" ? fields[before.field] : before.kind === "call" ? before : undefined;
      const runs = jump.taken + jump.notTaken;
      if (!subject || runs === 0 || /[<>]/.test(jump.test)) return;
      const key = `${before.kind} ${subject.class} ${subject.name} ${jump.test.endsWith("null") ? "null" : "flag"}`;
      const unset = jump.test === "null" || jump.test === "==" ? jump.taken : jump.notTaken;
      const tally = byKey.get(key) ?? { weight: 0, unset: 0 };
      byKey.set(key, {
        weight: tally.weight + runs / (runs + HALF_TRUSTED_RUNS),
        unset: tally.unset + unset / (runs + HALF_TRUSTED_RUNS),
      });
    });
  }
  return byKey;
}

function keyOf({ events }: FlowGraph, { test, events: own }: Block): string | undefined {
  const last = own.length > 0 ? events[own.at(-1)!] : undefined;
  const kind = test?.operator === "true" ? "flag" : test?.right?.kind === "null" ? "null" : undefined;
  if (!last || !kind || last.kind === "put") return undefined;
  const [owner, name] = isAccess(last)
    ? [last.field.class, last.field.name]
    : [last.callee?.classId.split("@")[0], last.name];
  return (test!.left.source ?? test!.left).name === name ? `${last.kind} ${owner} ${name} ${kind}` : undefined;
}

/** Notes on the edges of the branches without counts how their test went elsewhere. Tells whether it found any. */
export function addPrecedents(graph: FlowGraph, recording: Recording): boolean {
  if (!tallies.has(recording)) tallies.set(recording, tallyTests(recording));
  let hasAny = false;
  for (const block of graph.blocks) {
    const tally = tallies.get(recording)!.get(keyOf(graph, block) ?? "");
    if (!tally || block.edges.some(({ count }) => count)) continue;
    const [holds, fails] = block.edges;
    const [unset, set] = block.test!.operator === "==" ? [holds, fails] : [fails, holds];
    [unset.precedents, set.precedents] = [tally.unset, tally.weight - tally.unset];
    hasAny = true;
  }
  return hasAny;
}
