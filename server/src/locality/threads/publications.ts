/** Watches an object from the moment that it is stored where other threads can find it, for what still changes it. */
import { ELEMENT, type HeapObject } from "./heap";
import { inSameObject } from "./parallel";
import {
  type Branch,
  branchesOf,
  type Datum,
  type Frame,
  type Moment,
  readsDeciding,
  type Site,
  type Use,
} from "./trace";
import type { Walker } from "./walker";

export interface Publication {
  /** Of a field, or into the concurrent container that the field holds. */
  write: Use;
  isInContainer: boolean;
  /** The names that the object has. */
  objects: HeapObject[];
  frame: Frame;
  /** The tests of the same field that the write stands under. With any, it initialises lazily. */
  tests: Use[];
  /** The branch in which it does so. */
  scope: Branch | undefined;
  /** The frames that have the object in hand, each with the branch that it was on. */
  holders: Map<Frame, Branch | undefined>;
  changes: Change[];
  /** The later reads of the field by the code of `frame` itself. */
  reads: Site[];
  /** Where `frame` goes on to do something that might depend on the field being set. */
  obstacles: Site[];
}

export interface Change extends Moment {
  object: HeapObject;
  /** Absent for an element of an array. */
  site?: Site;
  /** The write of a field. */
  write?: Use;
  /** The name of a method that was not followed. */
  call?: string;
  /** It is not known what that method does. */
  isPossible?: boolean;
  /** Where the publishing method makes it, or the call that leads to it. */
  origin?: Site;
}

/** Objects get their listeners when they are already in use, and what a getter writes is a cache. */
const IN_USE = /^(add|register)\w*(Listener|Observer)s?$|^(subscribe|hashCode|toString)$|^(get|is)(?![a-z])/;

function* framesOf(inner: Frame | undefined): Generator<Frame> {
  for (let frame = inner; frame; frame = frame.caller) yield frame;
}

function isWithin(inner: Branch | undefined, outer: Branch | undefined): boolean {
  return !outer || [...branchesOf(inner)].includes(outer);
}

function holds({ objects }: Publication, object: HeapObject): boolean {
  return objects.some((each) => object.isBelow(each));
}

/** The code at hand is still that which sets the object up, and not some that has come to use it. */
function isSettingUp({ scope, holders }: Publication, branch: Branch | undefined, inner: Frame): boolean {
  if (scope) return isWithin(branch, scope);
  const holder = [...framesOf(inner)].find((frame) => holders.has(frame));
  return holder !== undefined && isWithin(branch, holders.get(holder));
}

export function noteWrite(walker: Walker, write: Use, frame: Frame): void {
  const { publications } = write.strand;
  if (!write.isInitial) {
    if (!write.isAtomic) noteChange(walker, write.object, frame, { site: write, write });
    for (const each of publications) if (!holds(each, write.object)) addObstacle(each, frame);
  }
  if (write.variable.isReference) notePublication(walker, write, frame, false);
}

export function notePublication(walker: Walker, write: Use, frame: Frame, isInContainer: boolean): void {
  const { variable, object: place, stored, branch, locks, isAtomic, isInitial } = write;
  if (isInitial || stored!.constant || !(isAtomic || locks.length > 0 || walker.at.nearThreads)) return;
  const isSame = (read: Use): boolean => read.variable === variable && inSameObject(read, write);
  const guards = [...branchesOf(branch)].filter(({ choice }) => choice.reads.some(isSame));
  const testedIn = (guard: Branch): unknown => guard.choice.reads.find(isSame)!.method;
  const scope = guards.findLast((guard) => testedIn(guard) === testedIn(guards[0]));
  const object = stored!.object;
  // What a call gives is taken to be new only where it is stored lazily.
  const isNew = object?.isCreated ? object.birth!.strand === write.strand : scope && (!object || object.isResult);
  if (!isNew) return;
  const isOnly = isInContainer && variable.type.endsWith("AtomicReference");
  const names = isInContainer
    ? isOnly
      ? [place.at(ELEMENT)]
      : []
    : [place.at(variable.key), place.load(variable.key)];
  const holders = new Map([[frame, branch]]);
  for (const { caller, branch: atCall } of framesOf(frame))
    if (object && caller && [...caller.locals.values()].some((each) => each.object === object))
      holders.set(caller, atCall);
  const objects = object ? [object, ...names] : names;
  const tests = readsDeciding(branch).filter(isSame);
  const notes = { changes: [], reads: [], obstacles: [] };
  write.strand.publications.push({ write, isInContainer, objects, frame, tests, scope, holders, ...notes });
}

export function noteChange(
  walker: Walker,
  object: HeapObject | undefined,
  frame: Frame,
  how: Pick<Change, "site" | "write" | "call" | "isPossible">,
): void {
  const { strand, branch, locks } = walker.at;
  for (const publication of object ? strand.publications : []) {
    if (!holds(publication, object!) || !isSettingUp(publication, branch, frame)) continue;
    // An object that guards itself is meant to change.
    if (locks.some((lock) => holds(publication, lock))) continue;
    const frames = [...framesOf(frame)];
    const calls = frames.filter(({ self }) => self && holds(publication, self));
    if ([how.call ?? "", ...calls.map(({ method }) => method.heading.name)].some((name) => IN_USE.test(name))) continue;
    const origin = frames.includes(publication.frame) ? publication.frame.site : undefined;
    publication.changes.push({ ...how, object: object!, strand, branch, locks, step: walker.step++, origin });
  }
}

export function noteRead(read: Use, frame: Frame): void {
  for (const each of read.strand.publications) {
    if (each.write.variable !== read.variable) continue;
    if (each.frame === frame && each.write.object === read.object) each.reads.push(read);
    else addObstacle(each, frame);
  }
}

/** Something happens that may run any code, or tell another thread to go ahead. */
export function noteObstacle(walker: Walker): void {
  for (const each of walker.at.strand.publications) addObstacle(each, walker.at.frame);
}

function addObstacle({ frame, obstacles }: Publication, inner: Frame | undefined): void {
  if (obstacles.at(-1) !== frame.site && [...framesOf(inner)].includes(frame)) obstacles.push(frame.site!);
}

/** A call on these, or with them, may be part of setting up an object that is already published. */
export function mayBeSettingUp(walker: Walker, values: Datum[], frame: Frame): boolean {
  const { strand, branch } = walker.at;
  return strand.publications.some(
    (each) =>
      values.some(({ object }) => object && (holds(each, object) || object.isUnderConstruction)) &&
      isSettingUp(each, branch, frame),
  );
}
