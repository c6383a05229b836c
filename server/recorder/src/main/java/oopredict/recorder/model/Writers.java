package oopredict.recorder.model;

import java.lang.ref.WeakReference;

/**
 * Notices two threads writing one field of one object. It remembers a few objects and compares them by identity:
 * hashing them would change the hash codes that the program sees.
 */
public final class Writers {
  private static final int REMEMBERED = 16;

  private static final class Write extends WeakReference<Object> {
    final long thread;

    Write(Object target, long thread) {
      super(target);
      this.thread = thread;
    }
  }

  private Write[] remembered;
  private int misses;
  private volatile boolean several;

  public boolean areSeveral() {
    return several;
  }

  public synchronized void add(Object target, long thread) {
    if (remembered == null) remembered = new Write[REMEMBERED];
    for (Write write : remembered) {
      if (write == null || write.get() != target) continue;
      if (write.thread != thread) several = true;
      return;
    }
    // Each slot is replaced half as often as the one before, so some objects stay until another thread comes.
    misses++;
    int slot = misses <= REMEMBERED ? REMEMBERED - misses : Integer.numberOfTrailingZeros(misses);
    remembered[Math.floorMod(slot, REMEMBERED)] = new Write(target, thread);
  }
}
