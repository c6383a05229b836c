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

/** What a method of a collection or a map does, by its name. */
export const OPERATIONS = {
  addsOne: /^((add|offer)(First|Last)?|push|put|putIfAbsent|compute(IfAbsent)?|merge)$/,
  addsMany: /^(add|put)All$/,
  /** These may change one, though they add nothing. */
  changes:
    /^((remove|poll)(First|Last)?|pop|clear|set|sort|(remove|retain|replace)All|removeIf|replace|computeIfPresent)$/,
  /** On an empty one, these do what they do on the shared empty one of `Collections`. */
  reads:
    /^(size|isEmpty|contains(All|Key|Value)?|get|getOrDefault|(lastIndex|index)Of|toArray|forEach|equals|hashCode|toString)$/,
  givesView: /^(keySet|values|entrySet|iterator|listIterator|stream|descendingIterator)$/,
  /** Their results, and what they leave behind, don't depend on the order of a hash table. */
  ignoresOrder:
    /^(size|isEmpty|clear|contains(All|Key|Value)?|get|getOrDefault|add|addAll|put|putAll|putIfAbsent|remove|replace|merge|compute(IfAbsent|IfPresent)?|equals|hashCode)$/,
};

const COPYING_CONSTRUCTORS = /^java\.util\.(Array|Linked|Hash|Tree)\w*(List|Set|Map|Deque)(@|$)/;
const READS_ARGUMENT =
  /^((add|put|contains|remove|retain)All|copyOf(Range)?|(deep)?([eE]quals|[hH]ashCode|[tT]oString)|valueOf|join|append)$/;

/** The library's methods that only read a collection or an array that they are given, and keep no hold of it. */
export function onlyReadsArgument(classId: string, name: string): boolean {
  return name === "<init>"
    ? COPYING_CONSTRUCTORS.test(classId)
    : classId.startsWith("java.") && READS_ARGUMENT.test(name);
}

/** The declared types behind which one of the JDK's collections may stand. */
export const ANY_COLLECTION =
  /^java\.(lang\.Iterable|util\.[\w.]*(Collection|List|Set|Map|Queue|Deque|Vector|Stack|table))$/;

/** What a `LinkedList` is asked, as a name and a number of arguments, and what else answers it as quickly. */
export const LIST_OPERATIONS = {
  either:
    /^(add\/1|addAll\/1|(size|isEmpty|clear|iterator|stream|toString)\/0|(contains(All)?|forEach)\/1|toArray\/\d)$/,
  ArrayList: /^((get|indexOf|lastIndexOf|sort|equals)\/1|set\/2|(hashCode|listIterator)\/0|listIterator\/1)$/,
  ArrayDeque:
    /^(((add|offer)(First|Last)|offer|push)\/1|((get|peek|poll|remove)(First|Last)|peek|poll|pop|remove|element|descendingIterator)\/0)$/,
};

export function mayChange(operation: string): boolean {
  return [OPERATIONS.addsOne, OPERATIONS.addsMany, OPERATIONS.changes].some((names) => names.test(operation));
}

/** How constants that hold a shared empty collection or array are named. */
export const SHARED_EMPTY = /^(EMPTY|NO_)/i;
