package java.util;

public class Objects {
  static boolean equals(Object a, Object b) { return a.equals(b); }
  static int hashCode(Object value) { return value.hashCode(); }

  /** How a sorted collection compares. */
  static int ordered(Comparator order, Object a, Object b) {
    if (order != null) return order.compare(a, b); // oopredict: 10%
    return ((Comparable) a).compareTo(b);
  }
}

class Optional {
  Object value;

  Object anyOther() { return value; }
  void map(Object function) { Object held = value; }
  void flatMap(Object function) { Object held = value; }
  Object filter(Object function) { Object held = value; return this; }
}
