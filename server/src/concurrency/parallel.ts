/** May happen in parallel: whether two accesses can be made at the same time, given starts, joins and locks. */
import type { HeapObject } from "./heap";
import { type Branch, loopsOf, type Moment, type Trace, type Use } from "./trace";

/** A trace and those that started it, its entry first. */
function lineage(trace: Trace): Trace[] {
  return trace.start ? [...lineage(trace.start.parent), trace] : [trace];
}

/** No one run goes both ways. */
export function areExclusive(a: Branch | undefined, b: Branch | undefined): boolean {
  while (a && b && a.choice !== b.choice) {
    if (a.choice.step > b.choice.step) a = a.outer;
    else b = b.outer;
  }
  return !!a && !!b && a.arm !== b.arm;
}

/** Each of the threads that run a trace has an object of its own in this place. */
function isPrivateTo({ start }: Trace, line: Trace[], object: HeapObject): boolean {
  const { birth } = object.base;
  if (object.isOneOfMany) return true;
  if (!birth) return false;
  if (!line.slice(0, line.indexOf(start!.parent) + 1).includes(birth.trace)) return true;
  return (
    birth.loop !== undefined &&
    (!start!.loop || birth.loop === start!.loop || ![...loopsOf(start!.loop)].includes(birth.loop))
  );
}

/** Several threads make this access, to the same object. */
export function isMadeByMany({ trace, object }: Pick<Use, "trace" | "object">): boolean {
  const line = lineage(trace);
  return line.some((each) => each.start?.isMany && !isPrivateTo(each, line, object));
}

function isSetUp({ method: { heading } }: Trace): boolean {
  return heading.kind !== "method";
}

function isMain({ method }: Trace): boolean {
  return method.heading.name === "main";
}

/** Entries are taken to be called one after another, so only a thread that outlives its entry can meet another. */
function acrossEntries(a: Use, [entryA, threadA]: Trace[], b: Use, [entryB, threadB]: Trace[]): boolean {
  if ([entryA, entryB].some(isMain) && ![entryA, entryB].some(isSetUp)) return false;
  if (isSetUp(entryA) && isSetUp(entryB) && entryA.method.heading.kind === entryB.method.heading.kind) return false;
  const outlives = (thread: Trace | undefined): boolean => thread?.start!.to === Infinity;
  const comesLater = (use: Use, entry: Trace, thread: Trace | undefined): boolean =>
    !isSetUp(entry) && (thread?.start!.from ?? use.step) < entry.firstJoin;
  if (threadA && threadB && takeTurns(threadA, threadB)) return false;
  return (outlives(threadA) && comesLater(b, entryB, threadB)) || (outlives(threadB) && comesLater(a, entryA, threadA));
}

function takeTurns(a: Trace, b: Trace): boolean {
  const [first, second] = [a.start!, b.start!];
  if (first.after?.includes(b) || second.after?.includes(a)) return true;
  return first.queue !== undefined && first.queue.identity === second.queue?.identity;
}

/** Whether the threads of two accesses can be at them at once, if no lock were in the way. */
export function mayOverlap(a: Use, b: Use): boolean {
  const [lineA, lineB] = [lineage(a.trace), lineage(b.trace)];
  if (a.trace === b.trace) return isMadeByMany(a) && isMadeByMany(b);
  if (lineA[0] !== lineB[0]) return acrossEntries(a, lineA, b, lineB);
  let depth = 1;
  while (lineA[depth] === lineB[depth]) depth++;
  const [childA, childB] = [lineA.at(depth), lineB.at(depth)];
  if (childA && childB && takeTurns(childA, childB)) return false;
  const spanOf = (use: Use, child: Trace | undefined): { from: number; to: number; branch: Branch | undefined } =>
    child?.start ?? { from: use.step, to: use.step, branch: use.branch };
  const [x, y] = [spanOf(a, childA), spanOf(b, childB)];
  return x.from < y.to && y.from < x.to && !areExclusive(x.branch, y.branch);
}

/** A lock of which nothing is known may be any other. */
export function shareLock(a: Moment, b: Moment): boolean {
  const isVague = (lock: HeapObject): boolean => lock.isOneOfMany || (!!lock.base.birth && !lock.base.isCreated);
  return a.locks.some((x) => b.locks.some((y) => x.identity === y.identity || isVague(x) || isVague(y)));
}

export function mayHappenInParallel(a: Use, b: Use): boolean {
  return mayOverlap(a, b) && !shareLock(a, b);
}

/** They are known to be in one object. */
export function inSameObject(a: Use, b: Use): boolean {
  return a.object.identity === b.object.identity && !a.object.isOneOfMany && !b.object.isOneOfMany;
}

/** They are of one field of one object. */
export function conflict(a: Use, b: Use): boolean {
  return a.variable === b.variable && inSameObject(a, b);
}
