package oopredict.recorder.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/** The accesses that one probe reports: those since the last branch or call. */
public final class Run {
  /** The accesses as the tracer needs them. A step is twice a field's id, plus one for a write. */
  public static final class Resolved {
    public final Field[] fields;
    public final int[] steps;
    public final int[] ownSteps;

    Resolved(List<Event.Access> accesses, List<Event.Access> own) {
      fields = new Field[accesses.size()];
      for (int i = 0; i < fields.length; i++) fields[i] = accesses.get(i).field();
      steps = stepsOf(accesses);
      ownSteps = own.size() == accesses.size() ? steps : stepsOf(own);
    }
  }

  private final List<Event.Access> accesses;
  private final Event.Invocation accessorBefore;
  /** Those of the virtual call that ends the run, if one does. */
  public final Receivers receivers;

  private Resolved resolved;

  public Run(List<Event.Access> accesses, Event.Invocation accessorBefore, Receivers receivers) {
    this.accesses = List.copyOf(accesses);
    this.accessorBefore = accessorBefore;
    this.receivers = receivers;
  }

  /** Only once it has run are the classes that it names sure to be known. */
  public Resolved resolved() {
    Resolved known = resolved;
    return known != null ? known : resolve();
  }

  @DontInline
  private Resolved resolve() {
    List<Event.Access> own = new ArrayList<>();
    Method accessor = accessorBefore == null ? null : Program.accessor(accessorBefore.owner, accessorBefore.name);
    if (accessor != null) {
      for (Event event : accessor.events) {
        if (event instanceof Event.Access) own.add((Event.Access) event);
      }
    }
    own.addAll(accesses);
    Resolved result = new Resolved(accesses, own);
    resolved = result;
    return result;
  }

  private static int[] stepsOf(List<Event.Access> accesses) {
    int[] steps = new int[accesses.size()];
    int length = 0;
    for (Event.Access access : accesses) {
      Field field = access.field();
      if (field.isReference()) steps[length++] = field.id * 2 + (access.put ? 1 : 0);
    }
    return Arrays.copyOf(steps, length);
  }
}
