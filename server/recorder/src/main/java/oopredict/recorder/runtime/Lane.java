package oopredict.recorder.runtime;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/**
 * The scope of untraced calls, found from the thread's id far quicker than a {@code ThreadLocal}. Threads that share a
 * lane only slow each other down: each has its own {@link Tracer}.
 */
final class Lane extends Scope {
  static final int COUNT = 1024;

  final int stripe;
  /** The tracer that used it last. */
  Tracer tracer;

  private final List<Tracer> tracing = new ArrayList<>(0);
  private final List<Tracer> bursting = new ArrayList<>(0);

  Lane(int index) {
    super(Counters.stripeAddress(index % Counters.STRIPES), false);
    stripe = index % Counters.STRIPES;
  }

  @DontInline
  synchronized void setTracing(Tracer holder, boolean holds) {
    if (holds) tracing.add(holder);
    else tracing.remove(holder);
    setMasks();
  }

  @DontInline
  synchronized void setBursting(Tracer holder, boolean holds) {
    if (holds) bursting.add(holder);
    else bursting.remove(holder);
    setMasks();
  }

  /** Takes up a new rate of bursts, and lets go of threads that ended while they held the lane. */
  @DontInline
  synchronized void refresh() {
    dropEnded(tracing);
    dropEnded(bursting);
    setMasks();
  }

  private static void dropEnded(List<Tracer> holders) {
    while (!holders.isEmpty() && holders.get(holders.size() - 1).hasEnded()) holders.remove(holders.size() - 1);
  }

  private void setMasks() {
    burstMask = bursting.isEmpty() ? Bursts.mask : 0;
    stepMask = tracing.isEmpty() ? burstMask : 0;
  }
}
