package oopredict.recorder.instrument;

import static oopredict.recorder.instrument.Instructions.*;
import static org.objectweb.asm.Opcodes.*;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import oopredict.recorder.objects.ObjectProbes;
import oopredict.recorder.objects.Site;
import oopredict.recorder.objects.Site.Kind;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** Writes the probes of {@code record --objects} into a method. They add no branch, so its frames stay as they are. */
final class ObjectProbeWriter {
  private static final String PROBES = Type.getInternalName(ObjectProbes.class);
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int EXTRA_STACK = 5;

  private final ClassNode type;
  private final String className;
  private final MethodNode code;
  private final InsnList instructions;
  private final int firstFreeLocal;
  private final Map<AbstractInsnNode, Site> accessSites = new IdentityHashMap<>();
  private int line;

  ObjectProbeWriter(ClassNode type, MethodNode code) {
    this.type = type;
    this.className = type.name.replace('/', '.');
    this.code = code;
    this.instructions = code.instructions;
    this.firstFreeLocal = code.maxLocals;
  }

  /** With {@code isCaller}, what its callees access can be charged to its lines, and its work is counted. */
  void addProbes(boolean isCaller) {
    AbstractInsnNode[] nodes = instructions.toArray();
    boolean isConstructor = code.name.equals("<init>");
    SuperCall superCall = isConstructor ? SuperCall.find(code) : null;
    Map<AbstractInsnNode, Set<AbstractInsnNode>> inputs = Inputs.of(type, code);
    if (isCaller) countWork(nodes);
    for (Map.Entry<AbstractInsnNode, Integer> stretch : Computing.of(nodes).entrySet()) {
      instructions.insertBefore(stretch.getKey(), listOf(push(stretch.getValue()), invoke("computes", "(I)V")));
    }
    // Until then no method may be handed the new object.
    boolean isInitialised = !isConstructor;
    Accesses accesses = new Accesses();
    AbstractInsnNode previous = null;
    for (AbstractInsnNode node : nodes) {
      int opcode = node.getOpcode();
      if (node instanceof LineNumberNode) line = ((LineNumberNode) node).line;
      if (opcode < 0) continue;
      if (accesses.of(node, previous) != null && (opcode != PUTFIELD || isInitialised)) access(node);
      previous = node;
      if (opcode == ARRAYLENGTH) instructions.insertBefore(node, withObject(new InsnNode(DUP), Kind.LENGTH));
      if (opcode == NEWARRAY || opcode == ANEWARRAY) instructions.insert(node, withObject(new InsnNode(DUP), Kind.NEW));
      if (superCall != null && node == superCall.instruction) {
        isInitialised = true;
        if (isFirstProbed(superCall.instruction)) {
          instructions.insert(node, withObject(new VarInsnNode(ALOAD, 0), Kind.NEW));
        }
      }
      if (node instanceof MethodInsnNode) call((MethodInsnNode) node, isCaller);
    }
    for (Map.Entry<AbstractInsnNode, Site> access : accessSites.entrySet()) {
      for (AbstractInsnNode load : inputs.getOrDefault(access.getKey(), Set.of())) {
        if (accessSites.containsKey(load)) access.getValue().addInput(accessSites.get(load));
      }
    }
    code.maxStack += EXTRA_STACK;
  }

  void announceStart() {
    instructions.insert(invoke("from", "()V"));
  }

  /** Nothing that its thread does is logged until it returns or throws. */
  void mute() {
    for (AbstractInsnNode node : instructions.toArray()) {
      int opcode = node.getOpcode();
      if (opcode >= IRETURN && opcode <= RETURN) instructions.insertBefore(node, invoke("unmute", "()V"));
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    instructions.insert(listOf(invoke("mute", "()V"), start));
    FrameNode frame = new FrameNode(F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    instructions.add(listOf(handler, frame, invoke("unmute", "()V"), new InsnNode(ATHROW)));
    code.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    code.maxStack++;
  }

  /** Whether no constructor before this one has logged the allocation. */
  private boolean isFirstProbed(MethodInsnNode superCall) {
    return superCall.owner.startsWith("java/") && !ObjectTransformer.isProbedJdkClass(superCall.owner);
  }

  private void access(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (!(node instanceof FieldInsnNode)) {
      InsnList probe = copyElement(opcode);
      Site site = site(Kind.ELEMENT, opcode >= IASTORE);
      site.givesReference = opcode == AALOAD;
      accessSites.put(node, site);
      probe.add(probe("element", OBJECT + "I", site));
      instructions.insertBefore(node, probe);
      return;
    }
    FieldInsnNode field = (FieldInsnNode) node;
    boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
    Site site = site(isStatic ? Kind.STATIC : Kind.FIELD, opcode == PUTFIELD || opcode == PUTSTATIC);
    site.owner = field.owner.equals(type.name) ? className : field.owner.replace('/', '.');
    site.field = field.name;
    site.givesReference = !site.put && Type.getType(field.desc).getSort() >= Type.ARRAY;
    accessSites.put(node, site);
    InsnList probe = isStatic ? new InsnList() : copyTarget(field);
    probe.add(isStatic ? probe("staticField", "", site) : probe("access", OBJECT, site));
    instructions.insertBefore(node, probe);
  }

  private void call(MethodInsnNode call, boolean isCaller) {
    if (call.owner.startsWith("oopredict/recorder/")) return;
    if (call.owner.equals("java/lang/Object") && call.name.equals("<init>")) return;
    InsnList hidden = hiddenAccesses(call);
    if (hidden != null) {
      setAside(code, firstFreeLocal, Type.getArgumentTypes(call.desc), hidden);
      instructions.insertBefore(call, hidden);
    } else if (isCaller) {
      Site site = site(Kind.CALL, false);
      instructions.insertBefore(call, probe("calling", "", site));
      instructions.insert(call, probe("returned", "", site));
    }
  }

  /** The probes for a method that accesses memory with no bytecode, or none that the JIT compiler keeps. */
  private InsnList hiddenAccesses(MethodInsnNode call) {
    if (call.owner.equals("java/lang/System") && call.name.equals("arraycopy")) {
      InsnList probes = range(0, argument(ILOAD, 1), argument(ILOAD, 4), false);
      probes.add(range(2, argument(ILOAD, 3), argument(ILOAD, 4), true));
      return probes;
    }
    if (call.owner.equals("java/lang/StringLatin1") && call.desc.startsWith("([B[B)")) {
      InsnList probes = range(0, push(0), push(1), false);
      probes.add(range(1, push(0), push(1), false));
      return probes;
    }
    if (call.getOpcode() != INVOKEVIRTUAL || !call.desc.startsWith("(L") && !call.desc.startsWith("([")) return null;
    boolean byOffset = call.owner.endsWith("/misc/Unsafe") && call.desc.startsWith("(" + OBJECT + "J");
    boolean byHandle = call.owner.equals("java/lang/invoke/VarHandle");
    if (!(byOffset || byHandle) || !MethodInstrumenter.HANDLE_ACCESS.matcher(call.name).lookingAt()) return null;
    boolean put = MethodInstrumenter.isHandleWrite(call);
    Type[] arguments = Type.getArgumentTypes(call.desc);
    boolean isElement = arguments[0].getSort() == Type.ARRAY && arguments.length > 1 && arguments[1].getSort() == Type.INT;
    Site site = site(byHandle && isElement ? Kind.ELEMENT : Kind.OFFSET, put);
    site.givesReference = Type.getReturnType(call.desc).getSort() >= Type.ARRAY;
    InsnList probe;
    if (byOffset) {
      probe = listOf(argument(ALOAD, 0), argument(LLOAD, 1));
      probe.add(probe("offset", OBJECT + "J", site));
    } else if (isElement) {
      probe = listOf(argument(ALOAD, 0), argument(ILOAD, 1));
      probe.add(probe("element", OBJECT + "I", site));
    } else {
      probe = listOf(new InsnNode(DUP), argument(ALOAD, 0));
      probe.add(probe("handle", OBJECT + OBJECT, site));
    }
    return probe;
  }

  private InsnList range(int array, AbstractInsnNode from, AbstractInsnNode length, boolean put) {
    InsnList probe = listOf(argument(ALOAD, array), from, length);
    probe.add(probe("range", OBJECT + "II", site(Kind.ELEMENT, put)));
    return probe;
  }

  private AbstractInsnNode argument(int opcode, int slot) {
    return new VarInsnNode(opcode, firstFreeLocal + slot);
  }

  /** A loop spans from a label to the last jump back to it. All the loops of one depth count as one. */
  private void countWork(AbstractInsnNode[] nodes) {
    Map<AbstractInsnNode, Integer> places = new IdentityHashMap<>();
    int[] lastJumpTo = new int[nodes.length];
    for (int at = 0; at < nodes.length; at++) {
      if (nodes[at] instanceof LabelNode) places.put(nodes[at], at);
      Integer head = nodes[at] instanceof JumpInsnNode ? places.get(((JumpInsnNode) nodes[at]).label) : null;
      if (head != null) lastJumpTo[head] = at;
    }
    int[] endsOfOpen = new int[places.size()];
    int depth = 0;
    for (int at = 0; at < nodes.length; at++) {
      if (lastJumpTo[at] > 0) endsOfOpen[depth++] = lastJumpTo[at];
      if (nodes[at] instanceof JumpInsnNode) {
        Integer head = places.get(((JumpInsnNode) nodes[at]).label);
        if (head != null && head < at) instructions.insertBefore(nodes[at], work(depth));
      }
      while (depth > 0 && endsOfOpen[depth - 1] <= at) depth--;
    }
    instructions.insert(work(0));
  }

  private InsnList work(int depth) {
    return probe("work", "", Site.add(Kind.WORK, className, code.name, depth));
  }

  private InsnList withObject(AbstractInsnNode load, Kind kind) {
    InsnList probe = probe("access", OBJECT, site(kind, kind == Kind.NEW));
    probe.insert(load);
    return probe;
  }

  private Site site(Kind kind, boolean put) {
    Site site = Site.add(kind, className, code.name, line);
    site.put = put;
    return site;
  }

  private static InsnList probe(String name, String arguments, Site site) {
    return listOf(push(site.id), invoke(name, "(" + arguments + "I)V"));
  }

  private static AbstractInsnNode invoke(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, PROBES, name, descriptor, false);
  }
}
