package oopredict.recorder.model;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/** The accesses that one probe reports: those since the last branch or call. */
public final class Run {
  /** Those of the virtual call that ends the run, if one does. */
  public final Receivers receivers;

  /** Whether it may add to a trace of reference fields. */
  public final boolean hasSteps;

  /** These five are set by {@link #resolve}. Affinity is of instance fields only. */
  public Field[] fields;

  /** Of reference fields. A step is twice a field's id, plus one for a write. */
  public int[] steps;

  public int[] ownSteps;
  /** Of all accesses. */
  public int[] memorySteps;

  public int[] ownMemorySteps;

  private final List<Event.Access> accesses;
  private final Event.Invocation accessorBefore;
  private volatile boolean resolved;
  private boolean tried;

  public Run(List<Event.Access> accesses, Event.Invocation accessorBefore, Receivers receivers) {
    this.accesses = accesses;
    this.accessorBefore = accessorBefore;
    this.receivers = receivers;
    this.hasSteps = hasSteps(accesses, accessorBefore);
  }

  public static boolean hasSteps(List<Event.Access> accesses, Event.Invocation accessorBefore) {
    for (Event.Access access : accesses) {
      if (access.isReferenceField()) return true;
    }
    return accessorBefore != null;
  }

  public boolean isResolved() {
    return resolved;
  }

  /** Left until it runs, when the classes that it names are known. Racing threads arrive at equal arrays. */
  @DontInline
  public void resolve() {
    List<Field> instanceFields = new ArrayList<>();
    for (Event.Access access : accesses) {
      if (access.kind == Field.Kind.INSTANCE) instanceFields.add(access.field());
    }
    Field[] found = instanceFields.toArray(new Field[0]);
    int[] references = stepsOf(accesses, false);
    int[] own = accessorBefore == null ? references : stepsOf(withAccessor(), false);
    int[] memory = stepsOf(accesses, true);
    int[] ownMemory = accessorBefore == null ? memory : stepsOf(withAccessor(), true);
    VarHandle.releaseFence();
    fields = found;
    steps = references;
    ownSteps = own;
    memorySteps = memory;
    ownMemorySteps = ownMemory;
    boolean known = true;
    for (Event.Access access : accesses) known &= access.isResolved();
    // An entry probe comes before its accesses, and so perhaps before their classes. A second try is enough.
    resolved = known || tried;
    tried = true;
  }

  private List<Event.Access> withAccessor() {
    List<Event.Access> own = new ArrayList<>();
    Method accessor = Program.accessor(accessorBefore.owner, accessorBefore.name);
    for (Event event : accessor == null ? List.<Event>of() : accessor.events) {
      if (event instanceof Event.Access) own.add((Event.Access) event);
    }
    own.addAll(accesses);
    return own;
  }

  private static int[] stepsOf(List<Event.Access> accesses, boolean all) {
    int[] steps = new int[accesses.size()];
    int length = 0;
    for (Event.Access access : accesses) {
      if (all || access.isReferenceField()) steps[length++] = access.field().id * 2 + (access.put ? 1 : 0);
    }
    return Arrays.copyOf(steps, length);
  }
}
