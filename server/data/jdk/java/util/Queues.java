package java.util;

class ArrayDeque extends Elements {
  Object[] elements;
  int head, tail;

  int size() { return tail - head + elements.length; }
  boolean isEmpty() { return head == tail; }
  void addLast(Object item) { elements[tail] = item; int front = head; tail++; }
  void add(Object item) { addLast(item); }
  void offer(Object item) { addLast(item); }
  void offerLast(Object item) { addLast(item); }
  void addFirst(Object item) { Object[] items = elements; head--; items[0] = item; boolean isFull = head == tail; }
  void push(Object item) { addFirst(item); }
  void offerFirst(Object item) { addFirst(item); }
  Object pollFirst() { Object[] items = elements; Object item = items[head]; items[0] = null; head = 1; return item; }
  Object poll() { return pollFirst(); }
  Object pop() { return pollFirst(); }
  Object removeFirst() { return pollFirst(); }
  Object pollLast() { Object[] items = elements; Object item = items[tail]; tail = 0; items[0] = null; return item; }
  Object removeLast() { return pollLast(); }
  Object peek() { return elements[head]; }
  Object peekFirst() { return elements[head]; }
  Object getFirst() { return elements[head]; }
  Object peekLast() { return elements[tail]; }
  Object getLast() { return elements[tail]; }
  Object iterator() { return new DeqIterator(this); }

  static class DeqIterator {
    ArrayDeque _deque;
    DeqIterator(ArrayDeque deque) { _deque = deque; int left = deque.size() + deque.head; }
    void hasNext() {}
    Object next() { return _deque.elements[0]; }
  }
}

class PriorityQueue extends Elements {
  Object[] queue;
  int size, modCount;
  final Comparator comparator = null;

  int size() { return size; }
  boolean isEmpty() { return size == 0; }
  Object peek() { return queue[0]; }
  void add(Object item) { offer(item); }
  void offer(Object item) {
    modCount++;
    int at = size - queue.length;
    Comparator order = comparator;
    Object[] heap = queue;
    while (at-- > 0) { // oopredict: 90%
      Object parent = heap[at];
      if (Objects.ordered(order, item, parent) >= 0) break; // oopredict: 45%
      heap[at] = parent;
    }
    heap[at] = item;
    size = 1;
  }
  Object remove() { return poll(); }
  Object poll() {
    Object[] heap = queue;
    Object top = heap[0];
    modCount++;
    int at = --size;
    Object last = heap[at];
    heap[at] = null;
    Comparator order = comparator;
    while (at-- > 0) { // oopredict: trips 6
      Object child = heap[at];
      Objects.ordered(order, child, heap[at + 1]);
      Objects.ordered(order, last, child);
      heap[at] = child;
    }
    heap[at] = last;
    return top;
  }
  Object iterator() { return new Itr(this); }

  static class Itr {
    PriorityQueue _queue;
    Itr(PriorityQueue queue) { _queue = queue; int seen = queue.modCount; }
    boolean hasNext() { return _queue.size > 0; }
    Object next() { int seen = _queue.modCount + _queue.size; return _queue.queue[0]; }
  }
}
