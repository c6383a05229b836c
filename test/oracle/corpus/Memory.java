import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Statics and elements, and what javac adds around them. */
class Memory {
  interface Limits {
    Object NONE = new Object();
    int INLINED = 3;
  }

  static class Base implements Limits {
    static int made;
    static Integer boxed = 0;
  }

  static class Derived extends Base {}

  enum Side {
    LEFT,
    RIGHT
  }

  static final VarHandle SIZE = find();
  Object[] slots = new Object[4];
  Derived derived;
  int size;

  static VarHandle find() {
    try {
      return MethodHandles.lookup().findVarHandle(Memory.class, "size", int.class);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(void.class);
    }
  }

  void inherited() {
    slots[size++] = Derived.NONE;
    derived.made += Derived.INLINED;
    Derived.boxed++;
  }

  long kinds(boolean[] flags, long[][] rows, char[] text, Integer[] boxes) {
    flags[0] |= true;
    boxes[0]++;
    return rows[boxes[1]][size]-- + text[0];
  }

  int[][] fills(short[] source) {
    String.format("%d %d", size, source[0]);
    return new int[][] {{1, source[1]++}, {source[0] = 2}, {}};
  }

  int switches(Side side, int[] table) {
    assert side != Side.RIGHT;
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

  void loops(double[] numbers) {
    for (double number : numbers) size += number;
  }

  boolean handled() {
    return SIZE.compareAndSet(this, 0, 1);
  }
}
