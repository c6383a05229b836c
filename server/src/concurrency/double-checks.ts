/** Finds double-checked locking that doesn't work. */
import { isUnsafeToRace } from "../jdk/classes";
import type { Cycle } from "./cycles";
import { areExclusive, conflict } from "./parallel";
import type { Sketches } from "./sketches";
import { readsDeciding, type Trace, type Use } from "./trace";

/** A test outside a lock and the same test inside it show that the author expects two threads to race here. */
export function doubleChecks(sketches: Sketches, { uses, barriers }: Trace): Cycle[] {
  return uses.flatMap((write): Cycle | [] => {
    if (!write.isWrite || write.isAtomic || write.isInitial || write.advances || write.locks.length === 0) return [];
    const checks = readsDeciding(write.branch).filter((read) => conflict(read, write));
    const inner = checks.find(({ locks }) => locks.length > 0);
    const outer = checks.find(({ locks, isAtomic }) => locks.length === 0 && !isAtomic);
    if (!inner || !outer || write.object.base.isCreated || !belongTogether(outer, inner)) return [];
    const isInside = (step: number): boolean => step > inner.step && step < write.step;
    if (barriers.some(isInside)) return [];
    const written = uses.filter((use) => use.isWrite && !use.isAtomic && isInside(use.step));
    const isReceived = (use: Use, data: Use): boolean =>
      !use.isWrite &&
      (use.step > write.step || (use.step > outer.step && areExclusive(use.branch, write.branch))) &&
      use.locks.length === 0 &&
      conflict(use, data);
    // Whoever gets a new object will use it. Other data counts only where it is seen to be read with no lock.
    const data =
      written.findLast(({ object }) => object === write.stored!.object) ??
      written.findLast((each) => each.variable !== write.variable && uses.some((use) => isReceived(use, each)));
    if (!data && !isMutable(sketches, write)) return [];
    const received = uses.filter((use) => data && isReceived(use, data)).slice(0, 1);
    const first = data ? [data, write] : [write];
    return { kind: "double-check", first, second: [outer, ...received], remedies: [[write.variable]] };
  });
}

/** Two tests that are far apart are each there for a reason of their own. */
export function belongTogether(outer: Use, inner: Use): boolean {
  const isBetween = ({ step, variable }: Use): boolean => step > outer.step && step < inner.step && !variable.isFinal;
  return inner.method === outer.method || (inner.method.isPrivate && !outer.trace.uses.some(isBetween));
}

/** What it stores is known to have state that is not final. */
function isMutable(sketches: Sketches, { variable, stored, wasFilled = false }: Use): boolean {
  if (!variable.isReference || stored!.constant) return false;
  // A new array's zeros are seen by every thread.
  if (variable.type.endsWith("[]")) return wasFilled;
  const classId = stored!.object?.isCreated ? stored!.object.classId : undefined;
  return classId !== undefined && isUnsafeToRace(classId) && !sketches.shapeOf(classId);
}
