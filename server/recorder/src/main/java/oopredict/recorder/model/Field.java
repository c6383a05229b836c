package oopredict.recorder.model;

/** An instance field, under the class that declares it. */
public final class Field {
  public final int id;
  public final ClassShape owner;
  /** Its place among the fields of its class. */
  public final int position;
  public final String name;
  public final String descriptor;

  /** For each earlier field of its class, by position: how often the two were accessed close together. */
  public final long[] affinity;

  public final Writers writers = new Writers();

  Field(int id, ClassShape owner, int position, String name, String descriptor) {
    this.id = id;
    this.owner = owner;
    this.position = position;
    this.name = name;
    this.descriptor = descriptor;
    this.affinity = new long[position];
  }
}
