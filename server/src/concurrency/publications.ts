/** Watches an object from the moment that it is stored where other threads can find it, for what still changes it. */
import type { MethodSummary } from "../index/summary";
import { ELEMENT } from "../flow/graph";
import type { HeapObject } from "./heap";
import { conflict } from "./parallel";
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
  /**
   * A `field` or a concurrent `container` gets the object. A `flag` is a double-checked field, which says that the
   * rest of its own object is ready.
   */
  kind: "field" | "container" | "flag";
  /** For a container, as if of the field that holds it. */
  write: Use;
  /** The names that the object has. */
  objects: HeapObject[];
  /** It is not known to be new, so a change may be no part of setting it up. */
  mayBeOld?: boolean;
  frame: Frame;
  /** The tests of the same field that the write stands under. */
  tests: Use[];
  /** The branch in which it initialises the field lazily. */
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

/** Objects get their listeners, and are closed, when they are already in use. What a getter writes is a cache. */
const IN_USE =
  /^((add|register)\w*(Listener|Observer)s?|subscribe|close|dispose|hashCode|toString)$|^(get|is)(?![a-z])/;
/** In terms of a sketch. */
const MAX_SETTER_SIZE = 9;
/** After this many calls and writes that have to do with other things, a method has moved on to using the object. */
const MAX_OTHER_WORK = 4;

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
function isSettingUp({ scope, holders, obstacles }: Publication, branch: Branch | undefined, inner: Frame): boolean {
  if (scope) return isWithin(branch, scope);
  if (obstacles.length > MAX_OTHER_WORK) return false;
  const holder = [...framesOf(inner)].find((frame) => holders.has(frame));
  return holder !== undefined && isWithin(branch, holders.get(holder));
}

export function noteWrite(walker: Walker, write: Use, frame: Frame): void {
  if (write.isInitial) return;
  if (!write.isAtomic) noteChange(walker, write.object, frame, { site: write, write });
  for (const each of write.trace.publications) if (!holds(each, write.object)) addObstacle(each, frame);
  if (write.isAtomic || write.locks.length > 0 || walker.at.nearThreads) notePublication(walker, write, frame, "field");
}

export function notePublication(walker: Walker, write: Use, frame: Frame, kind: "field" | "container"): void {
  const { variable, object: place, stored, branch, trace, advances } = write;
  const tests = readsDeciding(branch).filter((read) => conflict(read, write));
  const object = stored!.object;
  const add = (part: Pick<Publication, "kind" | "objects" | "scope" | "mayBeOld">): void => {
    const holders = holdersOf(object, frame, branch);
    trace.publications.push({ ...part, write, frame, tests, holders, changes: [], reads: [], obstacles: [] });
  };
  const isLocked = ({ locks }: Use): boolean => locks.length > 0;
  const isDoubleChecked = isLocked(write) && !tests.every(isLocked);
  if (isDoubleChecked && tests.some(isLocked) && !advances && !write.isHandled)
    add({ kind: "flag", objects: [place, walker.statics], scope: scopeOf(branch, tests) });
  if (!variable.isReference || stored!.constant) return;
  const isLazy = [...branchesOf(branch)].every(({ choice: { reads, nullTests } }) =>
    reads.every((read) => !tests.includes(read) || nullTests.includes(read)),
  );
  const scope = isLazy ? scopeOf(branch, tests) : undefined;
  // What has no known origin is taken to be new if it is an array, or is stored lazily with threads in mind.
  const takesNew = variable.type.endsWith("[]") || (scope && (isDoubleChecked || write.isAtomic));
  const isNew = object?.isCreated ? object.birth!.trace === trace : takesNew && (!object || object.isResult);
  const names = kind === "field" ? [place.at(variable.key), place.load(variable.key)] : [];
  if (kind === "container" && holdsOne(write)) names.push(place.at(ELEMENT));
  if (isNew || scope || isDoubleChecked)
    add({ kind, scope, objects: object ? [object, ...names] : names, mayBeOld: !isNew });
}

function holdsOne({ variable }: Use): boolean {
  return variable.type.endsWith("AtomicReference");
}

/** The branch of the innermost test, or of the outer one where a method has just two. */
function scopeOf(inner: Branch | undefined, tests: Use[]): Branch | undefined {
  const test = tests.length === 2 && tests[0].method === tests[1].method ? tests[1] : tests.at(0);
  return test && [...branchesOf(inner)].findLast(({ choice }) => choice.reads.includes(test));
}

function holdersOf(object: HeapObject | undefined, frame: Frame, branch: Branch | undefined): Publication["holders"] {
  const holders = new Map([[frame, branch]]);
  for (const { caller, branch: atCall } of object ? framesOf(frame) : [])
    if (caller && [...caller.locals.values()].some((each) => each.object === object)) holders.set(caller, atCall);
  return holders;
}

type How = Pick<Change, "site" | "write" | "call" | "isPossible">;

export function noteChange(walker: Walker, object: HeapObject | undefined, frame: Frame, how: How): void {
  for (const publication of object ? walker.at.trace.publications : [])
    if (holds(publication, object!)) addChange(walker, publication, object!, frame, how);
}

/** A method that is not followed can reach the field through its own object. */
export function noteOwnCall(walker: Walker, self: HeapObject, frame: Frame, how: How): void {
  for (const publication of walker.at.trace.publications) {
    if (publication.kind === "field" && publication.scope && publication.write.object === self)
      addChange(walker, publication, publication.objects[0], frame, { ...how, isPossible: true });
  }
}

function addChange(walker: Walker, publication: Publication, object: HeapObject, frame: Frame, how: How): void {
  const { trace, branch, locks } = walker.at;
  if (!isSettingUp(publication, branch, frame) || !isFilling(publication, object, frame, how)) return;
  // An object that guards itself is meant to change.
  if (publication.kind !== "flag" && locks.some((lock) => holds(publication, lock))) return;
  const origin = [...framesOf(frame)].includes(publication.frame) ? publication.frame.origin : undefined;
  const isPossible = how.isPossible || publication.mayBeOld;
  publication.changes.push({ ...how, isPossible, object, trace, branch, locks, step: walker.step++, origin });
}

function isFilling(publication: Publication, object: HeapObject, frame: Frame, how: How): boolean {
  const { kind, write, holders } = publication;
  const calls = [...framesOf(frame)].filter(({ self }) => self && self !== write.object && holds(publication, self));
  if ([how.call ?? "", ...calls.map(({ method }) => method.heading.name)].some((name) => IN_USE.test(name)))
    return false;
  if (kind === "flag")
    return (
      !how.isPossible && how.write?.variable !== write.variable && !object.isBelow(write.object.at(write.variable.key))
    );
  // What is registered or queued mostly has a life of its own, which longer methods start.
  const isSetter = holders.has(frame.caller!) && frame.method.sketch.size <= MAX_SETTER_SIZE;
  return kind === "field" || holdsOne(write) || holders.has(frame) || isSetter;
}

export function noteRead(read: Use, frame: Frame): void {
  for (const each of read.trace.publications) {
    if (each.write.variable !== read.variable) continue;
    if (each.frame === frame && each.write.object === read.object) each.reads.push(read);
    else addObstacle(each, frame);
  }
}

/** Something happens that may run any code, or tell another thread to go ahead. */
export function noteObstacle(walker: Walker): void {
  for (const each of walker.at.trace.publications) addObstacle(each, walker.at.frame);
}

function addObstacle({ frame, obstacles }: Publication, inner: Frame | undefined): void {
  if (obstacles.at(-1) !== frame.site && [...framesOf(inner)].includes(frame)) obstacles.push(frame.site!);
}

/** A call with these values may be part of setting up an object that is already published. */
export function mayBeSettingUp(walker: Walker, target: MethodSummary, values: Datum[], frame: Frame): boolean {
  const { trace, branch } = walker.at;
  const canReach = (publication: Publication): boolean =>
    target.unit === publication.frame.method.unit ||
    values.some(({ object }) => object && (holds(publication, object) || object.isUnderConstruction));
  return trace.publications.some((each) => canReach(each) && isSettingUp(each, branch, frame));
}
