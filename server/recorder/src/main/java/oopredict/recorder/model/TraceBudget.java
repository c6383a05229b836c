package oopredict.recorder.model;

import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.vm.annotation.DontInline;

/** Keeps all traces within a share of the heap by shortening them. Dropping long ones would bias the sample. */
public final class TraceBudget {
  public static final int LONGEST = 256;
  private static final int SHORTEST = 4;
  private static final long BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 128L << 20);
  private static final AtomicLong USED = new AtomicLong();

  private static volatile int length = LONGEST;

  private TraceBudget() {}

  /** The most steps that a trace may have now. */
  public static int length() {
    return length;
  }

  /** The bytes that all traces take. */
  public static long used() {
    return USED.get();
  }

  static void charge(long bytes) {
    USED.addAndGet(bytes);
  }

  static void enforce() {
    if (isExceeded()) shorten();
  }

  private static boolean isExceeded() {
    return USED.get() > BYTES && length > SHORTEST;
  }

  @DontInline
  private static synchronized void shorten() {
    while (isExceeded()) {
      length /= 2;
      for (Method method : Program.methods()) method.traces.cutTo(length);
    }
  }
}
