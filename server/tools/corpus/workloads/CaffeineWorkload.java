package workloads;

import com.github.benmanes.caffeine.cache.*;
import java.time.Duration;
import java.util.List;

/** a: read-mostly caches of popular keys. b: sessions that are written often and expire at different times. */
public class CaffeineWorkload extends Workload {
  private long nanos;

  public static void main(String[] args) throws Exception {
    new CaffeineWorkload().run(args);
  }

  /** Upkeep runs on the caller's thread and by a simulated clock. */
  private Caffeine<Object, Object> builder() {
    return Caffeine.newBuilder().executor(Runnable::run).ticker(() -> nanos).recordStats();
  }

  // Caffeine admits an entry at random now and then, so the checksum takes values and never whether they were cached.
  @Override
  void inputA() {
    for (int tenant = 0; tenant < 12; tenant++) {
      LoadingCache<Integer, String> pages = builder().maximumSize(2000).expireAfterWrite(Duration.ofSeconds(30))
          .refreshAfterWrite(Duration.ofSeconds(10)).build(key -> "page" + key);
      keep(pages);
      Cache<String, Integer> lengths = builder().maximumSize(500).expireAfterAccess(Duration.ofSeconds(5)).build();
      keep(lengths);
      AsyncLoadingCache<Integer, Integer> squares = builder().maximumSize(300).buildAsync(key -> key * key);
      for (int i = 0; i < scaled(60_000); i++) {
        nanos += 1_000_000;
        use(pages.get(skewed(50_000)));
        use(lengths.get(word(), String::length));
        if (i % 4 == 0) use(squares.get(skewed(2000)).join());
        if (i % 50 == 0) use(pages.getAll(List.of(skewed(100), skewed(9000))).size());
        if (i % 200 == 0) pages.invalidate(skewed(500));
        if (i % 300 == 0) lengths.put("home", 4);
        if (i % 5000 == 0) pages.policy().eviction().orElseThrow().hottest(10);
      }
      use(lengths.stats().requestCount());
    }
  }

  @Override
  void inputB() {
    Expiry<Integer, String> byLength = new Expiry<>() {
      @Override
      public long expireAfterCreate(Integer user, String session, long now) {
        return session.length() * 2_000_000_000L;
      }

      @Override
      public long expireAfterUpdate(Integer user, String session, long now, long left) {
        return expireAfterCreate(user, session, now);
      }

      @Override
      public long expireAfterRead(Integer user, String session, long now, long left) {
        return left;
      }
    };
    for (int tenant = 0; tenant < 12; tenant++) {
      Cache<Integer, String> sessions = builder().expireAfter(byLength).maximumWeight(20_000)
          .weigher((Integer user, String session) -> session.length()).removalListener((user, session, cause) -> {}).build();
      Cache<Integer, Integer> requests = builder().expireAfterWrite(Duration.ofSeconds(20)).build();
      Cache<String, String> settings = builder().build();
      for (int i = 0; i < scaled(50_000); i++) {
        nanos += 5_000_000;
        int user = random.nextInt(6000);
        use(requests.asMap().merge(user / 10, 1, Integer::sum));
        switch (random.nextInt(8)) {
          case 0, 1, 2 -> sessions.put(user, text(1 + skewed(4)));
          case 3 -> sessions.asMap().computeIfPresent(user, (key, session) -> session.length() > 40 ? null : session + "+");
          case 4 -> sessions.asMap().replace(user, "guest");
          case 5 -> sessions.invalidate(user);
          case 6 -> use(settings.get(word(), String::toUpperCase));
          default -> sessions.getIfPresent(user);
        }
        if (i % 2000 == 0) sessions.asMap().entrySet().removeIf(entry -> entry.getValue().equals("guest"));
      }
    }
  }
}
