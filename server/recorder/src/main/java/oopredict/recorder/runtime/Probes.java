package oopredict.recorder.runtime;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Field;
import oopredict.recorder.model.Handles;
import oopredict.recorder.model.Sharing;

/**
 * What instrumented code calls. Each probe counts, and now and then hands over to the {@link Observer}. The JIT
 * compilers inline them all over the program, so they stay small, and pass none of the program's objects on where they
 * can help it: that would keep those objects from being optimised away.
 */
public final class Probes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  /** Read directly, since the program may override {@code getId}. */
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  private static final Lane[] LANES = new Lane[Lane.COUNT];

  /** Whether a second thread has run recorded code. */
  static boolean threaded;

  static {
    for (int index = 0; index < LANES.length; index++) LANES[index] = new Lane(index);
  }

  /** Batch programs and tests do most on this thread. For it, the JIT compiler knows the lane and each address. */
  private static final Thread MAIN = Thread.currentThread();

  private static final Lane MAIN_LANE = LANES[(int) threadId() & (Lane.COUNT - 1)];

  private Probes() {}

  static long threadId() {
    return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
  }

  @ForceInline
  public static Scope lane() {
    Thread thread = Thread.currentThread();
    return thread == MAIN ? MAIN_LANE : LANES[(int) UNSAFE.getLong(thread, THREAD_ID) & (Lane.COUNT - 1)];
  }

  public static Scope enter(int method) {
    Scope lane = lane();
    long address = lane.counters + ((long) method << 3);
    long calls = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, calls);
    return calls - UNSAFE.getLong(null, address + Long.BYTES) < 0 ? lane : Observer.enter(lane, method);
  }

  public static Scope enterLoading(int method) {
    return Observer.enterLoading(lane(), method);
  }

  /** Also reports the method's first run, which has steps: accesses to reference fields. */
  public static Scope enterWithSteps(int method) {
    Scope lane = lane();
    long address = lane.counters + ((long) method << 3);
    long calls = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, calls);
    if (calls - UNSAFE.getLong(null, address + Long.BYTES) < 0 && ((int) calls & lane.stepMask) != 0) return lane;
    return Observer.enterAndRun(lane, method);
  }

  public static Scope enterWithPrimitives(int method) {
    Scope lane = lane();
    long address = lane.counters + ((long) method << 3);
    long calls = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, calls);
    if (calls - UNSAFE.getLong(null, address + Long.BYTES) < 0 && ((int) calls & lane.burstMask) != 0) return lane;
    return Observer.enterAndRun(lane, method);
  }

  public static void count(Scope scope, int counter) {
    long address = scope.counters + ((long) counter << 3);
    UNSAFE.putLong(null, address, UNSAFE.getLong(null, address) + Counters.STRIDE);
  }

  /** After a run of accesses that has steps. */
  public static void steps(Scope scope, int counter) {
    long address = scope.counters + ((long) counter << 3);
    long runs = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, runs);
    if (((int) runs & scope.stepMask) == 0) Observer.run(scope, counter);
  }

  /** After a run of accesses that has no reference field. */
  public static void primitives(Scope scope, int counter) {
    long address = scope.counters + ((long) counter << 3);
    long runs = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, runs);
    if (((int) runs & scope.burstMask) == 0) Observer.run(scope, counter);
  }

  /** Before a virtual call. */
  public static void call(Object receiver, Scope scope, int counter) {
    long address = scope.counters + ((long) counter << 3);
    long calls = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, calls);
    if (calls - UNSAFE.getLong(null, address + Long.BYTES) >= 0 && receiver != null) {
      Observer.call(scope, counter, receiver.getClass());
    }
  }

  /** Before a virtual call that ends a run with steps: the commonest pair of probes, as one. */
  public static void stepsAndCall(Object receiver, Scope scope, int counter) {
    long address = scope.counters + ((long) counter << 3);
    long calls = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, calls);
    if (calls - UNSAFE.getLong(null, address + Long.BYTES) >= 0 || ((int) calls & scope.stepMask) == 0) {
      Observer.runAndCall(scope, counter, receiver == null ? null : receiver.getClass());
    }
  }

  /** Before a write. The JIT compiler drops it for as long as the program has one thread. */
  public static void write(Object target, int counter) {
    if (threaded) threadedWrite(target, counter);
  }

  private static void threadedWrite(Object target, int counter) {
    Scope lane = lane();
    long address = lane.counters + ((long) counter << 3);
    long writes = UNSAFE.getLong(null, address) + Counters.STRIDE;
    UNSAFE.putLong(null, address, writes);
    if (writes - UNSAFE.getLong(null, address + Long.BYTES) >= 0) Observer.write(lane, counter, target);
  }

  /** Before each access, with {@code threads=all}. */
  @DontInline
  public static void use(Object target, int counter) {
    Event.Access access = (Event.Access) Counters.site(counter);
    if (target != null) Sharing.add(target, access.field(), access.put, threadId());
  }

  /** Before a call of a {@code VarHandle} or a field updater, with {@code threads=all}. */
  @DontInline
  public static void useHandle(Object handle, Object target, boolean put) {
    if (handle != null) useOffset(target, Handles.offsetIn(handle), put);
  }

  @DontInline
  public static void useOffset(Object target, long offset, boolean put) {
    Field field = target == null ? null : Handles.fieldAt(target, offset);
    if (field != null) Sharing.add(target, field, put, threadId());
  }

  /** After {@code super(…)}. */
  public static void delegated(Scope scope) {
    if (scope.traced) Observer.delegated(scope);
  }

  public static void exit(Scope scope) {
    if (scope.traced) Observer.returned(scope);
  }

  @DontInline
  public static Throwable thrown(Throwable thrown, Scope scope) {
    if (scope.traced) Observer.threw(scope);
    return thrown;
  }
}
