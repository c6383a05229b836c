import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class Threads {
  long shared;
  int own, turns;
  Object left, right, constructed;

  Threads() {
    constructed = this;
  }

  synchronized void add() {
    shared++;
  }

  void work(Threads common, boolean onLeft) {
    for (int i = 0; i < 3; i++) {
      if (onLeft) left = null;
      else right = null;
      if (++turns % 10_000 == 0) Thread.yield();
    }
    own = 1;
    common.add();
  }

  static ExecutorService executor() throws Exception {
    if (Runtime.version().feature() < 21) return Executors.newFixedThreadPool(4);
    return (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  public static void main(String[] args) throws Exception {
    System.out.println(Thread.activeCount() + " " + new Thread().getName());
    Threads common = new Threads();
    ExecutorService executor = executor();
    CountDownLatch done = new CountDownLatch(4);
    List<Threads> workers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Threads worker = new Threads();
      boolean onLeft = i % 2 == 0;
      workers.add(worker);
      executor.execute(
          () -> {
            for (int round = 0; round < 50_000; round++) worker.work(common, onLeft);
            done.countDown();
          });
    }
    done.await();
    executor.shutdown();
    System.out.println(common.shared);
  }
}
