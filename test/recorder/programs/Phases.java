/** A long run whose first quarter differs from the rest. */
public class Phases {
  Object early, late;
  int p, q, r, s;

  void step(boolean first) {
    if (first) {
      early = null;
      p = q;
    } else {
      // Longer calls must be no less likely to be sampled.
      for (int i = 0; i < 2; i++) late = null;
      r = s;
    }
  }

  public static void main(String[] args) {
    Phases phases = new Phases();
    for (int call = 0; call < 4_000_000; call++) phases.step(call < 1_000_000);
  }
}
