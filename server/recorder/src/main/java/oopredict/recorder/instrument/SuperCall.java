package oopredict.recorder.instrument;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A constructor's {@code super(…)} or {@code this(…)}. The verifier lets no handler span it. */
final class SuperCall {
  private static final Set<String> HARMLESS = Set.of("java/lang/Object", "java/lang/Record", "java/lang/Enum");

  final MethodInsnNode instruction;
  /** Whether it, or the code before it, can throw. */
  final boolean mayThrow;

  private SuperCall(MethodInsnNode instruction, boolean mayThrow) {
    this.instruction = instruction;
    this.mayThrow = mayThrow;
  }

  /** Returns nothing unless there is just one, and all the code after it has an initialised {@code this}. */
  static SuperCall find(MethodNode constructor) {
    SuperCall found = null;
    int uninitialised = 0;
    boolean mayThrow = false;
    for (AbstractInsnNode node = constructor.instructions.getFirst(); node != null; node = node.getNext()) {
      int opcode = node.getOpcode();
      if (opcode == Opcodes.NEW) uninitialised++;
      if (opcode == Opcodes.INVOKESPECIAL && ((MethodInsnNode) node).name.equals("<init>")) {
        MethodInsnNode call = (MethodInsnNode) node;
        if (uninitialised > 0) uninitialised--;
        else if (found != null) return null;
        else found = new SuperCall(call, mayThrow || !HARMLESS.contains(call.owner));
      }
      if (found != null && node instanceof FrameNode && ((FrameNode) node).local.contains(Opcodes.UNINITIALIZED_THIS)) {
        return null;
      }
      mayThrow |= opcode > Opcodes.ALOAD && opcode != Opcodes.PUTFIELD;
    }
    return found;
  }
}
