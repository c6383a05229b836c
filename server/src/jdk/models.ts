/** Which model in `server/data/jdk` stands for a library's object, and what passes through a collection. */

/** A model's method of this name stands for all the public instance methods that the model doesn't declare. */
export const ANY_OTHER = "anyOther";

/** The JIT keeps an iterator's state in registers. A model holds it in such fields, which pass values on unseen. */
export function isModelVariable({ name, classId }: { name: string; classId: string }): boolean {
  return name.startsWith("_") && classId.startsWith("java.") && !classId.includes("@");
}

const inUtil = (pairs: Record<string, string>): [string, string][] =>
  Object.entries(pairs).flatMap(([keys, value]) =>
    keys.split(",").map((key): [string, string] => [`java.util.${key}`, `java.util.${value}`]),
  );

/** Where the sources don't show what an interface holds, it is taken to be the class that is commonest in Java code. */
export const USUAL_CLASSES: ReadonlyMap<string, string> = new Map([
  ["java.lang.CharSequence", "java.lang.String"],
  ...inUtil({
    "List,Collection": "ArrayList",
    Map: "HashMap",
    Map$Entry: "HashMap$Node",
    Set: "HashSet",
    "Deque,Queue": "ArrayDeque",
    "SortedMap,NavigableMap": "TreeMap",
    "SortedSet,NavigableSet": "TreeSet",
    EnumSet: "RegularEnumSet",
    "concurrent.ConcurrentMap": "concurrent.ConcurrentHashMap",
  }),
]);

/** By a static method's class and name: the class of its result. */
export const FACTORIES: ReadonlyMap<string, string> = new Map(
  inUtil({
    "List of,List copyOf": "ImmutableCollections$ListN",
    "Set of,Set copyOf": "ImmutableCollections$SetN",
    "Map of,Map copyOf,Map ofEntries": "ImmutableCollections$MapN",
    "Arrays asList": "Arrays$ArrayList",
    "Collections unmodifiableCollection": "Collections$UnmodifiableCollection",
    "Collections unmodifiableList": "Collections$UnmodifiableList",
    "Collections unmodifiableSet": "Collections$UnmodifiableSet",
    "Collections unmodifiableMap": "Collections$UnmodifiableMap",
    "HashMap newHashMap": "HashMap",
    "HashSet newHashSet": "HashSet",
    "LinkedHashMap newLinkedHashMap": "LinkedHashMap",
    "LinkedHashSet newLinkedHashSet": "LinkedHashSet",
    "EnumSet noneOf,EnumSet allOf,EnumSet of,EnumSet copyOf,EnumSet range": "RegularEnumSet",
    "concurrent.ConcurrentHashMap newKeySet": "concurrent.ConcurrentHashMap$KeySetView",
  }),
);

/** Of a class and a method's name: the static and final methods that have a model. */
export const DIRECT_MODELS =
  /^java\.(util\.concurrent\.atomic\.Atomic(Boolean|Integer|Long|Reference)(Array)? \w|util\.Objects (equals|hashCode)$|util\.Arrays stream$|lang\.Enum (ordinal|name|compareTo)$)/;

/** By name. A map's elements are its values. */
export const COLLECTION_METHODS = {
  /** The last argument. */
  adds: /^((add|offer)(First|Last)?|push|set|put|putIfAbsent)$/,
  addsUnknown: /^(addAll|putAll|compute\w*|merge|replace\w*)$/,
  givesElement: /^((get|peek|poll|remove)(First|Last)?|pop|next|first|last|getValue|element)$/,
  givesView: /^(iterator|listIterator|values|entrySet|stream|filter|sorted|reversed|subList)$/,
};
