import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

public class Turns {
  int fixed = 1;
  int message, own;

  static void inThread(Runnable task) throws InterruptedException {
    Thread thread = new Thread(task);
    thread.start();
    thread.join();
  }

  static class Pair {
    long mine;
    double theirs;
  }

  static class Cell {
    volatile long byHandle, byOffset;
    volatile int byUpdater;
  }

  static void throughHandles() throws Exception {
    VarHandle handle = MethodHandles.lookup().findVarHandle(Cell.class, "byHandle", long.class);
    AtomicIntegerFieldUpdater<Cell> updater = AtomicIntegerFieldUpdater.newUpdater(Cell.class, "byUpdater");
    java.lang.reflect.Field instance = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    sun.misc.Unsafe unsafe = (sun.misc.Unsafe) instance.get(null);
    long offset = unsafe.objectFieldOffset(Cell.class.getDeclaredField("byOffset"));
    Cell[] cells = {new Cell(), new Cell(), new Cell()};
    Runnable task = () -> {
      handle.compareAndSet(cells[0], 0L, 1L);
      updater.incrementAndGet(cells[1]);
      unsafe.getAndAddLong(cells[2], offset, 1);
      MethodHandles.arrayElementVarHandle(Cell[].class).getVolatile(cells, 0);
    };
    task.run();
    inThread(task);
  }

  public static void main(String[] args) throws Exception {
    throughHandles();
    Turns note = new Turns();
    note.message = 1;
    inThread(() -> new Turns().own = note.message);
    for (int i = 0; i < 100_000; i++) new Turns().own = new Turns().fixed;
    Pair pair = new Pair();
    for (int round = 0; round < 20; round++) {
      pair.mine = round;
      inThread(() -> pair.theirs = 1);
    }
  }
}
