/** Reads and branches that javac folds away. */
class Constants {
  interface Limits { int MAX = 1 << 4; }

  static final boolean DEBUG = false;
  static final boolean LARGE = Limits.MAX > 8 && !DEBUG;
  static final Boolean BOXED = false;
  final int seven = 7;
  final String name = "n" + seven;
  final int computed = Integer.parseInt("7");
  final Integer wrapped = 7;
  int a, b;
  Constants next;

  int vanishes() { return seven + this.seven + name.length(); }
  int receiverStays() { return next.seven; }
  int notConstant() { return computed + wrapped; }

  void deadBody() { if (DEBUG) a++; }
  void deadElse() { if (LARGE) a++; else b++; }
  void liveBody() { if (BOXED) a++; }
  int deadArm() { return DEBUG ? a : b; }
  boolean deadAnd() { return DEBUG && a > 0; }
  boolean deadOr() { return LARGE || a > 0; }
  void deadAfterLiveTest() { if (a > 0 && DEBUG) b++; }

  void localConstant() {
    final boolean trace = false;
    if (trace) a++;
    b++;
  }

  int literalAgainstNull() {
    if (null == "") a++;
    if ("" != null) return b;
    return a;
  }

  Runnable constantIsNotCaptured() {
    final int step = 2;
    return new Runnable() {
      public void run() { a += step + seven; }
    };
  }
}
