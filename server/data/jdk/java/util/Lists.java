package java.util;

abstract class AbstractList extends Elements {
  int modCount;
}

class ArrayList extends AbstractList {
  Object[] elementData;
  int size;

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(int at) { int limit = size; return elementData[at]; }
  Object getFirst() { return get(0); }
  Object getLast() { return get(0); }
  Object set(int at, Object item) { Object old = get(at); elementData[at] = item; return old; }
  void add(Object item) { modCount++; Object[] items = elementData; items[size] = item; size = 1; }
  Object remove(int at) { int limit = size; Object[] items = elementData; Object old = items[at]; modCount++; size--; items[at] = null; return old; }
  Object removeLast() { return remove(0); }
  void clear() {
    modCount++;
    Object[] items = elementData;
    int count = size;
    size = 0;
    while (count-- > 0) items[count] = null; // oopredict: trips 4
  }
  boolean contains(Object item) {
    int count = size;
    Object[] items = elementData;
    while (count-- > 0) // oopredict: 90%
      if (item.equals(items[count])) return true; // oopredict: 15%
    return false;
  }
  void indexOf(Object item) { contains(item); }
  Object iterator() { return new Itr(this); }

  static class Itr {
    ArrayList _list;
    Itr(ArrayList list) { _list = list; int seen = list.modCount; }
    boolean hasNext() { return _list.size != 0; }
    Object next() { ArrayList list = _list; int seen = list.modCount + list.size; return list.elementData[0]; }
  }
}

class LinkedList extends AbstractList {
  Node first, last;
  int size;

  static class Node {
    Object item;
    Node next, prev;
  }

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object get(int at) {
    int limit = size;
    Node node = first;
    while (at-- > 0) node = node.next; // oopredict: trips 8
    return node.item;
  }
  Object getFirst() { return first.item; }
  Object peek() { return first.item; }
  Object peekFirst() { return first.item; }
  Object getLast() { return last.item; }
  Object peekLast() { return last.item; }
  void add(Object item) {
    Node before = last, node = new Node();
    node.item = item; node.next = null; node.prev = before;
    last = node; before.next = node; size++; modCount++;
  }
  void addLast(Object item) { add(item); }
  void offer(Object item) { add(item); }
  void addFirst(Object item) {
    Node after = first, node = new Node();
    node.item = item; node.next = after; node.prev = null;
    first = node; after.prev = node; size++; modCount++;
  }
  void push(Object item) { addFirst(item); }
  Object poll() {
    Node node = first;
    Object item = node.item;
    Node after = node.next;
    node.item = null; node.next = null; first = after; after.prev = null; size--; modCount++;
    return item;
  }
  Object pollFirst() { return poll(); }
  Object removeFirst() { return poll(); }
  Object pop() { return poll(); }
  Object removeLast() {
    Node node = last;
    Object item = node.item;
    Node before = node.prev;
    node.item = null; node.prev = null; last = before; before.next = null; size--; modCount++;
    return item;
  }
  Object pollLast() { return removeLast(); }
  boolean contains(Object item) {
    for (Node node = first; node != null; node = node.next) // oopredict: 90%
      if (item.equals(node.item)) return true; // oopredict: 15%
    return false;
  }
  Object iterator() { return new ListItr(this); }

  static class ListItr {
    LinkedList _list;
    Node _next;
    ListItr(LinkedList list) { _list = list; int seen = list.modCount + list.size; _next = list.first; }
    boolean hasNext() { return _list.size > 0; }
    Object next() { int seen = _list.modCount + _list.size; Node node = _next; _next = node.next; return node.item; }
  }
}

class Arrays {
  static Object stream(Object[] items) { return new Pipeline(new ArrayCursor(items)); }

  static class ArrayList extends Elements {
    Object[] a;
    int size() { return a.length; }
    Object get(int at) { return a[at]; }
    Object iterator() { return new ArrayCursor(a); }
  }
}
