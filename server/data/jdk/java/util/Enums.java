package java.util;

class EnumMap extends Entries {
  Object keyType;
  Object[] vals;
  int size;

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(Object key) { Object type = keyType; return vals[((Enum) key).ordinal()]; }
  boolean containsKey(Object key) { return get(key) != null; }
  Object put(Object key, Object value) {
    Object type = keyType;
    int at = ((Enum) key).ordinal();
    Object old = vals[at];
    vals[at] = value;
    if (old == null) size++; // oopredict: 50%
    return old;
  }
  Object entries() { return new IdentityHashMap.Slots(vals); }
}

class EnumSet extends Elements {
  Object elementType;
  Object[] universe;
}

class RegularEnumSet extends EnumSet {
  long elements;

  int size() { return (int) elements; }
  boolean isEmpty() { return elements == 0; }
  boolean contains(Object item) { Object type = elementType; return elements == ((Enum) item).ordinal(); }
  void add(Object item) { Object type = elementType; elements |= ((Enum) item).ordinal(); }
  void remove(Object item) { add(item); }
  Object iterator() { long left = elements; return new ArrayCursor(universe); }
}
