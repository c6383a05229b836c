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
  /** Those that need to see every probe. */
  private final List<Tracer> holders = new ArrayList<>(0);

  Lane(int index) {
    super(Counters.stripeAddress(index % Counters.STRIPES), false);
    stripe = index % Counters.STRIPES;
  }

  @DontInline
  synchronized void hold(Tracer holder) {
    holders.add(holder);
    mask = 0;
  }

  @DontInline
  synchronized void release(Tracer holder) {
    holders.remove(holder);
    if (holders.isEmpty()) mask = Bursts.mask;
  }

  /** Takes up a new rate of bursts, and lets go of threads that ended in the middle of one. */
  @DontInline
  synchronized void refresh() {
    while (!holders.isEmpty() && holders.get(holders.size() - 1).hasEnded()) holders.remove(holders.size() - 1);
    if (holders.isEmpty()) mask = Bursts.mask;
  }
}
