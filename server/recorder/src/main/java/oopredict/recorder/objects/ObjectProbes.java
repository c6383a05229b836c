package oopredict.recorder.objects;

import java.lang.reflect.Array;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import oopredict.recorder.model.Handles;

/** What code calls under {@code record --objects}, the JDK's too. Between windows, a probe is a load and a jump. */
public final class ObjectProbes {
  /** A copy is logged once for every so many elements: at most a cache line of them. */
  private static final int COPY_STEP = 8;

  private static final int BYTE_COPY_STEP = 64;

  /** Hears of the first call of the method that {@code --from} names, or else of the program's own code. */
  static volatile Runnable onFrom;

  private ObjectProbes() {}

  @ForceInline
  public static void access(Object target, int site) {
    if (Log.open != null) add(target, 0, site);
  }

  @ForceInline
  public static void element(Object array, int index, int site) {
    if (Log.open != null) add(array, index, site);
  }

  @ForceInline
  public static void staticField(int site) {
    if (Log.open != null) add(Log.NO_OBJECT, 0, site);
  }

  @ForceInline
  public static void offset(Object target, long offset, int site) {
    if (Log.open != null) add(target, offset == (int) offset ? (int) offset : -1, site);
  }

  @ForceInline
  public static void handle(Object handle, Object target, int site) {
    if (Log.open != null) addByHandle(handle, target, site);
  }

  @ForceInline
  public static void range(Object array, int from, int length, int site) {
    if (Log.open != null) addRange(array, from, length, site);
  }

  @ForceInline
  public static void calling(int site) {
    if (Log.open != null) move(site, true);
  }

  @ForceInline
  public static void returned(int site) {
    if (Log.open != null) move(site, false);
  }

  @ForceInline
  public static void work(int site) {
    if (Log.open != null) Site.of(site).count++;
  }

  @ForceInline
  public static void computes(int instructions) {
    if (Log.open != null) addComputed(instructions);
  }

  @ForceInline
  public static void from() {
    Runnable listener = onFrom;
    if (listener != null) listener.run();
  }

  public static void mute() {
    ThreadState.current().muted++;
  }

  public static void unmute() {
    ThreadState state = ThreadState.current();
    if (state.muted > 0) state.muted--;
  }

  @DontInline
  private static void add(Object target, int index, int site) {
    Log log = Log.open;
    ThreadState thread = log == null || target == null || index < 0 ? null : ThreadState.logging(log.window);
    if (thread != null) log.add(thread, target, site, index);
  }

  @DontInline
  private static void addByHandle(Object handle, Object target, int site) {
    if (handle == null || ThreadState.current().muted > 0) return;
    long offset;
    mute();
    try {
      offset = Handles.offsetIn(handle);
    } finally {
      unmute();
    }
    offset(target, offset, site);
  }

  @DontInline
  private static void addRange(Object array, int from, int length, int site) {
    if (array == null || !array.getClass().isArray() || ThreadState.current().muted > 0) return;
    long end = Math.min((long) from + length, Array.getLength(array));
    int step = array instanceof byte[] ? BYTE_COPY_STEP : COPY_STEP;
    for (long at = from; at >= 0 && at < end && Log.open != null; at += step) add(array, (int) at, site);
  }

  @DontInline
  private static void addComputed(int instructions) {
    ThreadState thread = ThreadState.current();
    if (thread.muted == 0) thread.computed = Math.min(Log.MAX_COMPUTED, thread.computed + instructions);
  }

  @DontInline
  private static void move(int site, boolean inwards) {
    Log log = Log.open;
    ThreadState thread = log == null ? null : ThreadState.logging(log.window);
    if (thread == null) return;
    if (inwards) thread.enter(Site.of(site));
    else thread.leave(Site.of(site));
  }
}
