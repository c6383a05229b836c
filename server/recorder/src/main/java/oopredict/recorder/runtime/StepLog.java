package oopredict.recorder.runtime;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.DontInline;
import oopredict.recorder.model.Trace;
import oopredict.recorder.model.TraceBudget;

/** A thread's latest steps. Its running calls share them, each from where it started. */
final class StepLog {
  /** Ends the tracing of a call whose probes go on being observed without bringing a step. */
  static final int MOST_PROBES = 1 << 16;

  private static final int RING = 2 * TraceBudget.LONGEST;

  /** The outermost call that still collects its callees' steps. All above it do too. */
  private CallSteps oldest;

  private int[] ring;
  /** Both may wrap around: only differences are used. */
  private int logged;

  private int probes;

  boolean isCollecting() {
    return oldest != null;
  }

  void push(CallSteps call, CallSteps below) {
    call.firstStep = logged;
    call.firstProbe = probes;
    if (below != null) below.above = call;
    if (oldest == null) oldest = call;
    VarHandle.releaseFence();
    call.log = this;
  }

  void pop(CallSteps call, CallSteps below) {
    if (below != null) below.above = null;
    if (oldest == call) oldest = null;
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
