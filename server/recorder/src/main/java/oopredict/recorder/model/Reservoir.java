package oopredict.recorder.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import jdk.internal.vm.annotation.DontInline;

/**
 * A uniform sample of a method's calls, by Li's Algorithm L: it says how many calls to let pass, so these cost only a
 * comparison. A call takes its slot when it starts, so its length has no bearing on its chance.
 */
public final class Reservoir {
  public static final int SIZE = 100;
  /** Threads count a method's calls in this many separate streams. */
  public static final int STREAMS = 8;

  public static final int NO_SLOT = -1;
  private static final Sample[] EMPTY = {};

  /** A finished trace, or a call that is still running. */
  public interface Sample {
    Trace soFar();
  }

  private final long seed;
  private Sample[] slots = EMPTY;
  /** Of the traces in the slots, so that looking for an equal one touches little memory. */
  private int[] hashes = Trace.NO_STEPS;

  private int filled;

  private SplittableRandom random;
  /** The chance that the next call gets a slot, and what it was when each stream last drew its gap. */
  private double chance = 1;

  private double[] drawnWith;

  Reservoir(long seed) {
    this.seed = seed;
  }

  /** Offers the call that a stream's gap led to. Returns its slot, or {@link #NO_SLOT}. */
  @DontInline
  public int offer(Sample call, int stream) {
    int slot = place(call, stream);
    TraceBudget.enforce();
    return slot;
  }

  private synchronized int place(Sample call, int stream) {
    int slot;
    if (filled < SIZE) {
      if (filled == slots.length) grow();
      slot = filled++;
    } else {
      // Other streams may have lowered the chance since this gap was drawn.
      if (drawnWith[stream] > chance && random.nextDouble() * drawnWith[stream] > chance) return NO_SLOT;
      slot = random.nextInt(SIZE);
    }
    put(slot, call);
    if (filled == SIZE) lowerChance();
    return slot;
  }

  private void grow() {
    hashes = Arrays.copyOf(hashes, Math.min(SIZE, filled * 4 + 2));
    slots = Arrays.copyOf(slots, hashes.length);
  }

  private void lowerChance() {
    if (random == null) {
      random = new SplittableRandom(seed);
      drawnWith = new double[STREAMS];
      Arrays.fill(drawnWith, 1);
    }
    chance *= Math.exp(Math.log(1 - random.nextDouble()) / SIZE);
  }

  /** How many calls later the stream offers its next one. */
  @DontInline
  public synchronized long nextGap(int stream) {
    if (random == null) return 1;
    drawnWith[stream] = chance;
    return 1 + (long) (Math.log(1 - random.nextDouble()) / Math.log1p(-chance));
  }

  public void finish(int slot, Sample call, Trace trace) {
    synchronized (this) {
      if (slots[slot] == call) put(slot, trace);
    }
    TraceBudget.enforce();
  }

  /** Each distinct trace, and how many of the sampled calls had it. */
  public synchronized Map<Trace, Integer> traces() {
    Map<Trace, Integer> traces = new LinkedHashMap<>();
    for (int slot = 0; slot < filled; slot++) {
      Trace trace = slots[slot].soFar();
      traces.put(trace, traces.getOrDefault(trace, 0) + 1);
    }
    return traces;
  }

  synchronized void cutTo(int length) {
    for (int slot = 0; slot < filled; slot++) {
      if (slots[slot] instanceof Trace) put(slot, ((Trace) slots[slot]).cutTo(length));
    }
  }

  @DontInline
  private void put(int slot, Sample sample) {
    Sample evicted = slots[slot];
    slots[slot] = sample instanceof Trace ? share((Trace) sample) : sample;
    hashes[slot] = sample instanceof Trace ? sample.hashCode() : 0;
    if (evicted instanceof Trace && --((Trace) evicted).uses == 0) TraceBudget.charge(-((Trace) evicted).bytes());
  }

  private Trace share(Trace trace) {
    Trace shared = trace;
    int hash = trace.hashCode();
    for (int slot = 0; slot < filled && shared == trace; slot++) {
      if (hashes[slot] == hash && trace.equals(slots[slot])) shared = (Trace) slots[slot];
    }
    if (shared.uses++ == 0) TraceBudget.charge(shared.bytes());
    return shared;
  }
}
