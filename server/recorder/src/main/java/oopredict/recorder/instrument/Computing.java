package oopredict.recorder.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.IdentityHashMap;
import java.util.Map;
import org.objectweb.asm.tree.*;

/**
 * Counts the arithmetic and the tests between a method's accesses. They fill a processor's window of instructions, and so
 * limit how many misses overlap. Constants and locals count for nothing, since they end up in registers.
 */
final class Computing {
  /** Fewer are not worth a probe, and count towards the next stretch. */
  private static final int MIN_COUNT = 4;

  private Computing() {}

  /** For each straight stretch of code, by the last instruction that it counts. */
  static Map<AbstractInsnNode, Integer> of(AbstractInsnNode[] nodes) {
    Map<AbstractInsnNode, Integer> counts = new IdentityHashMap<>();
    AbstractInsnNode last = null;
    int count = 0;
    for (AbstractInsnNode node : nodes) {
      if (computes(node.getOpcode())) {
        last = node;
        count++;
      }
      if (count < MIN_COUNT || !endsStretch(node)) continue;
      counts.put(last, count);
      count = 0;
    }
    return counts;
  }

  private static boolean computes(int opcode) {
    return opcode >= IADD && opcode <= IF_ACMPNE || opcode >= CHECKCAST && opcode <= INSTANCEOF || opcode >= IFNULL;
  }

  /** A frame stands where other code jumps to. */
  private static boolean endsStretch(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof FrameNode || node instanceof JumpInsnNode || Inputs.isElement(opcode)) return true;
    return opcode >= TABLESWITCH && opcode <= ATHROW;
  }
}
