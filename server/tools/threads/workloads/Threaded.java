package threaded;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What the workloads with several threads have in common. */
final class Threaded {
  static final int THREADS = 4;

  interface Work {
    void run(int thread, Random random) throws Exception;
  }

  private Threaded() {}

  static void inThreads(Work work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    List<Future<?>> results = new ArrayList<>();
    for (int index = 0; index < THREADS; index++) {
      int thread = index;
      results.add(pool.submit(() -> {
        work.run(thread, new Random(thread));
        return null;
      }));
    }
    pool.shutdown();
    for (Future<?> result : results) result.get();
  }

  /** Below {@code bound}, with small values far likelier. */
  static int skewed(Random random, int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  static String word(Random random) {
    return "w" + Integer.toString(skewed(random, 5000), 26);
  }

  static String text(Random random, int words) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < words; i++) text.append(word(random)).append(' ');
    return text.toString();
  }
}
