package oopredict.recorder.instrument;

import java.util.ArrayList;
import java.util.List;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Run;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Instructions that run together: a basic block, cut after each call. It gets one probe at most. */
final class Segment {
  static final int NO_COUNTER = -1;

  /** The jump or call that it follows. Absent where it starts at a jump's target or the method's entry. */
  AbstractInsnNode opener;
  /** Absent in a segment that is only the way from a jump or call to a jump's target. */
  AbstractInsnNode first;
  /** How many edges lead to it. */
  int entries;

  final List<Event.Access> accesses = new ArrayList<>(0);
  final List<AbstractInsnNode> accessInstructions = new ArrayList<>(0);
  /** Calls in it that neither throw nor reach recorded code. */
  final List<Event> harmlessCalls = new ArrayList<>(0);
  /** The {@code access$000} that it follows, whose accesses count as this method's own. */
  Event.Invocation accessorBefore;

  /** The call, conditional jump or switch that ends it. */
  Event closing;

  AbstractInsnNode closingInstruction;
  /** Where its jump leads, and where the code goes on if the jump is not taken. */
  Segment target;

  Segment fallThrough;

  int counter = NO_COUNTER;

  boolean hasCounter() {
    return counter != NO_COUNTER;
  }

  boolean hasSteps() {
    return Run.hasSteps(accesses, accessorBefore);
  }
}
