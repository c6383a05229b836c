package java.util;

/** What all modelled maps share. Their views are cursors over the entries, which no variable of the user's holds. */
public abstract class Entries {
  abstract Object entries();
  void forEach(Object action) {}
  Object entrySet() { return new EntryView(this); }
  Object keySet() { return new KeyView(this); }
  Object values() { return new ValueView(this); }

  static class EntryView extends Elements {
    Entries _map;
    EntryView(Entries map) { _map = map; }
    int size() { return ((Map) _map).size(); }
    boolean isEmpty() { return ((Map) _map).isEmpty(); }
    Object iterator() { return _map.entries(); }
  }

  static class KeyView extends EntryView {
    KeyView(Entries map) { super(map); }
    boolean contains(Object key) { return ((Map) _map).containsKey(key); }
    Object iterator() { return new Keys(_map.entries()); }
  }

  static class ValueView extends EntryView {
    ValueView(Entries map) { super(map); }
    Object iterator() { return new Values(_map.entries()); }
  }

  static class Keys {
    Iterator _entries;
    Keys(Object entries) { _entries = (Iterator) entries; }
    boolean hasNext() { return _entries.hasNext(); }
    Object next() { return ((Map.Entry) _entries.next()).getKey(); }
  }

  static class Values extends Keys {
    Values(Object entries) { super(entries); }
    Object next() { return ((Map.Entry) _entries.next()).getValue(); }
  }
}
