package oopredict.recorder.model;

import java.lang.ref.WeakReference;
import jdk.internal.vm.annotation.DontInline;

/**
 * Notices two threads writing one field of one object. It remembers a few objects and compares them by identity:
 * hashing them would change the hash codes that the program sees. Races only make it miss a write.
 */
public final class Writers {
  private static final int REMEMBERED = 16;
  /** Once it is full, it takes in one write of this many. */
  private static final int REPLACE_EVERY = 8;

  private static final class Write extends WeakReference<Object> {
    final long thread;

    Write(Object target, long thread) {
      super(target);
      this.thread = thread;
    }
  }

  private volatile Write[] remembered = {};
  private int writes;
  private volatile boolean several;

  public boolean areSeveral() {
    return several;
  }

  public void add(Object target, long thread) {
    Write[] known = remembered;
    boolean remember = known.length < REMEMBERED || ++writes % REPLACE_EVERY == 0;
    for (Write write : known) {
      if (write.thread == thread && !remember || write.get() != target) continue;
      if (write.thread != thread) several = true;
      return;
    }
    if (remember) remember(new Write(target, thread));
  }

  /** Each slot is replaced half as often as the one before, so some objects stay until another thread comes. */
  @DontInline
  private synchronized void remember(Write write) {
    int length = remembered.length;
    int slot = length < REMEMBERED ? length : Integer.numberOfTrailingZeros(writes / REPLACE_EVERY) % REMEMBERED;
    Write[] changed = new Write[Math.max(length, slot + 1)];
    System.arraycopy(remembered, 0, changed, 0, length);
    changed[slot] = write;
    remembered = changed;
  }
}
