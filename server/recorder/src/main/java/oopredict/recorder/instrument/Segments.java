package oopredict.recorder.instrument;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Method;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Cuts a method into segments, and lists its events. */
final class Segments {
  final List<Segment> all = new ArrayList<>();
  final List<AbstractInsnNode> returns = new ArrayList<>();
  /** Whether it makes a call that is not harmless, or has a {@code throw}. */
  boolean callsOrThrows;

  private final Map<LabelNode, Segment> targets = new IdentityHashMap<>(4);
  private final List<Event> events;
  private final Accesses accesses = new Accesses();
  private Segment current;
  private AbstractInsnNode previous;
  private int line;

  Segments(MethodNode code, List<Event> events) {
    this.events = events;
    findTargets(code);
    open(new Segment());
    for (AbstractInsnNode node = code.instructions.getFirst(); node != null; node = node.getNext()) {
      if (node instanceof LineNumberNode) line = ((LineNumberNode) node).line;
      else if (node instanceof LabelNode) visitLabel((LabelNode) node);
      else if (node.getOpcode() >= 0) visitInstruction(node);
    }
  }

  Segment at(LabelNode label) {
    return targets.get(label);
  }

  private void findTargets(MethodNode code) {
    for (TryCatchBlockNode block : code.tryCatchBlocks) addEdge(block.handler);
    for (AbstractInsnNode node = code.instructions.getFirst(); node != null; node = node.getNext()) {
      if (node instanceof JumpInsnNode) addEdge(((JumpInsnNode) node).label);
      else if (Switches.isSwitch(node)) for (LabelNode label : Switches.targets(node)) addEdge(label);
    }
  }

  private void addEdge(LabelNode label) {
    if (!targets.containsKey(label)) targets.put(label, new Segment());
    targets.get(label).entries++;
  }

  private void open(Segment segment) {
    if (current != null || all.isEmpty()) segment.entries++;
    all.add(segment);
    current = segment;
  }

  private void visitLabel(LabelNode label) {
    Segment target = targets.get(label);
    if (target == null) return;
    open(target);
    previous = null;
  }

  private void visitInstruction(AbstractInsnNode node) {
    if (current == null) open(new Segment());
    if (current.first == null) current.first = node;
    int opcode = node.getOpcode();
    Event.Access access = accesses.of(node, previous);
    if (access != null) {
      visitAccess(access, node);
    } else if (node instanceof MethodInsnNode) {
      visitCall((MethodInsnNode) node);
    } else if (opcode == Opcodes.INVOKEDYNAMIC || opcode == Opcodes.JSR) {
      callsOrThrows = true;
      openAfter(node);
    } else if (opcode == Opcodes.GOTO || opcode == Opcodes.RET || opcode == Opcodes.ATHROW) {
      callsOrThrows |= opcode == Opcodes.ATHROW;
      current = null;
    } else if (node instanceof JumpInsnNode) {
      visitJump((JumpInsnNode) node);
    } else if (Switches.isSwitch(node)) {
      close(new Event.Switch(), node);
      current = null;
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      returns.add(node);
      current = null;
    }
    previous = node;
  }

  private void visitAccess(Event.Access access, AbstractInsnNode node) {
    list(access);
    current.accesses.add(access);
    current.accessInstructions.add(node);
  }

  private void visitCall(MethodInsnNode node) {
    int opcode = node.getOpcode();
    boolean virtual = opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
    Event.Invocation call = new Event.Invocation(node.owner, node.name, virtual);
    if (KnownCalls.isHarmless(node)) {
      list(call);
      current.harmlessCalls.add(call);
      return;
    }
    callsOrThrows = true;
    close(call, node);
    openAfter(node);
    if (opcode == Opcodes.INVOKESTATIC && Method.isAccessorName(node.name)) current.accessorBefore = call;
  }

  private void visitJump(JumpInsnNode node) {
    boolean comparesInts = node.getOpcode() >= Opcodes.IF_ICMPEQ && node.getOpcode() <= Opcodes.IF_ICMPLE;
    Segment jumping = current;
    close(new Event.Jump(node.getOpcode(), comparesInts ? intConstant(previous) : null), node);
    openAfter(node);
    jumping.target = targets.get(node.label);
    jumping.fallThrough = current;
  }

  private void list(Event event) {
    event.line = line;
    events.add(event);
  }

  private void close(Event event, AbstractInsnNode node) {
    list(event);
    current.closing = event;
    current.closingInstruction = node;
  }

  private void openAfter(AbstractInsnNode node) {
    open(new Segment());
    current.opener = node;
  }

  static Integer intConstant(AbstractInsnNode node) {
    int opcode = node == null ? Opcodes.NOP : node.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) return opcode - Opcodes.ICONST_0;
    if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) return ((IntInsnNode) node).operand;
    Object constant = opcode == Opcodes.LDC ? ((LdcInsnNode) node).cst : null;
    return constant instanceof Integer ? (Integer) constant : null;
  }
}
