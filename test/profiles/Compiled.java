import java.util.function.UnaryOperator;

/** Code whose bytecode is not in the order of its source, or lacks a part of it. */
public class Compiled {
  static class Unused {
    private int count;
  }

  Compiled next = this;
  final UnaryOperator<Compiled> nested = outer -> twice(outer, inner -> inner.following());

  Compiled following() {
    return next;
  }

  static Compiled twice(Compiled start, UnaryOperator<Compiled> step) {
    return step.apply(step.apply(start));
  }

  static int throughAccessor(Object given) {
    if (given == null) return 0;
    return ((Unused) given).count++;
  }

  public static void main(String[] args) {
    new Compiled().nested.apply(new Compiled());
    throughAccessor(null);
  }
}
