/** Field initialisers, blocks and flexible constructor bodies. */
class Initializers {
  static Initializers first = new Initializers();
  static int copied = first.zero;
  static { first.late = 1; }

  int zero = 0;
  Object nothing = null;
  { late = zero; }
  int late = this.zero + 1;
  Runnable action = () -> late++;
  int unset;

  Initializers() {}
  Initializers(int value) { unset = value; }
  Initializers(Initializers other) {
    this(other.late);
    nothing = other.nothing;
  }

  static class Defaulted { int[] slots = new int[4]; }

  static class Derived extends Initializers {
    int own = late;
    int early;

    Derived(Initializers other) {
      super(other.zero);
      own++;
    }

    Derived(Derived other, int bonus) {
      int sum = other.own + bonus;
      early = sum;
      super(sum);
      unset = early;
    }
  }
}
