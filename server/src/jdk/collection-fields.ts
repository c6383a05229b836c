/** Where the JDK's collections keep their elements, by the names that a heap dump has. Subclasses inherit an entry. */

export interface CollectionFields {
  /** Another collection, which does all the work. */
  delegate?: string;
  /** A set that delegates to a map has only the keys. */
  keysOnly?: true;
  /** An array of elements, or of the first nodes of chains. */
  array?: string;
  /** The array has a key and a value for each entry. */
  hasPairs?: true;
  /** The array has no unused slot, though an element may be null. */
  isFull?: true;
  firstNode?: string;
  /** Fields that hold one element each. */
  elements?: string[];
  /** Where null elements can't be told from unused slots: the `int` that counts them. */
  size?: string;
}

export interface NodeFields {
  /** The key first. */
  elements: string[];
  links: string[];
}

function inJavaUtil<Value>(entries: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(entries).map(([name, value]) => [`java.util.${name}`, value]));
}

export const COLLECTION_FIELDS = inJavaUtil<CollectionFields>({
  ArrayDeque: { array: "elements" },
  ArrayList: { array: "elementData", size: "size" },
  Arrays$ArrayList: { array: "a", isFull: true },
  Collections$EmptyList: {},
  Collections$EmptyMap: {},
  Collections$EmptySet: {},
  Collections$SetFromMap: { delegate: "m", keysOnly: true },
  Collections$SingletonList: { elements: ["element"] },
  Collections$SingletonMap: { elements: ["v"] },
  Collections$SingletonSet: { elements: ["element"] },
  Collections$SynchronizedCollection: { delegate: "c" },
  Collections$SynchronizedMap: { delegate: "m" },
  Collections$UnmodifiableCollection: { delegate: "c" },
  Collections$UnmodifiableMap: { delegate: "m" },
  EnumMap: { array: "vals" },
  HashMap: { array: "table" },
  HashSet: { delegate: "map", keysOnly: true },
  Hashtable: { array: "table" },
  IdentityHashMap: { array: "table", hasPairs: true },
  ImmutableCollections$List12: { elements: ["e0", "e1"] },
  ImmutableCollections$ListN: { array: "elements", isFull: true },
  ImmutableCollections$Map1: { elements: ["v0"] },
  ImmutableCollections$MapN: { array: "table", hasPairs: true },
  ImmutableCollections$Set12: { elements: ["e0", "e1"] },
  ImmutableCollections$SetN: { array: "elements" },
  LinkedList: { firstNode: "first" },
  PriorityQueue: { array: "queue" },
  Properties: { delegate: "map" },
  TreeMap: { firstNode: "root" },
  TreeSet: { delegate: "m", keysOnly: true },
  Vector: { array: "elementData", size: "elementCount" },
  WeakHashMap: { array: "table" },
  "concurrent.ArrayBlockingQueue": { array: "items" },
  "concurrent.ConcurrentHashMap": { array: "table" },
  "concurrent.ConcurrentHashMap$KeySetView": { delegate: "map", keysOnly: true },
  "concurrent.CopyOnWriteArrayList": { array: "array", isFull: true },
  "concurrent.CopyOnWriteArraySet": { delegate: "al" },
  "concurrent.atomic.AtomicReferenceArray": { array: "array", isFull: true },
});

export const NODE_FIELDS = inJavaUtil<NodeFields>({
  HashMap$Node: { elements: ["key", "value"], links: ["next"] },
  Hashtable$Entry: { elements: ["key", "value"], links: ["next"] },
  LinkedList$Node: { elements: ["item"], links: ["next"] },
  TreeMap$Entry: { elements: ["key", "value"], links: ["left", "right"] },
  WeakHashMap$Entry: { elements: ["value"], links: ["next"] },
  "concurrent.ConcurrentHashMap$ForwardingNode": { elements: [], links: [] },
  "concurrent.ConcurrentHashMap$Node": { elements: ["key", "val"], links: ["next"] },
  "concurrent.ConcurrentHashMap$ReservationNode": { elements: [], links: [] },
  "concurrent.ConcurrentHashMap$TreeBin": { elements: [], links: ["first"] },
});

/** A map keeps each of these once it has been asked for it. */
export const VIEW_FIELDS = ["keySet", "values", "entrySet", "navigableKeySet"];

/** The map that each set's constructors create. */
export const SET_MAPS = inJavaUtil({
  HashSet: "java.util.HashMap",
  LinkedHashSet: "java.util.LinkedHashMap",
  TreeSet: "java.util.TreeMap",
});
/** Given a capacity, their constructors create an array of that many references at once. */
export const SIZED_AT_ONCE = /^java\.util\.(ArrayList|ArrayDeque|PriorityQueue|Vector|concurrent\.ArrayBlockingQueue)$/;
