import java.util.function.IntConsumer;

// Each method is called with i = 0 to 99.
public class Odds {
  interface Part { Object get(); }
  static class Common implements Part { Object common; public Object get() { return common; } }
  static class Scarce implements Part { Object scarce; public Object get() { return scarce; } }
  static class Quiet implements AutoCloseable { public void close() {} }
  enum Size { SMALL, LARGE }

  Object a, b, c;

  void plain(int i) { if (i < 90) a = null; else b = null; }
  void negated(int i) { if (!(i >= 10 && i < 40)) a = null; else b = null; }
  void valueFirst(int i) { boolean even = i % 2 == 0; if (even || i > 79) a = null; else b = null; }
  void loop(int i) { for (int k = 0; k < 3; k++) a = null; }
  void doLoop(int i) { int k = 0; do a = null; while (++k < 4); }
  void cases(int i) { switch (i % 4) { case 0: case 1: a = null; break; case 2: b = null; break; default: c = null; } }
  void strings(int i) { switch (i < 20 ? "x" : "y") { case "x" -> a = null; case "y" -> b = null; default -> c = null; } }
  void enums(int i) { switch (i < 30 ? Size.SMALL : Size.LARGE) { case SMALL -> a = null; case LARGE -> b = null; } }
  void resources(int i) {
    try (Quiet quiet = new Quiet()) {
      assert i < 0;
    } finally {
      if (i == 5) a = null;
    }
    if (i > 24) b = null;
  }
  void inLambda(int i) { ((IntConsumer) k -> { if (k < 70) a = null; }).accept(i); }
  Object receivers(Part part) { return part.get(); }
  void neverRuns(int i) { if (i < 90) c = null; }
  boolean flag1 = true, flag2;
  void flags() { if (flag1 && !flag2) return; }
  void neverTests1() { if (flag1) c = null; }
  void neverTests2() { if (flag2) c = null; }
  void hinted(int i) { if (i < 90) a = null; } // oopredict: 0.25

  public static void main(String[] args) {
    Odds odds = new Odds();
    Part common = new Common(), scarce = new Scarce();
    for (int i = 0; i < 100; i++) {
      odds.plain(i); odds.negated(i); odds.valueFirst(i); odds.loop(i); odds.doLoop(i); odds.cases(i); odds.strings(i);
      odds.enums(i); odds.resources(i); odds.inLambda(i); odds.hinted(i); odds.flags();
      // The recorder sees every receiver of a call site's first 64 calls, and samples from then on.
      if (i < 50) odds.receivers(i < 40 ? common : scarce);
    }
  }
}
