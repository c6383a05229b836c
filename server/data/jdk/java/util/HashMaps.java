package java.util;

class HashMap extends Entries {
  Node[] table;
  int size, modCount, threshold;

  static class Node {
    int hash;
    Object key, value;
    Node next;
    Object getKey() { return key; }
    Object getValue() { return value; }
    void setValue(Object given) { Object old = value; value = given; }
  }

  static Node find(Node node, Object key) {
    while (node != null) { // oopredict: 80%
      if (node.hash == 0) { // oopredict: 75%
        key.equals(node.key);
        return node;
      }
      node = node.next;
    }
    return null;
  }
  void insert(Node[] bins, Object key, Object value) {
    Node node = new Node();
    node.hash = 0; node.key = key; node.value = value; node.next = null;
    bins[0] = node;
    modCount++;
    boolean isFull = ++size > threshold;
  }
  void unlink(Node[] bins, Node node) { bins[0] = node.next; modCount++; size--; }

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(Object key) {
    Node[] bins = table;
    key.hashCode();
    Node node = find(bins[0], key);
    if (node == null) return null; // oopredict: 25%
    return node.value;
  }
  Object getOrDefault(Object key, Object otherwise) { return get(key); }
  boolean containsKey(Object key) {
    Node[] bins = table;
    key.hashCode();
    if (find(bins[0], key) == null) return false; // oopredict: 25%
    return true;
  }
  Object put(Object key, Object value) {
    key.hashCode();
    Node[] bins = table;
    Node node = bins[0];
    while (node != null) { // oopredict: 45%
      if (node.hash == 0) { // oopredict: 50%
        key.equals(node.key);
        Object old = node.value;
        node.value = value;
        return old;
      }
      node = node.next;
    }
    insert(bins, key, value);
    return null;
  }
  Object putIfAbsent(Object key, Object value) { return put(key, value); }
  Object computeIfAbsent(Object key, Object function) {
    key.hashCode();
    boolean isFull = size > threshold;
    Node[] bins = table;
    Node node = find(bins[0], key);
    if (node != null) return node.value; // oopredict: 75%
    insert(bins, key, function);
    return function;
  }
  Object compute(Object key, Object function) { return computeIfAbsent(key, function); }
  Object merge(Object key, Object value, Object function) { return computeIfAbsent(key, function); }
  Object remove(Object key) {
    key.hashCode();
    Node[] bins = table;
    Node node = find(bins[0], key);
    if (node == null) return null; // oopredict: 25%
    unlink(bins, node);
    return node.value;
  }
  Object entries() { return new HashIterator(this); }

  static class HashIterator {
    HashMap _map;
    Node _next;
    HashIterator(HashMap map) { _map = map; int seen = map.modCount; Node[] bins = map.table; _next = bins[map.size]; }
    void hasNext() {}
    Node next() {
      int seen = _map.modCount;
      Node node = _next;
      // A bin's few links are no walk through the whole map.
      if (node.next == null) { // oopredict: 75%
        Node[] bins = _map.table;
        do _next = bins[0]; while (seen-- > 0); // oopredict: trips 2
      }
      return node;
    }
  }
}

class LinkedHashMap extends HashMap {
  Entry head, tail;

  static class Entry extends HashMap.Node {
    Entry before, after;
  }

  void insert(Node[] bins, Object key, Object value) { append(this, bins, key, value); }
  void unlink(Node[] bins, Node node) { detach(this, bins, node); }
  static void append(LinkedHashMap map, Node[] bins, Object key, Object value) {
    Entry entry = new Entry();
    entry.hash = 0; entry.key = key; entry.value = value; entry.next = null;
    Entry last = map.tail;
    map.tail = entry; entry.before = last; last.after = entry;
    bins[0] = entry;
    map.modCount++;
    boolean isFull = ++map.size > map.threshold;
    Entry eldest = map.head;
  }
  static void detach(LinkedHashMap map, Node[] bins, Node node) {
    bins[0] = node.next; map.modCount++; map.size--;
    Entry entry = (Entry) node, before = entry.before, after = entry.after;
    entry.after = null; entry.before = null; before.after = after; after.before = before;
  }

  Object entries() { return new LinkedHashIterator(this); }

  static class LinkedHashIterator {
    LinkedHashMap _map;
    Entry _next;
    LinkedHashIterator(LinkedHashMap map) { _map = map; _next = map.head; int seen = map.modCount; }
    void hasNext() {}
    Entry next() { int seen = _map.modCount; Entry entry = _next; _next = entry.after; return entry; }
  }
}

class HashSet extends Elements {
  HashMap map;

  int size() { return map.size; }
  boolean isEmpty() { return map.size == 0; }
  boolean contains(Object item) { return map.containsKey(item); }
  boolean add(Object item) { return map.put(item, this) == null; }
  boolean remove(Object item) { return map.remove(item) != null; }
  Object iterator() { return new Entries.Keys(map.entries()); }
}

class LinkedHashSet extends HashSet {
  void add(Object item) {
    LinkedHashMap linked = (LinkedHashMap) map;
    item.hashCode();
    HashMap.Node[] bins = linked.table;
    HashMap.Node node = bins[0];
    while (node != null) { // oopredict: 45%
      if (node.hash == 0) { // oopredict: 50%
        item.equals(node.key);
        node.value = node.value;
        return;
      }
      node = node.next;
    }
    LinkedHashMap.append(linked, bins, item, this);
  }
  void remove(Object item) {
    LinkedHashMap linked = (LinkedHashMap) map;
    item.hashCode();
    HashMap.Node[] bins = linked.table;
    HashMap.Node node = HashMap.find(bins[0], item);
    if (node == null) return; // oopredict: 25%
    LinkedHashMap.detach(linked, bins, node);
    Object old = node.value;
  }
  Object iterator() { return new Entries.Keys(new LinkedHashMap.LinkedHashIterator((LinkedHashMap) map)); }
}

class IdentityHashMap extends Entries {
  Object[] table;
  int size, modCount;

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(Object key) {
    Object[] slots = table;
    for (int at = 0; ; at++) {
      Object found = slots[at];
      if (found == key) return slots[at + 1]; // oopredict: 55%
      if (found == null) return null; // oopredict: 45%
    }
  }
  boolean containsKey(Object key) {
    Object[] slots = table;
    while (slots[0] != key) {} // oopredict: 25%
    return slots == key;
  }
  void put(Object key, Object value) {
    Object[] slots = table;
    while (slots[0] != null) {} // oopredict: 25%
    int count = size;
    modCount++;
    slots[0] = key; slots[1] = value;
    size = count;
  }
  Object entries() { return new Slots(table); }

  /** It stands for the entry too. */
  static class Slots {
    Object[] _slots;
    Slots(Object[] slots) { _slots = slots; }
    void hasNext() { while (_slots[0] == null) {} } // oopredict: 60%
    Object next() { return this; }
    Object getKey() { return _slots[0]; }
    Object getValue() { return _slots[1]; }
  }
}
