package oopredict.recorder.runtime;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.DontInline;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.TraceBudget;

/** A thread's traced calls that are running. They share one log of steps, each from where it started. */
final class CallStack {
  /** Ends the tracing of a call whose probes go on being observed without bringing a step. */
  static final int MOST_PROBES = 1 << 16;

  private static final int RING = 2 * TraceBudget.LONGEST;

  /** The stack that class loading interrupted. */
  final CallStack outer;

  Call top;
  /** The outermost call that still collects its callees' steps. All above it do too. */
  private Call oldest;

  private int[] ring;
  /** Both may wrap around: only differences are used. */
  private int logged;

  private int probes;

  CallStack(CallStack outer) {
    this.outer = outer;
  }

  boolean isCollecting() {
    return oldest != null;
  }

  void push(Call call) {
    call.below = top;
    call.firstStep = logged;
    call.firstProbe = probes;
    if (top != null) top.above = call;
    top = call;
    if (oldest == null) oldest = call;
    call.running = true;
    VarHandle.releaseFence();
    call.stack = this;
  }

  void pop(Trace.End end) {
    Call call = top;
    top = call.below;
    call.running = false;
    if (top != null) top.above = null;
    if (oldest == call) oldest = null;
    call.finish(end);
  }

  void add(int[] steps) {
    if (oldest == null) return;
    probes++;
    while (oldest != null && probes - oldest.firstProbe > MOST_PROBES) cutOldest();
    for (int step : steps) {
      while (oldest != null && logged - oldest.firstStep >= TraceBudget.length()) cutOldest();
      if (oldest == null) return;
      if (ring == null) ring = new int[RING];
      ring[logged & (RING - 1)] = step;
      // A snapshot may be reading the log of a running call.
      VarHandle.releaseFence();
      logged++;
    }
  }

  @DontInline
  private void cutOldest() {
    oldest.cutSteps = stepsSince(oldest.firstStep);
    oldest = oldest.above;
  }

  int[] stepsSince(int first) {
    int length = Math.min(logged - first, TraceBudget.LONGEST);
    if (length <= 0) return Trace.NO_STEPS;
    VarHandle.acquireFence();
    int[] steps = new int[length];
    int start = first & (RING - 1);
    int beforeWrap = Math.min(length, RING - start);
    System.arraycopy(ring, start, steps, 0, beforeWrap);
    System.arraycopy(ring, 0, steps, beforeWrap, length - beforeWrap);
    return steps;
  }
}
