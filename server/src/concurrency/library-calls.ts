/** What a call that is not followed does to the objects that it is given, as far as names tell. */
import type { Call } from "./calls";
import type { HeapObject } from "./heap";
import { noteChange, noteOwnCall, notePublication } from "./publications";
import type { Datum, Frame, Site } from "./trace";
import type { Walker } from "./walker";

export const JDK = /^javax?\./;
export const UNSYNCHRONIZED = /^java\.util\.(Array|Linked|Hash|Tree|Priority|Identity|Enum)(?!table)/;
/** Those through which objects are handed to other threads. A copy-on-write list mostly holds listeners. */
export const CONCURRENT_CONTAINER =
  /^java\.util\.concurrent\.(Concurrent\w*Map|\w*(Queue|Deque)|atomic\.AtomicReference)(@|$)/;
const MEANT_TO_CHANGE = /^java\.(util\.(concurrent\.|(Vector|Stack|Hashtable|Timer)\b)|lang\.(Thread|StringBuffer)\b)/;
/** Any kind of collection may stand behind these. */
const COLLECTION_TYPE = /^java\.util\.(Collection|List|Queue|Deque|(Sorted|Navigable|Sequenced)?(Set|Map))(@|$)/;
const CHANGES =
  /^(set|add|put|offer|push|append|insert|load|init|configure|register|enable|disable|merge|compute|sort)(?![a-z])/;
const CHANGES_NOTHING =
  /^(get|is|has|to|contains|size|length|equals|hashCode|iterator|stream|forEach|values|keySet|entrySet|start|wait|notify)(?![a-z])/;
/** The JDK's static methods that fill one of their arguments, each with its index. */
const FILLERS = new Map([
  ["java.lang.System.arraycopy", 2],
  ...["fill", "setAll", "sort"].map((name) => [`java.util.Arrays.${name}`, 0] as const),
  ...["addAll", "sort", "shuffle", "reverse"].map((name) => [`java.util.Collections.${name}`, 0] as const),
]);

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
  const filled = FILLERS.get(`${classId.replace(/@.*/, "")}.${call}`);
  if (filled !== undefined) noteChange(walker, args[filled]?.object, frame, { site, call });
  else if (!JDK.test(classId) || /^(read|next)/.test(call))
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
