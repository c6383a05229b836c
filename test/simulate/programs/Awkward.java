import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** Its whole run is shorter than a window. */
class Awkward {
  static final VarHandle HANDLE;

  static {
    try {
      HANDLE = MethodHandles.lookup().findVarHandle(Awkward.class, "handled", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new AssertionError(impossible);
    }
  }

  volatile int handled;
  long left, right;
  double[] missing;

  class Inner {
    long read() {
      return left;
    }
  }

  public static void main(String[] args) throws Exception {
    Awkward shared = new Awkward();
    AtomicLong atomic = new AtomicLong();
    long[] from = new long[800], to = new long[800];
    System.arraycopy(from, 0, to, 0, 800); // copy
    for (int at = 0; at < 300; at++) HANDLE.getAndAdd(shared, 1); // handle
    for (int at = 0; at < 200; at++) atomic.incrementAndGet(); // atomic
    for (int at = 0; at < 100; at++) to[at] = shared.new Inner().read(); // inner

    Semaphore first = new Semaphore(1), second = new Semaphore(0);
    Thread other = new Thread(() -> {
      for (int at = 0; at < 50; at++) {
        second.acquireUninterruptibly();
        shared.left = at; // other thread
        first.release();
      }
    });
    other.start();
    for (int at = 0; at < 50; at++) {
      first.acquireUninterruptibly();
      shared.left = -at;
      second.release();
    }
    other.join();

    try {
      shared.missing[0] = 1;
    } catch (NullPointerException expected) {
      expected.printStackTrace(System.out);
    }
    try {
      to[800] = 1; // out of bounds
    } catch (ArrayIndexOutOfBoundsException expected) {
      System.out.println(expected);
    }
    System.exit(3);
  }
}
