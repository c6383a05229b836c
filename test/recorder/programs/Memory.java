/** Statics and elements, and what javac adds that is neither. */
public class Memory {
  interface Limits {
    Object NONE = new Object();
  }

  static class Base implements Limits {
    static int made;
  }

  static class Derived extends Base {}

  enum Side {
    LEFT,
    RIGHT
  }

  static final int INLINED = 3;
  Object[] slots = new Object[4];
  int size;
  Object last;

  void add() {
    slots[size++] = Derived.NONE;
    Derived.made++;
  }

  void addTwice() {
    add();
    add();
    last = null;
  }

  static long kinds(boolean[] flags, long[][] rows, char[] text) {
    flags[0] = true;
    return rows[0][0] + text[INLINED];
  }

  static int[][] fills(int[] source) {
    String.format("%d %d", 1, source[0]);
    return new int[][] {{1, source[1]++}, {source[0] = 2}};
  }

  static int switches(Side side, int[] table) {
    assert side != null;
    switch (side) {
      case LEFT:
        return Side.values().length;
      default:
        switch (table[0]) {
          case 1:
            return 1;
          default:
            return 0;
        }
    }
  }

  void clears(int[] numbers) {
    for (int i = 0; i < numbers.length; i++) numbers[i] = 0;
    last = null;
  }

  public static void main(String[] args) {
    Memory it = new Memory();
    it.addTwice();
    kinds(new boolean[1], new long[1][1], new char[4]);
    fills(new int[2]);
    switches(Side.LEFT, null);
    switches(Side.RIGHT, new int[1]);
    it.clears(new int[1000]);
  }
}
