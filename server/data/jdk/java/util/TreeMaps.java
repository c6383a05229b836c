package java.util;

class TreeMap extends Entries {
  Entry root;
  int size, modCount;
  final Comparator comparator = null;

  static class Entry {
    Object key, value;
    Entry left, right, parent;
    boolean color;
    Object getKey() { return key; }
    Object getValue() { return value; }
  }

  private Entry find(Object key) {
    Comparator order = comparator;
    Entry entry = root;
    while (entry != null) { // oopredict: 96%
      int sign = Objects.ordered(order, key, entry.key);
      if (sign == 0) return entry; // oopredict: 9%
      entry = sign < 0 ? entry.left : entry.right; // oopredict: 50%
    }
    return null;
  }
  /** Unlike a look-up, it asks for the comparator at each step. */
  private Entry nearest(Object key) {
    Entry entry = root;
    while (true) { // oopredict: trips 8
      Object other = entry.key;
      int sign = Objects.ordered(comparator, key, other);
      if (sign == 0) return entry;
      entry = sign < 0 ? entry.left : entry.right; // oopredict: 50%
    }
  }
  private Entry leftmost(Entry entry) {
    while (entry.left != null) entry = entry.left; // oopredict: trips 6
    return entry;
  }
  private Entry rightmost(Entry entry) {
    while (entry.right != null) entry = entry.right; // oopredict: trips 6
    return entry;
  }

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(Object key) {
    Entry entry = find(key);
    if (entry == null) return null; // oopredict: 30%
    return entry.value;
  }
  Object getOrDefault(Object key, Object otherwise) { return get(key); }
  Object computeIfAbsent(Object key, Object function) { return get(key); }
  boolean containsKey(Object key) { return find(key) != null; }
  Entry floorEntry(Object key) { return nearest(key); }
  Entry ceilingEntry(Object key) { return nearest(key); }
  Entry lowerEntry(Object key) { return nearest(key); }
  Entry higherEntry(Object key) { return nearest(key); }
  Object floorKey(Object key) { return nearest(key).key; }
  Object ceilingKey(Object key) { return nearest(key).key; }
  Entry firstEntry() { return leftmost(root); }
  Entry lastEntry() { return rightmost(root); }
  Object firstKey() { return leftmost(root).key; }
  Object lastKey() { return rightmost(root).key; }
  Object put(Object key, Object value) {
    Entry parent = root;
    Comparator order = comparator;
    do // oopredict: trips 8
      parent = Objects.ordered(order, key, parent.key) < 0 ? parent.left : parent.right; // oopredict: 50%
    while (parent != null);
    Entry entry = new Entry();
    entry.color = true; entry.key = key; entry.value = value; entry.parent = parent;
    if (key == value) parent.left = entry; // oopredict: 50%
    else parent.right = entry;
    boolean isRed = entry.parent.color;
    size++;
    modCount++;
    return null;
  }
  Object remove(Object key) {
    Entry entry = find(key);
    if (entry == null) return null; // oopredict: 30%
    Object old = entry.value;
    modCount++;
    size--;
    entry.parent.left = entry.left == null ? entry.right : null; // oopredict: 50%
    return old;
  }
  Object entries() { return new PrivateEntryIterator(this, leftmost(root)); }

  static class PrivateEntryIterator {
    TreeMap _map;
    Entry _next;
    PrivateEntryIterator(TreeMap map, Entry first) { _map = map; _next = first; int seen = map.modCount; }
    void hasNext() {}
    Entry next() {
      int seen = _map.modCount;
      Entry entry = _next, after = entry.right;
      if (after == null) after = entry.parent; // oopredict: 50%
      else while (after.left != null) after = after.left; // oopredict: 50%
      _next = after;
      return entry;
    }
  }
}

class TreeSet extends Elements {
  TreeMap m;

  int size() { return m.size; }
  boolean isEmpty() { return m.size == 0; }
  boolean contains(Object item) { return m.containsKey(item); }
  boolean add(Object item) { return m.put(item, this) == null; }
  boolean remove(Object item) { return m.remove(item) != null; }
  Object first() { return m.firstKey(); }
  Object last() { return m.lastKey(); }
  Object floor(Object item) { return m.floorKey(item); }
  Object ceiling(Object item) { return m.ceilingKey(item); }
  Object iterator() { return new Entries.Keys(m.entries()); }
}
