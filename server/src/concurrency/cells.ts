/** Finds neighbours in one array that threads each write: its elements, or small objects that were created in a row. */
import { group } from "d3-array";
import { ELEMENT } from "../flow/graph";
import { ATOMIC_ARRAY, ATOMIC_METHODS, ATOMICS, atomicElementType } from "../jdk/atomics";
import { plainName } from "../jdk/classes";
import type { Call } from "./calls";
import { busyLoopOf } from "./contention";
import type { HeapObject } from "./heap";
import type { Counting, Index } from "./indexes";
import { isMadeByMany, mayHappenInParallel } from "./parallel";
import type { Scenario } from "./scenarios";
import { type Datum, loopsOf, type Site, UNKNOWN, type Use } from "./trace";
import type { Walker } from "./walker";

/** A place in an array or a list. */
export interface Cell {
  array: HeapObject;
  index: Index;
}

export interface CellWrite {
  /** Its object is the array. */
  write: Use;
  index: Index;
  /** The elements' type, if they are written themselves, and not the objects that they refer to. */
  type?: string;
}

export interface CellContention {
  write: Use;
  /** The same as `write`, where several threads run that. */
  other: Use;
  /** How many places apart the two threads write. */
  stride: number;
  /** What lies in a row: elements of a type, or the objects of a class. */
  cells: { type: string } | { classId: string; creation: HeapObject };
}

export function cellAt(array: HeapObject | undefined, index: Index | undefined): Cell | undefined {
  return array && index !== undefined ? { array, index } : undefined;
}

/** Each pass of the loop at hand takes the next one. */
export function nextIndex({ at: { trace, loop } }: Walker): Index | undefined {
  return loop && { stride: 1, per: { trace, loop } };
}

export function noteCellWrite(
  walker: Walker,
  cell: Cell | undefined,
  site: Site,
  how: Pick<Use, "stored" | "advances" | "isRetried"> & { type?: string },
): void {
  if (!cell) return;
  const { type, stored, advances, isRetried } = how;
  const flags = { isReference: false, isFinal: false, isVolatile: false, isStatic: false };
  const variable = walker.sketches.variable({ class: "", classId: "", name: ELEMENT, type: "", ...flags });
  const write = { ...walker.newUse(variable, cell.array, site, false, stored), advances, isRetried };
  write.trace.cells.push({ write, index: cell.index, type });
}

/** Where an object was taken from. One that a loop has just created and stored is known without an index. */
export function cellOf({ at }: Walker, { cell, object }: Datum): Cell | undefined {
  if (cell || !object?.heldBy || !object.birth?.loop || isMadeByMany({ trace: at.trace, object })) return cell;
  return { array: object.heldBy, index: { stride: 1, per: object.birth } };
}

/** Notes a write to an atomic or an atomic array. Gives the result, if that is a number for each caller. */
export function noteAtomicCall(walker: Walker, { callee, receiver, args, site, frame }: Call): Index | undefined {
  const [{ name }, owner] = [callee, plainName(callee.classId)];
  if (!ATOMIC_METHODS.writes.test(name)) return undefined;
  const how = {
    stored: ATOMIC_METHODS.advances.test(name) ? UNKNOWN : (args.at(-1) ?? UNKNOWN),
    advances: ATOMIC_METHODS.advances.test(name),
    isRetried: (frame.isTesting && ATOMIC_METHODS.compares.test(name)) || undefined,
  };
  if (ATOMIC_ARRAY.test(owner))
    noteCellWrite(walker, cellAt(receiver.object, args[0]?.index), site, { ...how, type: atomicElementType(owner) });
  if (!ATOMICS.has(owner)) return undefined;
  noteCellWrite(walker, cellOf(walker, receiver), site, how);
  const { trace, loop } = walker.at;
  return ATOMIC_METHODS.counts.test(name) ? { stride: 1, per: { trace, loop, isUnique: true } } : undefined;
}

/** Each of the threads that make a write has a value of its own, which it keeps through its busy loop. */
function differsByThread(write: Use, { trace, loop, isUnique }: Counting): boolean {
  const { loop: startedIn, task } = write.trace.start!;
  if (trace !== write.trace) return loop !== undefined && (loop === startedIn || loop === task?.birth?.loop);
  return !!isUnique && (!loop || [...loopsOf(busyLoopOf(write)!.outer)].includes(loop));
}

/** Nothing else is allocated between them, so they lie side by side. */
function cellsOf({ type, write }: CellWrite): CellContention["cells"] | undefined {
  if (type !== undefined) return { type };
  const [creation, ...others] = write.object.contents ?? [];
  const loop = creation?.birth?.loop;
  if (!creation?.isCreated || !creation.classId || others.some(({ classId }) => classId !== creation.classId))
    return undefined;
  const isAlone = loop?.creations === 1 + (creation.parts ?? 0) && !creation.birth!.trace.start;
  return isAlone ? { classId: creation.classId, creation } : undefined;
}

function* pairsIn(writes: CellWrite[]): Generator<[CellWrite, CellWrite, number]> {
  const busy = writes.filter(({ write }) => write.trace.start && busyLoopOf(write));
  for (const one of writes) {
    const { write, index } = one;
    if (typeof index === "number") {
      for (const other of busy.includes(one) ? busy : []) {
        const isBeside = typeof other.index === "number" && other.index > index && other.write.trace !== write.trace;
        // A cell that both threads write is truly shared.
        const isOwn = (own: CellWrite, { write: { trace } }: CellWrite): boolean =>
          !busy.some((each) => each.write.trace === trace && each.index === own.index);
        if (isBeside && isOwn(one, other) && isOwn(other, one) && mayHappenInParallel(write, other.write))
          yield [one, other, (other.index as number) - index];
      }
    } else if (index.per === "thread" && !write.trace.start) {
      // Whoever counts by the thread's id expects many threads to count at once.
      if (write.advances && write.locks.length === 0 && !write.object.identity.base.birth)
        yield [one, one, index.stride];
    } else if (busy.includes(one) && mayHappenInParallel(write, write)) {
      if (index.per === "thread" || differsByThread(write, index.per)) yield [one, one, index.stride];
    }
  }
}

export function cellContentionsIn({ outermost }: Scenario): CellContention[] {
  const writes = outermost.flatMap(({ cells }) => cells).filter(({ write }) => !write.object.isOneOfMany);
  return [...group(writes, ({ write }) => write.object.identity).values()].flatMap((own) =>
    [...pairsIn(own)].flatMap(([one, other, stride]) => {
      const cells = cellsOf(one);
      return cells && stride > 0 && one.type === other.type
        ? { write: one.write, other: other.write, stride, cells }
        : [];
    }),
  );
}
