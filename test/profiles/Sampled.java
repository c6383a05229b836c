/** Spends its time in native code that `clock` calls, while another thread waits for a lock in `blocked`. */
public class Sampled {
  static long clock(long nanos) {
    long end = System.nanoTime() + nanos;
    long reads = 0;
    while (System.nanoTime() < end) reads++;
    return reads;
  }

  static synchronized void blocked() {}

  public static synchronized void main(String[] args) {
    new Thread(Sampled::blocked).start();
    for (int i = 0; i < 1500; i++) clock(1_500_000);
  }
}
