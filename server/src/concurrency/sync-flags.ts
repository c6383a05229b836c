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

function usesContainer(unit: FileSummary): boolean {
  const isOnContainer = ({ callee }: CallEvent): boolean => !!callee && CONCURRENT_CONTAINER.test(callee.classId);
  if (!hasContainer.has(unit))
    hasContainer.set(
      unit,
      unit.methods.some((method) => callsAny(method, isOnContainer)),
    );
  return hasContainer.get(unit)!;
}

/** It locks, waits, starts a thread or writes atomically, or may put a new object into a concurrent container. */
export function synchronizes(method: MethodSummary): boolean {
  return (
    method.sketch.syncFlags !== 0 ||
    (callsAny(method, ({ creates }) => creates !== undefined) &&
      callsAny(method, ({ callee, name }) => callee?.role === "put" || ATOMIC_METHODS.swaps.test(name)) &&
      usesContainer(method.unit))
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
    relays = methods.filter((method) => !starters.has(method) && callsAny(method, isRelay));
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
