package oopredict.recorder.runtime;

import jdk.internal.vm.annotation.Stable;

/** What an instrumented method keeps in a local for its probes: its thread's lane, or its call if that is traced. */
public abstract class Scope {
  /** The address of the thread's stripe of counters. */
  @Stable final long counters;

  final boolean traced;
  /**
   * A probe is observed when its counter has none of its mask's bits set, so zero observes every one. Runs without
   * a reference field matter only to bursts and to traces of all memory, and have a mask of their own.
   */
  int stepMask;

  int burstMask;

  Scope(long counters, boolean traced) {
    this.counters = counters;
    this.traced = traced;
  }
}
