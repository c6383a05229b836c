package oopredict.recorder.model;

import java.util.Arrays;

/** The steps of one call. Equal traces of a method share one object. */
public final class Trace implements Reservoir.Sample {
  /** The ordinals are those of the file format. */
  public enum End {
    RETURN,
    THROW,
    CUT
  }

  public static final int[] NO_STEPS = {};
  private static final int OVERHEAD_BYTES = 72;

  public final int[] steps;
  public final End end;
  /** The same array as {@link #steps} if they are equal. */
  public final int[] own;
  public final End ownEnd;
  /** The same call with all its accesses, not only those to reference fields. Absent if that adds nothing. */
  public final Trace memory;

  private final int hash;

  /** How many slots of its reservoir hold it. */
  int uses;

  public Trace(int[] steps, End end, int[] own, End ownEnd, Trace memory) {
    this.steps = steps;
    this.end = end;
    this.own = Arrays.equals(steps, own) ? steps : own;
    this.ownEnd = ownEnd;
    this.memory = memory == null || hasStepsOf(memory) ? null : memory;
    this.hash = this.memory != null ? memory.hash * 31 + steps.length : Arrays.hashCode(steps) * 31 + own.length;
  }

  /** Of a call that calls nothing. */
  public static Trace returning(int[] steps, Trace memory) {
    return new Trace(steps, End.RETURN, steps, End.RETURN, memory);
  }

  @Override
  public Trace soFar() {
    return this;
  }

  long bytes() {
    long length = own == steps ? steps.length : steps.length + own.length;
    return OVERHEAD_BYTES + Integer.BYTES * length + (memory == null ? 0 : memory.bytes());
  }

  Trace cutTo(int length) {
    return new Trace(
        Arrays.copyOf(steps, Math.min(length, steps.length)),
        steps.length > length ? End.CUT : end,
        Arrays.copyOf(own, Math.min(length, own.length)),
        own.length > length ? End.CUT : ownEnd,
        memory == null ? null : memory.cutTo(length));
  }

  private boolean hasStepsOf(Trace that) {
    return end == that.end && ownEnd == that.ownEnd && Arrays.equals(steps, that.steps) && Arrays.equals(own, that.own);
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Trace)) return false;
    Trace that = (Trace) other;
    return hash == that.hash && hasStepsOf(that) && (memory == null ? that.memory == null : memory.equals(that.memory));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
