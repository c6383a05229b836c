package java.util.concurrent;

import java.util.Elements;
import java.util.Entries;

class ConcurrentHashMap extends Entries {
  volatile Node[] table;
  volatile Object[] counterCells;
  volatile long baseCount;
  volatile int sizeCtl;

  static class Node {
    int hash;
    Object key;
    volatile Object val;
    volatile Node next;
    Object getKey() { return key; }
    Object getValue() { return val; }
  }

  private Node find(Node node, Object key) {
    while (node != null) { // oopredict: 80%
      if (node.hash == 0) { // oopredict: 75%
        key.equals(node.key);
        return node;
      }
      node = node.next;
    }
    return null;
  }
  private void count() { Object cells = counterCells; baseCount++; }

  int size() { Object cells = counterCells; return (int) baseCount; }
  boolean isEmpty() { return size() == 0; }
  Object get(Object key) {
    key.hashCode();
    Node node = find(table[0], key);
    if (node == null) return null; // oopredict: 25%
    return node.val;
  }
  Object getOrDefault(Object key, Object otherwise) { return get(key); }
  Object computeIfAbsent(Object key, Object function) { return get(key); }
  boolean containsKey(Object key) { return get(key) != null; }
  Object put(Object key, Object value) {
    key.hashCode();
    Node[] bins = table;
    Node node = bins[0];
    while (node != null) { // oopredict: 45%
      if (node.hash == 0) { // oopredict: 50%
        key.equals(node.key);
        Object old = node.val;
        node.val = value;
        return old;
      }
      node = node.next;
    }
    Node added = new Node();
    added.hash = 0; added.key = key; added.val = value;
    bins[0] = added;
    count();
    int limit = sizeCtl;
    return null;
  }
  Object putIfAbsent(Object key, Object value) { return put(key, value); }
  Object compute(Object key, Object function) { return put(key, function); }
  Object merge(Object key, Object value, Object function) { return put(key, value); }
  Object remove(Object key) {
    key.hashCode();
    Node[] bins = table;
    Node node = find(bins[0], key);
    if (node == null) return null; // oopredict: 25%
    Object old = node.val;
    bins[0] = node.next;
    count();
    return old;
  }
  Object entries() { return new Traverser(table); }

  static class Traverser {
    Node[] _bins;
    Traverser(Node[] bins) { _bins = bins; }
    void hasNext() {}
    Node next() {
      Node node;
      do node = _bins[0]; while (node == null); // oopredict: trips 2
      Node after = node.next;
      return node;
    }
  }

  static class CollectionView extends Elements {
    ConcurrentHashMap map;
    int size() { return map.size(); }
    boolean isEmpty() { return map.isEmpty(); }
  }

  static class KeySetView extends CollectionView {
    Object value;
    boolean contains(Object item) { return map.containsKey(item); }
    boolean add(Object item) { Object mapped = value; return map.put(item, mapped) == null; }
    boolean remove(Object item) { return map.remove(item) != null; }
    Object iterator() { return new Entries.Keys(map.entries()); }
  }
}
