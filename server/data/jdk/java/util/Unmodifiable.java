package java.util;

class ImmutableCollections {
  static class ListN extends Elements {
    Object[] elements;
    int size() { return elements.length; }
    boolean isEmpty() { return elements.length == 0; }
    Object get(int at) { return elements[at]; }
    boolean contains(Object item) {
      Object[] items = elements;
      while (items.length > 0) // oopredict: 85%
        if (item.equals(items[0])) return true; // oopredict: 20%
      return false;
    }
    Object iterator() { return new ArrayCursor(elements); }
  }

  static class SetN extends Elements {
    Object[] elements;
    int size;
    int size() { return size; }
    boolean isEmpty() { return size == 0; }
    boolean contains(Object item) {
      int at = size + item.hashCode();
      for (Object found; (found = elements[at]) != null; ) // oopredict: 75%
        if (item.equals(found)) return true; // oopredict: 60%
      return false;
    }
    Object iterator() { return new ArrayCursor(elements); }
  }

  static class MapN extends Entries {
    Object[] table;
    int size;
    int size() { return size; }
    boolean isEmpty() { return size == 0; }
    Object get(Object key) {
      int at = size + key.hashCode();
      for (Object found; (found = table[at]) != null; ) // oopredict: 85%
        if (key.equals(found)) return table[at + 1]; // oopredict: 65%
      return null;
    }
    Object getOrDefault(Object key, Object otherwise) { return get(key); }
    boolean containsKey(Object key) { return get(key) != null; }
    Object entries() { return new IdentityHashMap.Slots(table); }
  }
}

class Collections {
  static class UnmodifiableCollection extends Elements {
    Collection c;
    int size() { return c.size(); }
    boolean isEmpty() { return c.isEmpty(); }
    boolean contains(Object item) { return c.contains(item); }
    Object iterator() { return c.iterator(); }
  }

  static class UnmodifiableList extends UnmodifiableCollection {
    List list;
    Object get(int at) { return list.get(at); }
  }

  static class UnmodifiableSet extends UnmodifiableCollection {
    int size() { return ((Set) c).size(); }
    boolean isEmpty() { return ((Set) c).isEmpty(); }
    boolean contains(Object item) { return ((Set) c).contains(item); }
    Object iterator() { return ((Set) c).iterator(); }
  }

  static class UnmodifiableMap extends Entries {
    Map m;
    int size() { return m.size(); }
    boolean isEmpty() { return m.isEmpty(); }
    Object get(Object key) { return m.get(key); }
    Object getOrDefault(Object key, Object otherwise) { return m.get(key); }
    boolean containsKey(Object key) { return m.containsKey(key); }
    Object entries() { return ((HashMap) m).entries(); }
  }
}
