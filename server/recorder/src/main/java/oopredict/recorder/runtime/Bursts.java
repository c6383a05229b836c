package oopredict.recorder.runtime;

import jdk.internal.vm.annotation.DontInline;
import oopredict.recorder.model.Field;
import oopredict.recorder.model.Run;

/**
 * Measures one thread's field affinity. The start of a run is measured in full. After it, every probe has the same
 * small chance to start a burst, and what a burst sees is weighted by the share of probes that bursts cover.
 */
final class Bursts {
  /** An access pairs with the 7 before it. */
  private static final int WINDOW = 8;

  private static final int EXACT_PROBES = 200_000;
  private static final int BURST_PROBES = 64;
  /** One probe in 2^bits starts a burst. The chance halves after every so many bursts, down to a floor. */
  private static final int FIRST_BITS = 10;

  private static final int LAST_BITS = 16;
  private static final int BURSTS_PER_RATE = 2_000;

  /** See {@link Scope#burstMask}. Zero while every probe is measured. */
  static volatile int mask;

  private static int exactProbes;
  private static int burstsAtRate;

  private final Field[] window = new Field[WINDOW];
  private int next;
  /** The accesses still needed to fill the window before a burst counts. */
  private int warmUp;

  private int probesLeft;
  private long weight;

  boolean isActive() {
    return probesLeft > 0;
  }

  void observe(Run run, int dice) {
    if (probesLeft > 0 || (dice & mask) == 0) measure(run.fields, dice);
  }

  @DontInline
  private void measure(Field[] accesses, int dice) {
    if (accesses.length == 0) return;
    int rate = mask;
    if (rate == 0) {
      measureExactly(accesses);
      return;
    }
    if ((dice & rate) == 0) start(rate);
    if (probesLeft == 0) return;
    if (warmUp > 0) {
      for (Field field : accesses) window[next++ & (WINDOW - 1)] = field;
      warmUp -= accesses.length;
    } else {
      for (Field field : accesses) pair(field, weight);
      probesLeft--;
    }
  }

  @DontInline
  private void measureExactly(Field[] accesses) {
    synchronized (Bursts.class) {
      for (Field field : accesses) pair(field, 1);
      if (++exactProbes == EXACT_PROBES) mask = -1 << (Integer.SIZE - FIRST_BITS);
    }
  }

  /** A burst that starts within another lengthens it, so that their share of the probes is as planned. */
  @DontInline
  private void start(int rate) {
    int bits = Integer.bitCount(rate);
    if (probesLeft == 0) warmUp = WINDOW - 1;
    probesLeft += BURST_PROBES;
    weight = (1L << bits) / BURST_PROBES;
    if (bits < LAST_BITS) countBurst();
  }

  private static synchronized void countBurst() {
    if (++burstsAtRate % BURSTS_PER_RATE == 0 && Integer.bitCount(mask) < LAST_BITS) mask >>= 1;
  }

  @DontInline
  private void pair(Field field, long times) {
    window[next++ & (WINDOW - 1)] = field;
    for (Field near : window) {
      if (near == null || near == field || near.owner != field.owner) continue;
      if (near.position < field.position) field.affinity[near.position] += times;
      else near.affinity[field.position] += times;
    }
  }
}
