package threaded;

import static threaded.Threaded.*;

import com.github.benmanes.caffeine.cache.*;
import java.time.Duration;
import java.util.List;

/** Request threads share three caches, whose upkeep runs on the common pool. */
public class CaffeineThreads {
  public static void main(String[] args) throws Exception {
    LoadingCache<Integer, String> pages = Caffeine.newBuilder().maximumSize(500).expireAfterWrite(Duration.ofMillis(400))
        .refreshAfterWrite(Duration.ofMillis(100)).recordStats().build(key -> "page" + key);
    Cache<Integer, String> sessions = Caffeine.newBuilder().maximumWeight(5000)
        .weigher((Integer user, String session) -> session.length())
        .expireAfter(Expiry.accessing((Integer user, String session) -> Duration.ofMillis(20L * session.length())))
        .scheduler(Scheduler.systemScheduler()).removalListener((user, session, cause) -> {}).build();
    AsyncLoadingCache<Integer, Integer> squares = Caffeine.newBuilder().maximumSize(200).buildAsync(key -> key * key);
    inThreads((thread, random) -> {
      for (int i = 0; i < 40_000; i++) {
        pages.get(skewed(random, 5000));
        int user = random.nextInt(2000);
        switch (i % 6) {
          case 0 -> sessions.put(user, text(random, 3));
          case 1 -> sessions.asMap().merge(user, "+", String::concat);
          case 2 -> sessions.invalidate(user);
          case 3 -> squares.get(skewed(random, 1000)).join();
          default -> sessions.getIfPresent(user);
        }
        if (i % 100 == 0) pages.getAll(List.of(user, user + 1));
        if (i % 5000 == 0) pages.policy().eviction().orElseThrow().hottest(10);
      }
    });
    System.out.println(pages.stats().requestCount());
  }
}
