/** Enum constructors, constant bodies and switches. */
class Enums {
  enum Operation {
    PLAIN(1),
    COUNTING(2) {
      int calls = 0;
      @Override int apply(Enums target) { return calls++ + cost + target.total; }
    },
    DEFAULTED;

    static final int PLAIN_COST = PLAIN.cost;
    final int cost;
    Operation inverse = null;

    Operation() { this(0); }
    Operation(int cost) { this.cost = cost; }
    int apply(Enums target) { return inverse.cost; }
  }

  int total;
  Operation operation;
  Thread.State state;

  int constant() { return Operation.COUNTING.cost; }
  int generatedMethods() { return Operation.values()[total].cost + Operation.valueOf("PLAIN").inverse.cost; }
  int ownSwitch() { return switch (operation) { case PLAIN -> total; case COUNTING, DEFAULTED -> operation.cost; }; }
  void foreignSwitch() { switch (state) { case NEW -> total++; default -> {} } }
}
