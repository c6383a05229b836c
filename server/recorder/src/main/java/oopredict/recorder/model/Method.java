package oopredict.recorder.model;

import java.util.ArrayList;
import java.util.List;

/** A method of an instrumented class. */
public final class Method {
  public enum Kind {
    /** Its calls are followed from entry to exit. */
    ORDINARY,
    /** It calls nothing that could be recorded, and has no {@code throw}, so it goes without a handler. */
    LEAF,
    /** A leaf without branches, so a single probe says all there is to say. */
    STRAIGHT,
    /** It neither accesses memory, nor calls, nor throws: all its traces are empty. */
    INERT,
    /** A constructor that may throw in {@code super(…)}, which no handler is allowed to cover. */
    DELEGATING,
    /** It loads or initialises a class, which is no part of the call that happens to need the class. */
    LOADING
  }

  public final String owner;
  public final String name;
  public final String descriptor;
  public final boolean generated;
  public final int codeSize;
  public final List<Event> events = new ArrayList<>();
  public final Reservoir traces;
  public Kind kind;
  /** Counts its calls. The counter after it holds the number of the next call to trace. */
  public int counter;
  /** The accesses that it starts with, if its entry probe reports them. */
  public Run firstRun;

  public Method(String owner, String name, String descriptor, boolean generated, int codeSize) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.generated = generated;
    this.codeSize = codeSize;
    this.traces = new Reservoir(owner.hashCode() * 31L + name.hashCode());
  }

  /** Before Java 11, javac reaches a private member of a nested or outer class through one of these. */
  public static boolean isAccessorName(String name) {
    return name.startsWith("access$");
  }
}
