import java.util.function.IntSupplier;

/** Local and anonymous classes: captured values, and the numbers in their names. */
class Captures {
  int count;
  Captures next;
  IntSupplier inField = new IntSupplier() {
    public int getAsInt() { return count; }
  };

  static class Wrapper { Wrapper(Object wrapped) {} int weight; }

  IntSupplier twoCaptures(int first, Captures second) {
    return new IntSupplier() {
      int calls = first;
      public int getAsInt() { return second.count + first + count + calls++; }
    };
  }

  static Object argumentIsNumberedFirst(int inner, int outer) {
    return new Wrapper(new Object() { int read() { return inner; } }) {
      { weight = outer; }
    };
  }

  static int receiverAndArgument(int left, int right) {
    return new Object() { int plus(Object other) { return left; } }.plus(new Object() { int read() { return right; } });
  }

  int local(int base) {
    class Counter {
      int value;
      Counter() { value = base; }
      Counter(int extra) { this(); value += extra; }
      Counter copy() { return new Counter(value); }
    }
    class Creator { Counter create() { return new Counter(); } }
    return new Creator().create().value;
  }

  int sameLocalName(String text) {
    class Counter { int read() { return text.length(); } }
    return new Counter().read();
  }

  IntSupplier nested(int deep) {
    return new IntSupplier() {
      public int getAsInt() {
        return new IntSupplier() {
          public int getAsInt() { return deep + next.count; }
        }.getAsInt();
      }
    };
  }

  static int fieldOfAnonymousType() {
    var box = new Object() { int held = 1; };
    return box.held;
  }
}
