/** Finds two fields of one object that different threads keep busy, and so are better off in different cache lines. */
import { group } from "d3-array";
import type { HeapObject } from "./heap";
import { mayHappenInParallel, shareLock } from "./parallel";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { branchesOf, type Loop, loopsOf, onePerField, type Trace, type Use } from "./trace";

export interface Contention {
  /**
   * `threads`: two threads that the sources start are each in a busy loop. `ends`: different methods each move on a
   * cursor of their own, as in a queue. `spin`: one field is waited on in a spin loop, and the other is fought over.
   */
  evidence: "threads" | "ends" | "spin";
  /** The class of the object. */
  classId: string;
  written: Use;
  used: Use;
}

export interface Rivalry {
  contentions: Contention[];
  /** Writes by different threads, however rare. */
  apart: [Use, Use][];
}

/** A write under more tests than this is taken to be rare. */
const MAX_TESTS = 1;

/** What one trace does to one object. Each list has one use for each field. */
interface Side {
  trace: Trace;
  uses: Use[];
  writes: Use[];
  busy: Use[];
  busyWrites: Use[];
}

function has(uses: Use[], { variable }: Use): boolean {
  return uses.some((use) => use.variable === variable);
}

/** It ends when a compare-and-set succeeds, which is mostly at once. */
function isRetry({ exits }: Loop): boolean {
  return exits.some(({ isHandled }) => isHandled);
}

/** The quick loop that makes it in most passes. */
export function busyLoopOf({ loop: innermost, branch, stored, isRetried }: Use): Loop | undefined {
  const loop = [...loopsOf(isRetried ? innermost?.outer : innermost)].find((each) => !isRetry(each));
  if (!loop || loop.isSlow || loop.walks) return undefined;
  const isExit = (read: Use): boolean => loop.exits.includes(read);
  const tests = [...branchesOf(branch, loop.branch)].filter(({ choice }) => !choice.reads.some(isExit));
  return tests.length <= (stored?.constant ? 0 : MAX_TESTS) ? loop : undefined;
}

function sideOf(trace: Trace, all: Use[]): Side {
  const busy = all.filter(busyLoopOf);
  const busyWrites = onePerField(busy.filter(({ isWrite }) => isWrite));
  const writes = onePerField(all.filter(({ isWrite }) => isWrite));
  return { trace, uses: onePerField(all), writes, busy: onePerField([...busyWrites, ...busy]), busyWrites };
}

export function rivalryIn(sketches: Sketches, scenario: Scenario, usesOf: (trace: Trace) => Use[]): Rivalry {
  const { outermost, self, classId } = scenario;
  const rivalry: Rivalry = { contentions: [], apart: [] };
  const hasThreads = outermost.some(({ start }) => start);
  const uses = outermost
    .filter(({ start, method }) => start ?? method.heading.kind === "method")
    .flatMap(usesOf)
    .filter(({ isInitial, variable, object }) => !isInitial && !variable.isStatic && !object.isOneOfMany)
    .filter(({ object }) => hasThreads || object === self);
  for (const [object, all] of group(uses, (use) => use.object.identity)) {
    if (!all.some(({ isWrite }) => isWrite)) continue;
    const sides = [...group(all, ({ trace }) => trace)].map(([trace, own]) => sideOf(trace, own));
    if (hasThreads) betweenThreads(sides, classOf(all), rivalry);
    for (const [written, used] of object === self ? ends(sketches, sides, all) : []) {
      rivalry.contentions.push({ evidence: "ends", classId, written, used });
      rivalry.apart.push([written, used]);
    }
  }
  return rivalry;
}

function classOf(uses: Use[]): HeapObject["classId"] {
  return uses.find(({ object }) => object.classId)?.object.classId;
}

function subclassOf(written: Use, used: Use): string {
  return (used.trace.inherited.includes(used) ? written : used).variable.classId;
}

function betweenThreads(sides: Side[], classId: string | undefined, { contentions, apart }: Rivalry): void {
  for (const one of sides) {
    for (const other of sides) {
      if (one === other || !(one.trace.start ?? other.trace.start)) continue;
      // A field that both threads use is truly shared, and its line moves between them whatever its neighbours are.
      for (const written of one.busyWrites.filter((use) => !has(other.busy, use))) {
        for (const used of other.busy.filter((use) => !has(one.busyWrites, use) && mayHappenInParallel(written, use)))
          contentions.push({ evidence: "threads", classId: classId ?? subclassOf(written, used), written, used });
      }
      if (!one.trace.start) continue;
      // What an entry writes just once may be a setting, from before the thread was started.
      const theirs = other.writes.filter(
        (use) => !has(one.writes, use) && (other.trace.start ?? use.loop ?? use.advances),
      );
      for (const a of one.writes.filter((use) => !has(other.writes, use)))
        for (const b of theirs) if (mayHappenInParallel(a, b)) apart.push([a, b]);
    }
  }
}

/** Pairs of cursors into one structure that are made for concurrent use, and that most entries move only one of. */
function ends(sketches: Sketches, sides: Side[], all: Use[]): [Use, Use][] {
  const isCursor = ({ variable: { isReference, isFinal, type } }: Use): boolean =>
    !isReference || isFinal || sketches.isLinked(type);
  const advances = all.filter((use) => use.advances && !use.trace.start && (use.isAtomic || use.locks.length > 0));
  const byField = [...group(advances, ({ variable }) => variable).values()].filter(([use]) => isCursor(use));
  return byField.flatMap((first, index) =>
    byField.slice(index + 1).flatMap((second): [Use, Use][] => {
      if (first[0].variable.type !== second[0].variable.type) return [];
      const both = sides.filter(({ writes }) => has(writes, first[0]) && has(writes, second[0]));
      const alone = (uses: Use[]): Use[] => uses.filter((use) => !both.some(({ trace }) => trace === use.trace));
      const [a, b] = [alone(first), alone(second)];
      const [sidesA, sidesB] = [a, b].map((uses) =>
        sides.filter((side) => uses.some(({ trace }) => trace === side.trace)),
      );
      if (a.length === 0 || b.length === 0 || both.length > sidesA.length + sidesB.length) return [];
      const [usesA, usesB] = [sidesA, sidesB].map((each) => each.flatMap(({ uses }) => uses));
      const shareArray = usesA.some((use) => use.variable.type.endsWith("[]") && has(usesB, use));
      const isOneStructure = shareArray || has(usesA, b[0]) || has(usesB, a[0]);
      return isOneStructure && !a.some((x) => b.some((y) => shareLock(x, y))) ? [[a[0], b[0]]] : [];
    }),
  );
}
