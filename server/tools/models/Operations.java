import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Each public method makes one use of a JDK class that has a model, on an object in an ordinary state. */
public class Operations {
  static final class Key implements Comparable<Key> {
    final int id;

    Key(int id) { this.id = id; }
    @Override public int hashCode() { return id; }
    @Override public boolean equals(Object other) { return id == ((Key) other).id; }
    @Override public int compareTo(Key other) { return id - other.id; }
  }

  enum Side { LEFT, RIGHT }

  final Key[] keys = {new Key(2), new Key(4), new Key(6), new Key(8), new Key(10), new Key(12), new Key(14)};
  /** Equal to one of the keys, but another object. */
  final Key present = new Key(6);
  final Key same = keys[2], absent = new Key(7);
  Key last;
  Side side = Side.RIGHT;
  long total;

  final List<Key> arrayList = new ArrayList<>(16);
  final LinkedList<Key> linkedList = new LinkedList<>();
  final List<Key> asList = Arrays.asList(keys);
  final Deque<Key> arrayDeque = new ArrayDeque<>();
  final Queue<Key> priorityQueue = new PriorityQueue<>();
  final Map<Key, Key> hashMap = new HashMap<>(), linkedHashMap = new LinkedHashMap<>();
  final Set<Key> hashSet = new HashSet<>(), linkedHashSet = new LinkedHashSet<>();
  final Map<Key, Key> identityMap = new IdentityHashMap<>();
  final NavigableMap<Key, Key> treeMap = new TreeMap<>(), orderedMap = new TreeMap<>((a, b) -> a.id - b.id);
  final NavigableSet<Key> treeSet = new TreeSet<>();
  final Map<Side, Key> enumMap = new EnumMap<>(Side.class);
  final Set<Side> enumSet = EnumSet.allOf(Side.class);
  final Map<Key, Key> concurrentMap = new ConcurrentHashMap<>();
  final Set<Key> concurrentSet = ConcurrentHashMap.newKeySet();
  final List<Key> listOf = List.of(keys);
  final Set<Key> setOf = Set.of(keys);
  final Map<Key, Key> mapOf = Map.of(keys[0], same, keys[1], same, keys[2], same);
  final List<Key> unmodifiableList = Collections.unmodifiableList(arrayList);
  final Set<Key> unmodifiableSet = Collections.unmodifiableSet(hashSet);
  final Map<Key, Key> unmodifiableMap = Collections.unmodifiableMap(hashMap);
  final String text = new String("text"), equalText = new String("text".toCharArray());
  final StringBuilder builder = new StringBuilder("text");
  final Optional<Key> optional = Optional.of(same);
  final Long box = Long.valueOf(1000), otherBox = Long.valueOf(1000);
  final AtomicBoolean flag = new AtomicBoolean();
  final AtomicInteger counter = new AtomicInteger();
  final AtomicLong longCounter = new AtomicLong();
  final AtomicReference<Key> reference = new AtomicReference<>();
  final AtomicLongArray counters = new AtomicLongArray(2);
  final AtomicReferenceArray<Key> references = new AtomicReferenceArray<>(2);

  Operations() {
    for (Key key : keys) {
      for (var each : List.of(arrayList, linkedList, arrayDeque, priorityQueue)) each.add(key);
      for (var each : List.of(hashSet, linkedHashSet, treeSet, concurrentSet)) each.add(key);
      for (var each : List.of(hashMap, linkedHashMap, identityMap, treeMap, orderedMap, concurrentMap)) each.put(key, key);
    }
    enumMap.put(side, same);
    text.hashCode();
  }

  public void arrayListSize() { arrayList.size(); }
  public void arrayListGet() { arrayList.get(1); }
  public void arrayListSet() { arrayList.set(1, present); }
  public void arrayListAdd() { arrayList.add(present); }
  public void arrayListRemove() { arrayList.remove(1); }
  public void arrayListClear() { arrayList.clear(); }
  public void arrayListContains() { arrayList.contains(present); }
  public void arrayListLoop() { for (Key each : arrayList) last = each; }
  public void arrayListForEach() { arrayList.forEach(each -> last = each); }
  public void arrayListStream() { arrayList.stream().forEach(each -> last = each); }

  public void linkedListSize() { linkedList.size(); }
  public void linkedListGet() { linkedList.get(2); }
  public void linkedListGetFirst() { linkedList.getFirst(); }
  public void linkedListGetLast() { linkedList.getLast(); }
  public void linkedListAdd() { linkedList.add(present); }
  public void linkedListAddFirst() { linkedList.addFirst(present); }
  public void linkedListPoll() { linkedList.poll(); }
  public void linkedListRemoveLast() { linkedList.removeLast(); }
  public void linkedListContains() { linkedList.contains(present); }
  public void linkedListLoop() { for (Key each : linkedList) last = each; }

  public void asListSize() { asList.size(); }
  public void asListGet() { asList.get(1); }
  public void asListLoop() { for (Key each : asList) last = each; }

  public void arrayDequeSize() { arrayDeque.size(); }
  public void arrayDequeIsEmpty() { arrayDeque.isEmpty(); }
  public void arrayDequeAddLast() { arrayDeque.addLast(present); }
  public void arrayDequeAddFirst() { arrayDeque.addFirst(present); }
  public void arrayDequePollFirst() { arrayDeque.pollFirst(); }
  public void arrayDequePollLast() { arrayDeque.pollLast(); }
  public void arrayDequePeek() { arrayDeque.peek(); }
  public void arrayDequePeekLast() { arrayDeque.peekLast(); }
  public void arrayDequeLoop() { for (Key each : arrayDeque) last = each; }

  public void priorityQueueSize() { priorityQueue.size(); }
  public void priorityQueuePeek() { priorityQueue.peek(); }
  public void priorityQueueOffer() { priorityQueue.offer(present); }
  public void priorityQueuePoll() { priorityQueue.poll(); }
  public void priorityQueueLoop() { for (Key each : priorityQueue) last = each; }

  public void hashMapSize() { hashMap.size(); }
  public void hashMapGet() { hashMap.get(present); }
  public void hashMapGetNew() { hashMap.get(absent); }
  public void hashMapContainsKey() { hashMap.containsKey(present); }
  public void hashMapPut() { hashMap.put(present, present); }
  public void hashMapPutNew() { hashMap.put(absent, absent); }
  public void hashMapRemove() { hashMap.remove(present); }
  public void hashMapComputeIfAbsent() { hashMap.computeIfAbsent(present, key -> key); }
  public void hashMapMerge() { hashMap.merge(present, present, (a, b) -> a); }
  public void hashMapEntries() { for (Map.Entry<Key, Key> entry : hashMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void hashMapValues() { for (Key each : hashMap.values()) last = each; }
  public void hashMapKeys() { for (Key each : hashMap.keySet()) last = each; }
  public void hashMapForEach() { hashMap.forEach((key, value) -> last = value); }

  public void linkedHashMapGet() { linkedHashMap.get(present); }
  public void linkedHashMapPut() { linkedHashMap.put(present, present); }
  public void linkedHashMapPutNew() { linkedHashMap.put(absent, absent); }
  public void linkedHashMapRemove() { linkedHashMap.remove(present); }
  public void linkedHashMapEntries() { for (Map.Entry<Key, Key> entry : linkedHashMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void linkedHashMapValues() { for (Key each : linkedHashMap.values()) last = each; }

  public void hashSetSize() { hashSet.size(); }
  public void hashSetContains() { hashSet.contains(present); }
  public void hashSetAdd() { hashSet.add(present); }
  public void hashSetAddNew() { hashSet.add(absent); }
  public void hashSetRemove() { hashSet.remove(present); }
  public void hashSetLoop() { for (Key each : hashSet) last = each; }

  public void linkedHashSetContains() { linkedHashSet.contains(present); }
  public void linkedHashSetAdd() { linkedHashSet.add(present); }
  public void linkedHashSetAddNew() { linkedHashSet.add(absent); }
  public void linkedHashSetRemove() { linkedHashSet.remove(present); }
  public void linkedHashSetLoop() { for (Key each : linkedHashSet) last = each; }

  public void identityMapSize() { identityMap.size(); }
  public void identityMapGet() { identityMap.get(same); }
  public void identityMapContainsKey() { identityMap.containsKey(same); }
  public void identityMapPutNew() { identityMap.put(absent, absent); }
  public void identityMapEntries() { for (Map.Entry<Key, Key> entry : identityMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void identityMapValues() { for (Key each : identityMap.values()) last = each; }

  public void treeMapSize() { treeMap.size(); }
  public void treeMapGet() { treeMap.get(present); }
  public void treeMapContainsKey() { treeMap.containsKey(present); }
  public void treeMapPutNew() { treeMap.put(absent, absent); }
  public void treeMapRemove() { treeMap.remove(present); }
  public void treeMapFloorKey() { treeMap.floorKey(present); }
  public void treeMapFirstKey() { treeMap.firstKey(); }
  public void treeMapLastKey() { treeMap.lastKey(); }
  public void treeMapEntries() { for (Map.Entry<Key, Key> entry : treeMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void treeMapValues() { for (Key each : treeMap.values()) last = each; }

  public void orderedMapGet() { orderedMap.get(present); }

  public void treeSetContains() { treeSet.contains(present); }
  public void treeSetAddNew() { treeSet.add(absent); }
  public void treeSetFirst() { treeSet.first(); }
  public void treeSetLoop() { for (Key each : treeSet) last = each; }

  public void enumMapGet() { enumMap.get(side); }
  public void enumMapPut() { enumMap.put(side, present); }
  public void enumMapValues() { for (Key each : enumMap.values()) last = each; }

  public void enumSetContains() { enumSet.contains(side); }
  public void enumSetAdd() { enumSet.add(side); }
  public void enumSetLoop() { for (Side each : enumSet) side = each; }

  public void concurrentMapSize() { concurrentMap.size(); }
  public void concurrentMapGet() { concurrentMap.get(present); }
  public void concurrentMapPut() { concurrentMap.put(present, present); }
  public void concurrentMapPutNew() { concurrentMap.put(absent, absent); }
  public void concurrentMapRemove() { concurrentMap.remove(present); }
  public void concurrentMapComputeIfAbsent() { concurrentMap.computeIfAbsent(present, key -> key); }
  public void concurrentMapEntries() { for (Map.Entry<Key, Key> entry : concurrentMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void concurrentMapValues() { for (Key each : concurrentMap.values()) last = each; }

  public void concurrentSetContains() { concurrentSet.contains(present); }
  public void concurrentSetAddNew() { concurrentSet.add(absent); }
  public void concurrentSetLoop() { for (Key each : concurrentSet) last = each; }

  public void listOfSize() { listOf.size(); }
  public void listOfGet() { listOf.get(1); }
  public void listOfContains() { listOf.contains(present); }
  public void listOfLoop() { for (Key each : listOf) last = each; }

  public void setOfSize() { setOf.size(); }
  public void setOfContains() { setOf.contains(present); }
  public void setOfLoop() { for (Key each : setOf) last = each; }

  public void mapOfSize() { mapOf.size(); }
  public void mapOfGet() { mapOf.get(present); }
  public void mapOfEntries() { for (Map.Entry<Key, Key> entry : mapOf.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void mapOfValues() { for (Key each : mapOf.values()) last = each; }

  public void unmodifiableListSize() { unmodifiableList.size(); }
  public void unmodifiableListGet() { unmodifiableList.get(1); }
  public void unmodifiableListLoop() { for (Key each : unmodifiableList) last = each; }

  public void unmodifiableSetContains() { unmodifiableSet.contains(present); }

  public void unmodifiableMapSize() { unmodifiableMap.size(); }
  public void unmodifiableMapGet() { unmodifiableMap.get(present); }
  public void unmodifiableMapEntries() { for (Map.Entry<Key, Key> entry : unmodifiableMap.entrySet()) { last = entry.getKey(); last = entry.getValue(); } }
  public void unmodifiableMapValues() { for (Key each : unmodifiableMap.values()) last = each; }

  public void textLength() { text.length(); }
  public void textCharAt() { text.charAt(1); }
  public void textHashCode() { text.hashCode(); }
  public void textEquals() { text.equals(equalText); }
  public void textCompareTo() { text.compareTo(equalText); }
  public void textStartsWith() { text.startsWith(equalText); }
  public void textIndexOf() { text.indexOf('x'); }

  public void builderLength() { builder.length(); }
  public void builderCharAt() { builder.charAt(1); }
  public void builderSetLength() { builder.setLength(1); }
  public void builderAppendChar() { builder.append('x'); }
  public void builderAppendText() { builder.append(text); }

  public void optionalGet() { optional.get(); }
  public void optionalIsPresent() { optional.isPresent(); }
  public void optionalOrElse() { optional.orElse(null); }
  public void optionalIfPresent() { optional.ifPresent(each -> last = each); }

  public void boxLongValue() { box.longValue(); }
  public void boxHashCode() { box.hashCode(); }
  public void boxEquals() { box.equals(otherBox); }
  public void boxCompareTo() { box.compareTo(otherBox); }
  public void boxUnboxed() { total = box; }

  public void sideOrdinal() { side.ordinal(); }
  public void sideName() { side.name(); }
  public void sideCompareTo() { side.compareTo(side); }

  public void flagGet() { flag.get(); }
  public void flagSet() { flag.set(true); }
  public void flagCompareAndSet() { flag.compareAndSet(false, true); }

  public void counterGet() { counter.get(); }
  public void counterSet() { counter.set(1); }
  public void counterIncrementAndGet() { counter.incrementAndGet(); }

  public void longCounterGet() { longCounter.get(); }
  public void longCounterAddAndGet() { longCounter.addAndGet(2); }

  public void referenceGet() { reference.get(); }
  public void referenceSet() { reference.set(present); }
  public void referenceCompareAndSet() { reference.compareAndSet(null, present); }

  public void countersGet() { counters.get(1); }
  public void countersIncrementAndGet() { counters.incrementAndGet(1); }

  public void referencesGet() { references.get(1); }
  public void referencesSet() { references.set(1, present); }
}
