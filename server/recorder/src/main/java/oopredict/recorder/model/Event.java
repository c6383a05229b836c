package oopredict.recorder.model;

import jdk.internal.vm.annotation.DontInline;

/** An instruction that a recording lists. */
public abstract class Event {
  public int line;
  /** How often it ran. Branches have a count for each way instead. */
  public Count count;

  public static final class Access extends Event {
    public final Field.Kind kind;
    public final boolean put;
    private final String owner;
    private final String name;
    private final String descriptor;
    private volatile Field field;

    public Access(Field.Kind kind, boolean put, String owner, String name, String descriptor) {
      this.kind = kind;
      this.put = put;
      this.owner = owner;
      this.name = name;
      this.descriptor = descriptor;
    }

    /** Whether it is to an instance field that holds a reference. Those have traces of their own. */
    public boolean isReferenceField() {
      return kind == Field.Kind.INSTANCE && descriptor.length() > 1;
    }

    /** Until its class is loaded, {@link #field} can only guess that the class it names declares it. */
    boolean isResolved() {
      return field != null;
    }

    public Field field() {
      Field known = field;
      return known != null ? known : find();
    }

    @DontInline
    private Field find() {
      field = Fields.find(kind, owner, name, descriptor);
      return field != null ? field : Fields.declaredIn(kind, owner, name, descriptor);
    }
  }

  public static final class Invocation extends Event {
    public final String owner;
    public final String name;
    public final boolean virtual;
    /** Absent where the call is not virtual, or can have only one target. */
    public Receivers receivers;

    public Invocation(String owner, String name, boolean virtual) {
      this.owner = owner;
      this.name = name;
      this.virtual = virtual;
    }
  }

  public static final class Jump extends Event {
    public final int opcode;
    /** What an {@code if_icmp} compares with, where that is plain to see. */
    public final Integer constant;

    public Count taken;
    public Count notTaken;

    public Jump(int opcode, Integer constant) {
      this.opcode = opcode;
      this.constant = constant;
    }
  }

  public static final class Switch extends Event {
    public Count[] targets;
    public int defaultTarget;
  }
}
