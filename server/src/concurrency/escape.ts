/** Thread escape: which fields belong to objects that reach a second thread, and are written there or meanwhile. */
import { group } from "d3-array";
import { isFieldAccess } from "../flow/graph";
import type { ThreadAccess, Sharing } from "../protocol/threads";
import type { HeapObject } from "./heap";
import { isMadeByMany } from "./parallel";
import { threadAccessAt, threadOf } from "./thread-accesses";
import type { Scenario } from "./scenarios";
import type { Sketches } from "./sketches";
import { entryOf, type Use, type Variable } from "./trace";

const MAX_LISTED = 3;
const STRONGEST_FIRST: Sharing["evidence"][] = ["threads", "volatile", "handle", "lock"];
/** A field that is written in fewer places, and never from its old value, is mostly a setting or is set at the end. */
const MIN_ROUTINE_WRITES = 3;

/** Gathers the evidence of all scenarios. */
export class SharedFields {
  /** With all writers and readers. It holds no `Use`, which would keep its whole scenario alive. */
  private readonly found = new Map<Variable, Sharing>();

  constructor(private readonly sketches: Sketches) {}

  addScenario({ traces }: Scenario): void {
    const uses = traces.flatMap((trace) => trace.uses.filter((use) => !use.isInitial && !use.variable.isFinal));
    const hasThreads = traces.some(({ start }) => start);
    for (const [variable, all] of group(uses, (use) => use.variable)) {
      const writes = all.filter(({ isWrite }) => isWrite);
      if (writes.length === 0) continue;
      const advances = writes.some((use) => use.advances);
      const met = hasThreads && [...group(all, ({ object }) => object.identity).values()].find(isUsedByTwo);
      if (met) this.add(variable, "threads", advances || isNearItsThread(met), met);
      else if (writes.some(({ isAtomic }) => isAtomic)) {
        const isHandled = writes.some((use) => use.isHandled);
        this.add(variable, variable.isVolatile ? "volatile" : "handle", advances || isHandled, all);
      } else if (writes.some(isGuarded)) {
        const moves = writes.some((use) => use.advances && isGuarded(use));
        this.add(variable, "lock", moves && writes.every(({ locks }) => locks.length > 0), all);
      }
    }
  }

  /** By field key. It adds the volatile fields, which are meant to be shared wherever they are used. */
  finish(): Map<string, Sharing> {
    const { sketches, found } = this;
    const accesses = new Map<Variable, Record<"writes" | "reads", ThreadAccess[]>>();
    for (const method of sketches.summaries.flatMap(({ methods }) => methods)) {
      for (const event of method.heading.kind === "constructor" ? [] : method.events) {
        if (!isFieldAccess(event)) continue;
        const variable = sketches.variable(event.field);
        if (!variable.isVolatile && !found.has(variable)) continue;
        if (!accesses.has(variable)) accesses.set(variable, { writes: [], reads: [] });
        const { line, column, length } = event;
        const { writes, reads } = accesses.get(variable)!;
        (event.kind === "put" ? writes : reads).push(threadAccessAt({ method, line, column, length }));
      }
    }
    for (const [variable, { writes, reads }] of accesses) {
      if (!found.has(variable) && writes.length > 0)
        found.set(variable, { evidence: "volatile", likely: false, writers: writes, readers: reads });
      const known = found.get(variable);
      // A scenario with no thread leaves out the methods that only read.
      if (known && known.evidence !== "threads") known.readers = [...reads, ...known.readers];
      if (known && known.evidence !== "lock" && writes.length >= MIN_ROUTINE_WRITES) known.likely = true;
    }
    return new Map([...found].map(([{ key }, each]) => [key, shortened(each)]));
  }

  private add(variable: Variable, evidence: Sharing["evidence"], likely: boolean, uses: Use[]): void {
    const known = this.found.get(variable);
    if (known) known.likely ||= likely;
    if (known && STRONGEST_FIRST.indexOf(known.evidence) <= STRONGEST_FIRST.indexOf(evidence)) return;
    const [writes, reads] = [true, false].map((wanted) => uses.filter(({ isWrite }) => isWrite === wanted));
    const [writers, readers] = [writes, reads].map((some) =>
      some.map((use) => threadAccessAt(use, evidence === "threads" ? threadOf(use) : undefined)),
    );
    const isAlwaysHeld = ({ identity }: HeapObject): boolean =>
      writes.every(({ locks }) => locks.some((each) => each.identity === identity));
    const lock = writes[0].locks.find(isAlwaysHeld)?.label;
    this.found.set(variable, { evidence, likely: known?.likely ?? likely, writers, readers, lock });
  }
}

function shortened({ evidence, likely, writers, readers, lock }: Sharing): Sharing {
  const few = (all: ThreadAccess[]): ThreadAccess[] => {
    const distinct = group(all, ({ method, thread }) => (evidence === "threads" && thread) || method);
    // Those in a thread come first, so that both sides are among the few that are kept.
    const firsts = [...distinct.values()].map(([first]) => first);
    return firsts.sort((a, b) => Number(!a.thread) - Number(!b.thread)).slice(0, MAX_LISTED);
  };
  return { evidence, likely, writers: few(writers), readers: few(readers), lock };
}

/** All entries count as one thread. It doesn't matter whether the two take turns: the object has reached both. */
function isUsedByTwo(uses: Use[]): boolean {
  if (!uses.some(({ isWrite }) => isWrite)) return false;
  const [first] = uses;
  const inOtherThread = ({ trace }: Use): boolean => {
    const [a, b] = [trace.start?.site, first.trace.start?.site];
    if (!a || !b) return a !== b;
    // Two entries that reach one start are two ways to the same thread.
    const isSameStart = a.method === b.method && a.line === b.line && a.column === b.column;
    return trace !== first.trace && (!isSameStart || entryOf(trace) === entryOf(first.trace));
  };
  return uses.some((use) => inOtherThread(use) || (use.isWrite && isMadeByMany(use)));
}

/** Whoever wrote the start had the field in mind: it is in the same file, or in an object made for the occasion. */
function isNearItsThread(uses: Use[]): boolean {
  return uses.some(({ trace: { start }, variable, object }) => {
    if (!start) return false;
    const { unit } = start.site.method;
    return (
      unit.classes.some(({ id }) => id === variable.classId) ||
      (object.isCreated &&
        object.birth!.trace === start.parent &&
        start.parent.method.heading.kind === "method" &&
        object.creator?.method.unit === unit)
    );
  });
}

/** A lock shows that its own object is meant to be shared. Of other objects that the code reaches it says little. */
function isGuarded({ locks, object }: Use): boolean {
  return !object.base.birth && locks.some((lock) => lock === object || lock.holder === object);
}
