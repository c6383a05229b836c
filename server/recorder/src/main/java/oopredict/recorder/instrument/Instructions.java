package oopredict.recorder.instrument;

import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** The pieces that probes are made of. */
final class Instructions {
  private Instructions() {}

  /** Makes a probe keep a call's arguments in the locals from {@code firstLocal} on while it runs. */
  static void setAside(MethodNode code, int firstLocal, Type[] arguments, InsnList probe) {
    int local = firstLocal;
    for (Type argument : arguments) {
      probe.insert(new VarInsnNode(argument.getOpcode(ISTORE), local));
      probe.add(new VarInsnNode(argument.getOpcode(ILOAD), local));
      local += argument.getSize();
    }
    code.maxLocals = Math.max(code.maxLocals, local);
  }

  static InsnList copyTarget(FieldInsnNode access) {
    if (access.getOpcode() == GETFIELD) return listOf(new InsnNode(DUP));
    return access.desc.equals("J") || access.desc.equals("D")
        ? listOf(new InsnNode(DUP2_X1), new InsnNode(POP2), new InsnNode(DUP_X2))
        : listOf(new InsnNode(DUP2), new InsnNode(POP));
  }

  /** Copies the array and the index of a load or a store. */
  static InsnList copyElement(int opcode) {
    if (opcode <= SALOAD) return listOf(new InsnNode(DUP2));
    return opcode == LASTORE || opcode == DASTORE
        ? listOf(new InsnNode(DUP2_X2), new InsnNode(POP2), new InsnNode(DUP2_X2))
        : listOf(new InsnNode(DUP_X2), new InsnNode(POP), new InsnNode(DUP2_X1));
  }

  static AbstractInsnNode push(int value) {
    return value <= Short.MAX_VALUE ? new IntInsnNode(SIPUSH, value) : new LdcInsnNode(value);
  }

  static InsnList listOf(AbstractInsnNode... nodes) {
    InsnList list = new InsnList();
    for (AbstractInsnNode node : nodes) list.add(node);
    return list;
  }
}
