/** Fills its heap to the last byte for a while, then frees it and carries on until it is killed. */
public class Recovers {
  static Object[] hoard;
  Object state;

  void afterwards() {
    state = this;
  }

  public static void main(String[] args) throws Exception {
    long millis = Long.parseLong(args[0]);
    Thread.sleep(1);
    for (int size = 1 << 16; size > 0; size /= 4) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = hoard;
          hoard = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller arrays may still fit.
      }
    }
    Thread.sleep(millis);
    hoard = null;
    new Recovers().afterwards();
    System.out.println("recovered");
    Thread.sleep(120_000);
  }
}
