package oopredict.recorder.model;

import java.util.HashMap;
import java.util.Map;

/** A field, under the class that declares it, or the elements of one kind of array. */
public final class Field {
  /** The ordinals are those of the file format. */
  public enum Kind {
    INSTANCE,
    STATIC,
    ELEMENT
  }

  public final Kind kind;
  public final int id;
  public final ClassShape owner;
  /** Its place among the fields of its class. */
  public final int position;
  public final String name;
  public final String descriptor;

  /** For each earlier field of its class, by position: how often the two were accessed close together. */
  public final long[] affinity;

  public final Writers writers = new Writers();

  /** In some object, one thread wrote it and another used it. Only {@link Sharing} sets these four. */
  public volatile boolean shared;

  public volatile boolean used;
  public volatile boolean written;
  private Map<Field, Long> crossings;

  Field(Kind kind, int id, ClassShape owner, int position, String name, String descriptor) {
    this.kind = kind;
    this.id = id;
    this.owner = owner;
    this.position = position;
    this.name = name;
    this.descriptor = descriptor;
    this.affinity = new long[position];
  }

  synchronized void addCrossing(Field used) {
    if (crossings == null) crossings = new HashMap<>();
    crossings.put(used, crossings.getOrDefault(used, 0L) + 1);
  }

  /** How often each other field of an object was used after another thread had written this one. */
  public synchronized Map<Field, Long> crossings() {
    return crossings == null ? Map.of() : new HashMap<>(crossings);
  }
}
