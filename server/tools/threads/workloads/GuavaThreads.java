package threaded;

import static threaded.Threaded.*;

import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.hash.*;
import com.google.common.util.concurrent.*;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A service's request threads share a cache, counters, a rate limiter and an event bus, and wait for futures. */
public class GuavaThreads {
  public static void main(String[] args) throws Exception {
    ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(2));
    Executor inOrder = MoreExecutors.newSequentialExecutor(pool);
    LoadingCache<String, Integer> lengths = CacheBuilder.newBuilder().maximumSize(300).recordStats()
        .expireAfterAccess(Duration.ofMillis(200)).build(CacheLoader.from(String::length));
    Multiset<String> seen = ConcurrentHashMultiset.create();
    Interner<String> names = Interners.newWeakInterner();
    BloomFilter<String> known = BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), 5000);
    RateLimiter limiter = RateLimiter.create(1e6);
    AtomicDouble total = new AtomicDouble();
    EventBus bus = new AsyncEventBus(inOrder);
    bus.register(new Object() {
      @Subscribe
      public void count(String word) {
        seen.add(word);
      }
    });
    Service upkeep = new AbstractScheduledService() {
      @Override
      protected void runOneIteration() {
        lengths.cleanUp();
      }

      @Override
      protected Scheduler scheduler() {
        return Scheduler.newFixedDelaySchedule(Duration.ZERO, Duration.ofMillis(20));
      }
    };
    upkeep.startAsync().awaitRunning();
    inThreads((thread, random) -> {
      for (int i = 0; i < 10_000; i++) {
        limiter.acquire();
        String word = names.intern(word(random));
        total.addAndGet(lengths.get(word));
        if (known.put(word)) bus.post(word);
        if (i % 30 == 0) lengths.invalidate(word);
        if (i % 10 != 0) continue;
        ListenableFuture<Integer> count = pool.submit(() -> seen.count(word));
        Futures.allAsList(count, Futures.transform(count, n -> n + 1, pool)).get();
      }
    });
    upkeep.stopAsync().awaitTerminated();
    Futures.submit(pool::shutdown, inOrder).get();
  }
}
