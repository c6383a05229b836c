/**
 * Delay sets: finds critical cycles, in which each of two threads makes two accesses in order and the other thread
 * could see them out of order. Only cycles whose reads decide what a thread does next are kept.
 */
import { group } from "d3-array";
import { doubleChecks } from "./double-checks";
import { earlyWritesIn } from "./early-writes";
import { canAvoidFences, fencesBetween, maySignal } from "./fences";
import { areExclusive, conflict, inSameObject, mayHappenInParallel, shareLock } from "./parallel";
import type { Change, Publication } from "./publications";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { entryOf, type Fence, type Loop, loopsOf, readsDeciding, type Trace, type Use, type Variable } from "./trace";

export interface Cycle {
  kind: "publication" | "double-check" | "mutual-flags" | "stale-loop" | "early-write";
  /** The accesses of each thread, in its order. */
  first: Use[];
  second: Use[];
  /** Making all the fields of any one of these volatile breaks it. There is none where the writer's own order is wrong. */
  remedies: Variable[][];
  /** For an early write: what follows it that the reader can miss. */
  change?: Change;
  publication?: Publication;
}

/** How far from a flag's access its data is looked for. */
const REACH = 60;

export function cyclesIn(sketches: Sketches, scenario: Scenario): Cycle[] {
  const uses = scenario.outermost.flatMap((trace) => trace.uses);
  const writes = group(
    uses.filter((use) => use.isWrite && !use.isInitial),
    ({ variable }) => variable,
  );
  const cycles = scenario.outermost.flatMap((trace) => doubleChecks(sketches, trace));
  const hasThreads = scenario.outermost.some(({ start }) => start);
  const tests = new Map(scenario.outermost.map((trace) => [trace, testsOf(trace)]));
  for (const [read, polling] of [...tests.values()].flatMap((each) => [...each])) {
    if (!hasThreads && !(polling && isIdle(polling))) continue;
    for (const write of writes.get(read.variable) ?? []) {
      if (!isFlagWrite(write) || !race(write, read, polling)) continue;
      const found =
        mutualFlags(write, read, tests) ?? publication(write, read, polling) ?? staleLoop(write, read, polling);
      const early = earlyFlag(write, read, polling);
      cycles.push(...[found, early].filter((cycle) => cycle !== undefined));
    }
  }
  return [...cycles, ...earlyWritesIn(sketches, scenario)];
}

/** The reads that a trace branches on, each with the loop that polls it, if any. */
function testsOf({ uses }: Trace): Map<Use, Loop | undefined> {
  const tests = new Map<Use, Loop | undefined>();
  for (const use of uses) {
    if (use.isWrite || !use.isTested) continue;
    const polling = [...loopsOf(use.loop)].find((loop) => loop.exits.includes(use));
    const isOwn = polling?.uses.some(
      (each) => each.isWrite && each.variable === use.variable && inSameObject(each, use),
    );
    tests.set(use, isOwn || polling?.walks ? undefined : polling);
  }
  return tests;
}

/** A loop that only waits can be ended by nothing but another thread. */
function isIdle({ works, fences }: Loop): boolean {
  return !works && fences.length === 0;
}

/** A counter or a total is no flag: racing on it takes more than `volatile` to mend. */
function isFlagWrite({ stored, advances, variable }: Use): boolean {
  return !advances && (variable.type === "boolean" || !!stored!.constant || !!stored!.object?.isCreated);
}

function race(write: Use, read: Use, polling: Loop | undefined): boolean {
  if (!inSameObject(write, read)) return false;
  // A loop with no fence goes on reading, whatever was signalled before it.
  const isStale = polling && canAvoidFences(polling, read);
  if (!isStale && (maySignal(write, read) || maySignal(read, write))) return false;
  if (entryOf(write.trace) === entryOf(read.trace)) return mayHappenInParallel(write, read);
  if (polling && isIdle(polling) && !write.trace.start && write.trace.method.heading.kind === "method")
    return !shareLock(write, read);
  // A setter is mostly called before the thread is started, unless the thread waits for what it sets.
  const isSetter = !write.trace.start && !(polling && (write.stored!.constant || isIdle(polling)));
  return !isSetter && mayHappenInParallel(write, read);
}

/** The accesses before or after one, nearest first, as far as the next fence. */
function unfenced(use: Use, direction: 1 | -1): Use[] {
  const { uses } = use.trace;
  const at = uses.indexOf(use);
  const near = direction > 0 ? uses.slice(at + 1, at + 1 + REACH) : uses.slice(Math.max(0, at - REACH), at).reverse();
  const fencesTo = (other: Use): unknown[] => (direction > 0 ? fencesBetween(use, other) : fencesBetween(other, use));
  return near.filter(
    (other) => !other.isAtomic && !areExclusive(other.branch, use.branch) && fencesTo(other).length === 0,
  );
}

function dependsOn(use: Use, test: Use, polling: Loop | undefined): boolean {
  return (!!polling && !polling.uses.includes(use)) || readsDeciding(use.branch).includes(test);
}

/** Message passing with the flag written first. */
function earlyFlag(write: Use, read: Use, polling: Loop | undefined): Cycle | undefined {
  const writes = write.trace.uses.filter((use) => use.isWrite && !use.isInitial);
  const later = writes.filter((use) => use.step > write.step && !areExclusive(use.branch, write.branch));
  if (later.length === 0 || later.some((use) => conflict(use, write))) return undefined;
  const held = write.object.identity.at(write.variable.key);
  const late = later
    .slice(0, REACH)
    .filter((use) => !use.isAtomic && !use.advances && !use.object.identity.isBelow(held));
  for (const received of unfenced(read, 1)) {
    if (received.isWrite || (received.isTested && received.loop) || !dependsOn(received, read, polling)) continue;
    const data = late.find((use) => conflict(use, received));
    if (!data || !mayHappenInParallel(data, received)) continue;
    // Data that is written again and again, or long after, may be there to be watched.
    const isOnce = data.loop === write.loop && !writes.some((use) => use !== data && conflict(use, data));
    const change = { ...data, site: data, write: data, isPossible: !isOnce || fencesBetween(write, data).length > 0 };
    return { kind: "early-write", first: [write], second: [read, received], remedies: [], change };
  }
  return undefined;
}

/** Message passing: one thread writes data and then a flag; the other tests the flag and then reads the data. */
function publication(write: Use, read: Use, polling: Loop | undefined): Cycle | undefined {
  if (write.isAtomic || read.isAtomic) return undefined;
  const [before, after] = [unfenced(write, -1), unfenced(read, 1)];
  // What a constructor wrote further down may be safe behind a final field.
  const sent = before.filter((use) => use.isWrite && (!use.isInitial || use.object === write.stored!.object));
  for (const received of after) {
    if (received.isWrite || received.variable === read.variable || !dependsOn(received, read, polling)) continue;
    const data = sent.find((use) => conflict(use, received));
    if (!data || shareLock(data, received)) continue;
    // Any other field that is written after the data and read before it would order the two as well.
    const tested = [...unfenced(read, -1), ...after].filter((use) => !use.isWrite && use.step < received.step);
    const relays = [...sent, ...unfenced(write, 1)].filter(
      (use) => use.isWrite && use.step > data.step && tested.some((other) => other.isTested && conflict(use, other)),
    );
    const remedies = [write, ...relays].map(({ variable }) => [variable]);
    return { kind: "publication", first: [data, write], second: [read, received], remedies };
  }
  return undefined;
}

/** Store buffering, as in Dekker's algorithm: each thread raises its own flag and then tests the other's. */
function mutualFlags(write: Use, read: Use, tests: Map<Trace, Map<Use, unknown>>): Cycle | undefined {
  // A volatile access to one of the two flags is no help, so only the other fences count.
  const isUnfenced = (a: Use, b: Use): boolean => {
    const isAccess = ({ step }: Fence): boolean => a.trace.uses.some((use) => use.step === step);
    return fencesBetween(a, b).every(isAccess) && !areExclusive(a.branch, b.branch);
  };
  for (const otherRead of tests.get(write.trace)!.keys()) {
    if (otherRead.step < write.step || otherRead.step > write.step + REACH || otherRead.variable === write.variable)
      continue;
    const otherWrite = read.trace.uses.findLast(
      (use) => use.isWrite && !use.isInitial && use.step < read.step && conflict(use, otherRead),
    );
    if (!otherWrite?.stored!.constant || !write.stored!.constant || !mayHappenInParallel(otherWrite, otherRead))
      continue;
    if (!isUnfenced(write, otherRead) || !isUnfenced(otherWrite, read)) continue;
    const plain = [write, otherWrite].filter(({ isAtomic }) => !isAtomic).map(({ variable }) => variable);
    if (plain.length > 0)
      return { kind: "mutual-flags", first: [write, otherRead], second: [otherWrite, read], remedies: [plain] };
  }
  return undefined;
}

/** The smallest cycle: while a loop passes no fence, each read of its flag may be moved up to the first. */
function staleLoop(write: Use, read: Use, polling: Loop | undefined): Cycle | undefined {
  if (!polling || read.isAtomic || write.isAtomic || !canAvoidFences(polling, read)) return undefined;
  return { kind: "stale-loop", first: [write], second: [read], remedies: [[write.variable]] };
}
