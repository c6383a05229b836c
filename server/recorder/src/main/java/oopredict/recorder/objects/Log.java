package oopredict.recorder.objects;

import java.lang.ref.SoftReference;
import jdk.internal.misc.Unsafe;

/**
 * A window's accesses. Their objects are in an array, which a heap dump then turns into addresses. The rest lies
 * outside the heap: for each access the instructions before it with its site, its index or offset, and its callers with
 * its thread.
 */
public final class Log {
  public static final int ACCESS_BYTES = 3 * Integer.BYTES;

  static final int MAX_COMPUTED = 255;
  private static final int SITE_BITS = 24;
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long NEXT = UNSAFE.objectFieldOffset(Log.class, "next");
  /** Stands in for the object of a static field, and of an access that a thread has not finished writing. */
  static final Object NO_OBJECT = new Object();

  /** Nothing between windows. */
  static volatile Log open;
  /** {@code oopredict record} finds the array in a dump by this name. */
  static Object[] dumped;

  final int window;
  final int limit;
  /** The JVM drops it rather than run out of memory, as it keeps the program's garbage alive. */
  final SoftReference<Object[]> objects;

  public final long words;
  private final Runnable onFull;
  private volatile int next;

  Log(int window, int limit, SoftReference<Object[]> objects, long words, Runnable onFull) {
    this.window = window;
    this.limit = limit;
    this.objects = objects;
    this.words = words;
    this.onFull = onFull;
  }

  void add(ThreadState thread, Object target, int site, int index) {
    int at = UNSAFE.getAndAddInt(this, NEXT, 1);
    if (at >= limit || !store(at, thread, target, site, index)) {
      if (open == this) open = null;
    } else if (at == limit - 1) {
      open = null;
      thread.muted++;
      try {
        onFull.run();
      } finally {
        thread.muted--;
      }
    }
  }

  private boolean store(int at, ThreadState thread, Object target, int site, int index) {
    Object[] targets = objects.get();
    if (targets == null) return false;
    long address = words + (long) ACCESS_BYTES * at;
    UNSAFE.putInt(address, thread.computed << SITE_BITS | site);
    thread.computed = 0;
    UNSAFE.putInt(address + Integer.BYTES, index);
    UNSAFE.putInt(address + 2 * Integer.BYTES, thread.callers().id << ThreadState.NUMBER_BITS | thread.number);
    targets[at] = target;
    return true;
  }

  public int siteAt(int access) {
    return UNSAFE.getInt(words + (long) ACCESS_BYTES * access) & ((1 << SITE_BITS) - 1);
  }

  /** Returns the number of accesses. */
  int close() {
    open = null;
    return Math.min(limit, UNSAFE.getAndSetInt(this, NEXT, limit));
  }

  /** A dump's reader skips nulls, so none may be left among the first {@code count}. */
  void fillGaps(Object[] targets, int count) {
    for (int at = 0; at < count; at++) {
      if (targets[at] != null) continue;
      targets[at] = NO_OBJECT;
      UNSAFE.putInt(words + (long) ACCESS_BYTES * at, 0);
    }
  }
}
