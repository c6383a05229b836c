import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/** Runs one side of a pair. It takes {@code time|record} and the name of a class that implements {@link Side}. */
public class Harness {
  interface Side {
    /** One unit of work, the same on both sides of a pair. The key is random and not negative. */
    long step(int key);

    default int threads() {
      return 1;
    }
  }

  static final int BATCH = 256;
  static final int RECORDED_BATCHES = 6_000;
  static final long WARM_UP_NANOS = 500_000_000;
  static final long SAMPLE_NANOS = 100_000_000;
  static final int SAMPLES = 7;
  /** The lowest bit of a key tells the threads of a side apart. */
  static final int THREAD_BIT = 1;

  static volatile long sink;

  static long batch(Side side, int seed, int thread) {
    long sum = 0;
    long state = seed * 0x9e3779b97f4a7c15L;
    for (int step = 0; step < BATCH; step++) {
      state = state * 6364136223846793005L + 1442695040888963407L;
      int key = (int) (state >>> 33);
      sum += side.step(thread < 0 ? key : key & ~THREAD_BIT | thread);
    }
    return sum;
  }

  static void measure(Side side, int thread) {
    for (int batch = 0; batch < RECORDED_BATCHES; batch++) sink = batch(side, batch, thread);
  }

  /** Returns the nanoseconds of a step. */
  static double sample(Side side, int thread, long nanos) {
    long start = System.nanoTime();
    int batches = 0;
    long sum = 0;
    for (; System.nanoTime() - start < nanos; batches++) sum += batch(side, (int) start + batches, thread);
    sink = sum;
    return (System.nanoTime() - start) / ((double) batches * BATCH);
  }

  public static void main(String[] args) throws Exception {
    Side side = (Side) Class.forName(args[1]).getDeclaredConstructor().newInstance();
    System.gc();
    int thread = side.threads() > 1 ? 0 : -1;
    if (side.threads() > 1) {
      Thread other =
          new Thread(
              () -> {
                for (int batch = 0; ; batch++) batch(side, batch, 1);
              });
      other.setDaemon(true);
      other.start();
      // Until both threads run compiled code.
      sample(side, thread, WARM_UP_NANOS);
    }
    if (args[0].equals("record")) {
      measure(side, thread);
      return;
    }
    sample(side, thread, WARM_UP_NANOS);
    double[] samples = new double[SAMPLES];
    for (int at = 0; at < SAMPLES; at++) samples[at] = sample(side, thread, SAMPLE_NANOS);
    Arrays.sort(samples);
    System.out.println(samples[SAMPLES / 2]);
  }

  static <T> T[] filled(T[] array, IntFunction<T> make) {
    Arrays.setAll(array, make);
    return array;
  }

  /** A full collection comes first: a young one would put the objects in their new order. */
  static <T> T[] scattered(T[] array) {
    System.gc();
    List<T> list = Arrays.asList(array);
    Collections.shuffle(list, new Random(1));
    return array;
  }

  /** The same on both sides. */
  static int mix(int value) {
    return (int) (value * 0x9e3779b97f4a7c15L >>> 33);
  }
}
