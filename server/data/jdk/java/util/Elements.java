package java.util;

/** What all modelled collections share. The caller's graph holds the loop of a forEach, so it is empty here. */
public abstract class Elements {
  abstract Object iterator();
  void forEach(Object action) {}
  Object stream() { return new Pipeline(iterator()); }
  Object parallelStream() { return new Pipeline(iterator()); }
}

/** A stream: its terminal operation asks for the iterator, and any other operation passes the elements on. */
class Pipeline {
  Object _iterator;
  Pipeline(Object iterator) { _iterator = iterator; }
  Object iterator() { return _iterator; }
  Object anyOther() { return this; }
}

class ArrayCursor {
  Object[] _array;
  ArrayCursor(Object[] array) { _array = array; }
  boolean hasNext() { return _array.length > 0; }
  Object next() { return _array[0]; }
}
