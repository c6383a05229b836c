/** The JDK's collections, and other containers. */

export const MAP = "java.util.Map";
export const COLLECTIONS = ["java.util.Collection", MAP];
/** Their subtypes hold any number of objects of their type arguments. */
export const HOLDS_MANY = [...COLLECTIONS, "java.util.concurrent.atomic.AtomicReferenceArray"];

export const UNSYNCHRONIZED = /^java\.util\.(Array|Linked|Hash|Tree|Priority|Identity|Enum)(?!table)/;
/** Those through which objects are handed to other threads. A copy-on-write list mostly holds listeners. */
export const CONCURRENT_CONTAINER =
  /^java\.util\.concurrent\.(Concurrent\w*Map|\w*(Queue|Deque)|atomic\.AtomicReference)(@|$)/;
/** Any kind of collection may stand behind these. */
export const COLLECTION_TYPE = /^java\.util\.(Collection|List|Queue|Deque|(Sorted|Navigable|Sequenced)?(Set|Map))(@|$)/;
/** An iterator and a view stand for their collection. */
export const GIVES_VIEW = /^(iterator|values)$/;

/** A `poll` with arguments has a timeout. */
export function mayBlock(name: string, argumentCount: number): boolean {
  return /^(take|transfer|exchange)/.test(name) || (name.startsWith("poll") && argumentCount > 0);
}

/** Which argument a `put` stores: the last, unless a timeout may follow it. */
export function elementArgument(name: string): number {
  return name.startsWith("offer") ? 0 : -1;
}
