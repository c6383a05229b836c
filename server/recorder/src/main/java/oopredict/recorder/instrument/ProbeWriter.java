package oopredict.recorder.instrument;

import static oopredict.recorder.instrument.Instructions.*;
import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Method.Kind;
import oopredict.recorder.runtime.Probes;
import oopredict.recorder.runtime.Scope;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Writes probes into a method. The scope goes into a new last local, and the stack map frames are patched rather than
 * computed, which would load classes.
 */
final class ProbeWriter {
  private static final String PROBES = Type.getInternalName(Probes.class);
  private static final String SCOPE = Type.getInternalName(Scope.class);
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String LANE = "()L" + SCOPE + ";";
  private static final String ENTER = "(I)L" + SCOPE + ";";
  private static final String WITH_SCOPE = "(L" + SCOPE + ";)V";
  private static final String WITH_COUNTER = "(L" + SCOPE + ";I)V";
  private static final String WITH_OBJECT = "(Ljava/lang/Object;L" + SCOPE + ";I)V";
  private static final String WITH_HANDLE = "(Ljava/lang/Object;Ljava/lang/Object;Z)V";
  private static final String WITH_OFFSET = "(Ljava/lang/Object;JZ)V";
  private static final String THROWN = "(L" + THROWABLE + ";L" + SCOPE + ";)L" + THROWABLE + ";";
  private static final int EXTRA_STACK = 3;

  private final MethodNode code;
  private final InsnList instructions;
  private final boolean hasFrames;
  private final int scopeLocal;
  private boolean copiesTargets;

  ProbeWriter(MethodNode code, boolean hasFrames) {
    this.code = code;
    this.instructions = code.instructions;
    this.hasFrames = hasFrames;
    this.scopeLocal = code.maxLocals;
  }

  void runAfter(AbstractInsnNode node, boolean steps, int counter) {
    instructions.insert(node, probe(steps ? "steps" : "primitives", WITH_COUNTER, counter));
  }

  void countAfter(AbstractInsnNode node, int counter) {
    instructions.insert(node, probe("count", WITH_COUNTER, counter));
  }

  void countBefore(AbstractInsnNode node, int counter) {
    insertBefore(node, probe("count", WITH_COUNTER, counter));
  }

  /** The receiver itself stays on the stack, so that a NullPointerException still says where it came from. */
  void call(MethodInsnNode call, boolean steps, int counter) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    InsnList probe = probe(steps ? "stepsAndCall" : "call", WITH_OBJECT, counter);
    if (arguments.length == 1 && arguments[0].getSize() == 1) {
      probe.insert(listOf(new InsnNode(DUP2), new InsnNode(POP)));
    } else {
      probe.insert(new InsnNode(DUP));
      setAside(code, scopeLocal + 1, arguments, probe);
    }
    instructions.insertBefore(call, probe);
  }

  /** The first argument is the object. It is followed by an offset, or else the receiver is a handle. */
  void handleCall(MethodInsnNode call, boolean byOffset, boolean put) {
    copiesTargets = true;
    AbstractInsnNode target = new VarInsnNode(ALOAD, scopeLocal + 1);
    AbstractInsnNode isPut = push(put ? 1 : 0);
    InsnList probe =
        byOffset
            ? listOf(target, new VarInsnNode(LLOAD, scopeLocal + 2), isPut, invoke("useOffset", WITH_OFFSET))
            : listOf(new InsnNode(DUP), target, isPut, invoke("useHandle", WITH_HANDLE));
    setAside(code, scopeLocal + 1, Type.getArgumentTypes(call.desc), probe);
    instructions.insertBefore(call, probe);
  }

  /** Hands the object of an access to a probe. */
  void withTarget(FieldInsnNode access, String probe, int counter) {
    copiesTargets = true;
    InsnList added = copyTarget(access);
    added.add(listOf(push(counter), invoke(probe, "(Ljava/lang/Object;I)V")));
    instructions.insertBefore(access, added);
  }

  /** Counts a switch's way to a target that other code reaches too. The detour has the target's frame and handlers. */
  void countEdge(AbstractInsnNode theSwitch, LabelNode target, int counter) {
    FrameNode frame = null;
    AbstractInsnNode first = target;
    for (; first.getOpcode() < 0; first = first.getNext()) {
      if (first instanceof FrameNode) frame = (FrameNode) first;
    }
    LabelNode detour = new LabelNode();
    LabelNode rejoin = new LabelNode();
    InsnList added = listOf(new JumpInsnNode(GOTO, rejoin), detour);
    if (frame != null) added.add(copyOf(frame));
    added.add(probe("count", WITH_COUNTER, counter));
    added.add(rejoin);
    if (frame != null) added.add(copyOf(frame));
    insertBefore(first, added);
    Switches.redirect(theSwitch, target, detour);
  }

  /** A straight method keeps its small stack and locals, by which the client compiler decides to inline it. */
  void finishStraight(String entryProbe, int counter) {
    instructions.insert(listOf(push(counter), invoke(entryProbe, ENTER), new InsnNode(POP)));
    code.maxStack = Math.max(code.maxStack, 1) + (copiesTargets ? EXTRA_STACK : 0);
  }

  /** Adds the entry and the exits. */
  void finish(String entryProbe, Method method, List<AbstractInsnNode> returns, SuperCall superCall) {
    code.maxLocals = Math.max(code.maxLocals, scopeLocal + 1);
    code.maxStack += EXTRA_STACK;
    InsnList entry;
    if (method.kind == Kind.INERT) {
      entry = listOf(invoke("lane", LANE), new VarInsnNode(ASTORE, scopeLocal));
      entry.add(probe("count", WITH_COUNTER, method.counter));
    } else {
      entry = listOf(push(method.counter), invoke(entryProbe, ENTER), new VarInsnNode(ASTORE, scopeLocal));
      for (AbstractInsnNode node : returns) instructions.insertBefore(node, scopeProbe("exit", WITH_SCOPE));
      if (method.kind != Kind.LEAF) guard(entry, superCall);
    }
    instructions.insert(entry);
    for (AbstractInsnNode node = instructions.getFirst(); node != null; node = node.getNext()) {
      if (node instanceof FrameNode) addScope((FrameNode) node);
    }
  }

  /** Adds the exit by exception: a last handler, which catches all and throws it on. */
  private void guard(InsnList entry, SuperCall superCall) {
    LabelNode start = new LabelNode();
    if (superCall == null) {
      entry.add(start);
    } else {
      if (superCall.mayThrow) instructions.insert(superCall.instruction, scopeProbe("delegated", WITH_SCOPE));
      instructions.insert(superCall.instruction, start);
    }
    LabelNode handler = new LabelNode();
    instructions.add(handler);
    if (hasFrames) instructions.add(new FrameNode(F_NEW, 0, new Object[0], 1, new Object[] {THROWABLE}));
    instructions.add(scopeProbe("thrown", THROWN));
    instructions.add(new InsnNode(ATHROW));
    code.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  private void addScope(FrameNode frame) {
    List<Object> locals = new ArrayList<>(frame.local);
    int slots = 0;
    for (Object local : locals) slots += local == LONG || local == DOUBLE ? 2 : 1;
    for (; slots < scopeLocal; slots++) locals.add(TOP);
    locals.add(SCOPE);
    frame.local = locals;
  }

  /** Frames name an uninitialised object by the label of its {@code new}, so that has to stay with the instruction. */
  private void insertBefore(AbstractInsnNode node, InsnList added) {
    if (node.getOpcode() == NEW) {
      LabelNode moved = new LabelNode();
      for (AbstractInsnNode old = node.getPrevious(); old != null && old.getOpcode() < 0; old = old.getPrevious()) {
        if (old instanceof LabelNode) renameInFrames((LabelNode) old, moved);
      }
      added.add(moved);
    }
    instructions.insertBefore(node, added);
  }

  private void renameInFrames(LabelNode from, LabelNode to) {
    for (AbstractInsnNode node = instructions.getFirst(); node != null; node = node.getNext()) {
      if (!(node instanceof FrameNode)) continue;
      Collections.replaceAll(((FrameNode) node).local, from, to);
      Collections.replaceAll(((FrameNode) node).stack, from, to);
    }
  }

  private static FrameNode copyOf(FrameNode frame) {
    return new FrameNode(F_NEW, frame.local.size(), frame.local.toArray(), frame.stack.size(), frame.stack.toArray());
  }

  private InsnList probe(String name, String descriptor, int counter) {
    return listOf(new VarInsnNode(ALOAD, scopeLocal), push(counter), invoke(name, descriptor));
  }

  private InsnList scopeProbe(String name, String descriptor) {
    return listOf(new VarInsnNode(ALOAD, scopeLocal), invoke(name, descriptor));
  }

  private static AbstractInsnNode invoke(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, PROBES, name, descriptor, false);
  }
}
