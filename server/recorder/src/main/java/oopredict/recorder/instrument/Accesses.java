package oopredict.recorder.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.Deque;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Field;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Tells which of a method's instructions, met in order, are accesses. What a compiler keeps for itself in statics is
 * not, and nor are the stores that fill a new array, as for <code>{1, 2}</code> or a call with variable arguments.
 */
final class Accesses {
  /** By opcode, from {@code iaload} or {@code iastore}. An instruction says no more of its array than this. */
  private static final String[] ELEMENTS = {"I", "J", "F", "D", "Ljava/lang/Object;", "B", "C", "S"};

  /** For each store whose value is being worked out: whether it fills a new array. */
  private final Deque<Boolean> openStores = new ArrayDeque<>(0);
  /** The last instruction that left a new array on the stack. */
  private AbstractInsnNode leftNewArray;

  private int openEnumSwitches;

  /** Returns nothing if it is no access. */
  Event.Access of(AbstractInsnNode node, AbstractInsnNode previous) {
    int opcode = node.getOpcode();
    if (node instanceof FieldInsnNode) return ofField((FieldInsnNode) node);
    if (opcode >= IALOAD && opcode <= SALOAD) return endsEnumSwitch(node) ? null : element(false, opcode - IALOAD);
    if (opcode >= IASTORE && opcode <= SASTORE) {
      if (openStores.isEmpty() || !openStores.pop()) return element(true, opcode - IASTORE);
      leftNewArray = node;
    } else if (opcode == NEWARRAY || opcode == ANEWARRAY) {
      leftNewArray = node;
    } else if (opcode == DUP && previous != null && previous == leftNewArray) {
      if (Segments.intConstant(next(node)) != null) openStores.push(true);
    } else if (opcode == DUP_X2 || opcode == DUP2_X2) {
      // This is how a store within an expression keeps its value.
      if (!openStores.isEmpty()) openStores.push(false);
    } else if (node instanceof MethodInsnNode && ((MethodInsnNode) node).name.startsWith("$SWITCH_TABLE$")) {
      openEnumSwitches++;
    }
    return null;
  }

  private Event.Access ofField(FieldInsnNode node) {
    int opcode = node.getOpcode();
    boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
    if (isStatic && isCompilers(node.name)) {
      if (node.name.startsWith("$SwitchMap$")) openEnumSwitches++;
      return null;
    }
    Field.Kind kind = isStatic ? Field.Kind.STATIC : Field.Kind.INSTANCE;
    return new Event.Access(kind, opcode == PUTFIELD || opcode == PUTSTATIC, node.owner, node.name, node.desc);
  }

  private static boolean isCompilers(String name) {
    return name.startsWith("$SwitchMap$")
        || name.startsWith("$SWITCH_TABLE$")
        || name.equals("$assertionsDisabled")
        || name.equals("$VALUES")
        || name.equals("ENUM$VALUES");
  }

  /** A switch on an enum looks its case up in a table. */
  private boolean endsEnumSwitch(AbstractInsnNode load) {
    if (openEnumSwitches == 0 || load.getOpcode() != IALOAD || !Switches.isSwitch(next(load))) return false;
    openEnumSwitches--;
    return true;
  }

  private static Event.Access element(boolean put, int kind) {
    return new Event.Access(Field.Kind.ELEMENT, put, '[' + ELEMENTS[kind], "[]", ELEMENTS[kind]);
  }

  private static AbstractInsnNode next(AbstractInsnNode node) {
    AbstractInsnNode next = node.getNext();
    while (next.getOpcode() < 0 && next.getNext() != null) next = next.getNext();
    return next;
  }
}
