import java.io.Reader;
import java.io.StringReader;
import java.util.List;

/** Statements: every access must stay reachable, and none be invented. */
class ControlFlow {
  int a, b, c, d;
  boolean flag, other;
  int[] array;
  List<ControlFlow> children;
  String key;
  final Object lock = new Object();
  final StringReader reader = new StringReader("");
  ControlFlow next;

  void overArray() { for (int item : array) a += item; }
  void overList() { for (ControlFlow child : children) child.a++; }
  void walk() { for (var at = next; at != null; at = at.next) a++; }
  void atLeastOnce() { do a++; while (flag); }
  void exactlyOnce() { do { a++; } while (false); b++; }
  void locked() { synchronized (lock) { a++; } }
  void asserted() { assert flag : key; }
  boolean shortCircuit() { return flag && a > 0 || !other; }
  boolean noBranch() { return flag & other | next.flag; }
  void thrown() { throw new IllegalStateException(key + a); }

  void labelledBlock() {
    found: { if (flag) break found; a++; }
    b++;
  }

  void labelledLoops() {
    outer:
    for (a = 0; a < 4; b++) {
      while (true) {
        if (flag) continue outer;
        if (other) break outer;
        c++;
      }
    }
    d++;
  }

  void defaultInTheMiddle() {
    switch (key) {
      case "a": a++;
      default: b++; break;
      case "c": c++;
    }
  }

  int yieldThroughFinally() {
    return switch (a) {
      case 0, 1 -> b;
      default -> {
        int local = c;
        try { yield local; } finally { d++; }
      }
    };
  }

  int finallyOnEachWayOut() {
    while (flag) {
      try {
        if (other) continue;
        if (a > 0) break;
        return b;
      } finally {
        try { c++; } finally { d++; }
      }
    }
    return 0;
  }

  void resources() {
    try (reader; Reader second = next.reader) {
      a = second.read();
    } catch (java.io.IOException | RuntimeException failure) {
      b++;
    }
  }
}
