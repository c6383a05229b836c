/** Tells, from names alone, which methods are worth walking. Most code has nothing to do with threads. */
import { group } from "d3-array";
import { ATOMIC_METHODS } from "../jdk/atomics";
import { CONCURRENT_CONTAINER } from "../jdk/collections";
import { type CallEvent, isAccess, isFieldAccess } from "../flow/graph";
import { SyncFlag } from "../flow/sketch/terms";
import type { FileSummary, MethodSummary } from "../index/summary";

/** How many calls may lie between a method and the one with the sync flag, for the sync flag to count as its own. */
const MAX_RELAYS = 2;

export function callsAny({ events }: MethodSummary, isWanted: (call: CallEvent) => boolean | undefined): boolean {
  return events.some((event) => !isAccess(event) && isWanted(event));
}

const hasContainer = new WeakMap<FileSummary, boolean>();

/** It locks, waits, starts a thread or writes atomically, or may put a new object into a concurrent container. */
export function synchronizes(method: MethodSummary): boolean {
  const { unit, sketch } = method;
  if (sketch.syncFlags !== 0) return true;
  if (!hasContainer.has(unit))
    hasContainer.set(
      unit,
      unit.sketches.callees.some(({ classId }) => CONCURRENT_CONTAINER.test(classId)),
    );
  return (
    hasContainer.get(unit)! &&
    callsAny(method, ({ callee, name }) => callee?.role === "put" || ATOMIC_METHODS.swaps.test(name)) &&
    callsAny(method, ({ creates }) => creates !== undefined)
  );
}

export function writesFields({ events }: MethodSummary): boolean {
  return events.some((event) => isFieldAccess(event) && event.kind === "put");
}

/** The methods that start a thread, or that give an argument to a method of the same name as one that does. */
export function startersAmong(methods: MethodSummary[]): Set<MethodSummary> {
  const starters = new Set(methods.filter(({ sketch }) => sketch.syncFlags & SyncFlag.starts));
  let relays = [...starters];
  for (let round = 0; round < MAX_RELAYS; round++) {
    const byClass = group(
      relays.filter(({ heading }) => heading.parameters.length > 0),
      ({ classId }) => classId,
    );
    if (byClass.size === 0) break;
    const isRelay = ({ callee, name }: CallEvent): boolean | undefined =>
      callee && byClass.get(callee.classId)?.some(({ heading }) => heading.name === name);
    const units = new Set(methods.map(({ unit }) => unit));
    relays = [...units]
      .filter(({ sketches }) => sketches.callees.some(({ classId }) => byClass.has(classId)))
      .flatMap((unit) => unit.methods.filter((method) => !starters.has(method) && callsAny(method, isRelay)));
    for (const method of relays) starters.add(method);
  }
  return starters;
}

/** The methods with a sync flag, and those of `methods` that lead to one of them. */
export function leadingToSync(methods: MethodSummary[], around: MethodSummary[]): Set<MethodSummary> {
  const found = new Set([...methods, ...around].filter(synchronizes));
  const names = new Set([...found].map(({ heading }) => heading.name));
  const leadsOn = ({ callee, name }: CallEvent): boolean => !callee?.inLibrary && name !== "<init>" && names.has(name);
  for (let round = 0; round < MAX_RELAYS; round++) {
    for (const method of methods.filter((each) => !found.has(each) && callsAny(each, leadsOn))) {
      found.add(method);
      names.add(method.heading.name);
    }
  }
  return found;
}
