/** What a call that is not followed does to the objects that it is given, as far as names tell. */
import { CHANGES, CHANGES_NOTHING, filledArgument, MAY_FILL, MEANT_TO_CHANGE } from "../jdk/changes";
import { JDK } from "../jdk/classes";
import { COLLECTION_TYPE, CONCURRENT_CONTAINER } from "../jdk/collections";
import type { Call } from "./calls";
import type { HeapObject } from "./heap";
import { noteChange, noteOwnCall, notePublication } from "./publications";
import type { Datum, Frame, Site } from "./trace";
import type { Walker } from "./walker";

/** The most exact class that is known. */
function classOf({ sketches }: Walker, { classId, field }: HeapObject, otherwise: string): string {
  const stored = field && sketches.program.classesStoredIn(field);
  return classId ?? (stored?.length === 1 ? stored[0] : otherwise);
}

/** A method that could not be resolved has no name. */
export function noteUnresolved(walker: Walker, values: Datum[], frame: Frame, site: Site): void {
  for (const { object } of values) {
    walker.touch(object);
    noteChange(walker, object, frame, { site, isPossible: true });
  }
}

export function noteUnfollowed(walker: Walker, { callee, receiver: { object }, args, frame, site }: Call): void {
  const { name: call, classId } = callee;
  for (const each of [object, ...args.map((arg) => arg.object)]) walker.touch(each);
  if (walker.at.trace.publications.length === 0) return;
  const filled = filledArgument(classId, call);
  if (filled !== undefined) noteChange(walker, args[filled]?.object, frame, { site, call });
  else if (!JDK.test(classId) || MAY_FILL.test(call))
    for (const arg of args) noteChange(walker, arg.object, frame, { site, call, isPossible: true });
  if (!object || CHANGES_NOTHING.test(call)) return;
  if (!callee.inLibrary) noteOwnCall(walker, object, frame, { site, call });
  const exact = classOf(walker, object, classId);
  if (MEANT_TO_CHANGE.test(exact) || MEANT_TO_CHANGE.test(classId)) return;
  noteChange(walker, object, frame, { site, call, isPossible: !CHANGES.test(call) || COLLECTION_TYPE.test(exact) });
}

/** A concurrent container's elements are as good as volatile fields. A `put` has a `stored` value. */
export function noteHandover(walker: Walker, { callee, receiver, frame, site }: Call, stored?: Datum): void {
  const { object } = receiver;
  if (!object?.field || !CONCURRENT_CONTAINER.test(classOf(walker, object, callee.classId))) return;
  const use = walker.newUse(object.field, object, site, true, stored);
  const { trace } = use;
  if (!stored) trace.takes.push(use);
  else if (trace.start || trace.method.heading.kind === "method") notePublication(walker, use, frame, "container");
}
