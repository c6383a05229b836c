/** The order in which expressions read and write. */
class Assignments {
  static int shared;
  int a, b, c;
  long wide;
  int[] array;
  int[][] grid;
  Integer boxed;
  String text;
  Assignments next;

  void store() { next.a = b; }
  void compound() { next.a += b; }
  void chained() { a = b = c; }
  void receiverBeforeValue() { next.next.a = (next = null) == null ? b : c; }
  int steps() { return a++ + --next.b; }
  void widened() { wide <<= a; }
  void concatenated() { text += a + ":" + next.text; }
  void parenthesised() { (a) = ((next).b); }
  int precedence() { return a + b * c - -next.a; }
  int bitwise() { return a & b | c; }

  void element() { array[a] = b; }
  void compoundElement() { grid[a][b] += c; }
  int length() { return array.length + grid[a].length; }
  int[][] created() { return new int[a][b]; }
  int[] initialised() { return new int[] {c, b, a}; }

  void boxedPostfix() { boxed++; }
  void boxedPrefix() { ++boxed; }
  int boxedPostfixValue() { return next.boxed--; }
  void boxedCompound() { boxed += a; }

  int staticThroughInstance() { return next.shared; }
  void staticStoreThroughInstance() { next.shared = a; }
  int staticCallThroughInstance() { return next.twice(a); }
  void arguments() { next.take(b, next.c); }
  Assignments cast(Object other) { return ((Assignments) other).next; }

  static int twice(int value) { return 2 * value; }
  void take(int first, int second) {}
}
