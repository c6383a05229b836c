package oopredict.recorder.instrument;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import oopredict.recorder.model.Count;
import oopredict.recorder.model.Event;
import oopredict.recorder.model.Field;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Method.Kind;
import oopredict.recorder.model.Receivers;
import oopredict.recorder.model.Run;
import oopredict.recorder.model.Sharing;
import oopredict.recorder.runtime.Counters;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Chooses a method's probes, as few as will do, and says how each event's count follows from their counters. */
final class MethodInstrumenter {
  private static final Set<String> LOADER_METHODS = Set.of("loadClass", "findClass", "getClassLoadingLock");
  private static final Pattern HANDLE =
      Pattern.compile("java/lang/invoke/VarHandle|java/util/concurrent/atomic/\\w+FieldUpdater");
  static final Pattern HANDLE_ACCESS = Pattern.compile("get|set|put|lazySet|compare|weakCompare|\\w+AndGet");

  private final ClassNode type;
  private final MethodNode code;
  private final Method method;
  private final SuperCall superCall;
  private final Segments segments;
  private final ProbeWriter probes;

  MethodInstrumenter(ClassNode type, MethodNode code, Method method, SuperCall superCall) {
    this.type = type;
    this.code = code;
    this.method = method;
    this.superCall = superCall;
    this.segments = new Segments(code, method.events);
    this.probes = new ProbeWriter(code, (type.version & 0xFFFF) >= Opcodes.V1_6);
  }

  void instrument() {
    method.kind = kind();
    method.counter = Counters.allocateWithMark(method);
    Segment entry = segments.all.get(0);
    if (Sharing.watched && superCall == null) watchHandles();
    for (Segment segment : segments.all) watchThreads(segment);
    for (Segment segment : segments.all) observe(segment, segment == entry);
    if (!entry.hasCounter()) entry.counter = method.counter;
    for (Segment segment : segments.all) {
      for (Event call : segment.harmlessCalls) call.count = Count.of(counterOf(segment));
      if (segment.closing instanceof Event.Switch) countSwitch(segment);
      else if (segment.closing instanceof Event.Invocation) segment.closing.count = Count.of(counterOf(segment));
      else if (segment.closing != null) counterOf(segment.fallThrough);
    }
    for (Segment segment : segments.all) {
      if (segment.closing instanceof Event.Jump) countJump(segment);
    }
    if (method.kind == Kind.STRAIGHT) probes.finishStraight(entryProbe(entry), method.counter);
    else probes.finish(entryProbe(entry), method, segments.returns, superCall);
  }

  private String entryProbe(Segment entry) {
    if (method.firstRun != null) return entry.hasSteps() ? "enterWithSteps" : "enterWithPrimitives";
    return method.kind == Kind.LOADING ? "enterLoading" : "enter";
  }

  private Kind kind() {
    if (code.name.equals("<clinit>") || isLoaderMethod()) return Kind.LOADING;
    if (superCall != null && superCall.mayThrow) return Kind.DELEGATING;
    if (segments.callsOrThrows) return Kind.ORDINARY;
    for (Event event : method.events) {
      if (event instanceof Event.Access) return segments.all.size() == 1 ? Kind.STRAIGHT : Kind.LEAF;
    }
    return Kind.INERT;
  }

  /** By its name, since telling whether the class is a loader would mean loading its superclasses. */
  private boolean isLoaderMethod() {
    return LOADER_METHODS.contains(code.name)
        && (code.access & Opcodes.ACC_STATIC) == 0
        && !type.superName.equals("java/lang/Object")
        && code.desc.startsWith("(Ljava/lang/String;")
        && (code.desc.endsWith(")Ljava/lang/Class;") || code.name.equals("getClassLoadingLock"));
  }

  private void watchThreads(Segment segment) {
    if (superCall != null) return;
    for (int index = 0; index < segment.accesses.size(); index++) {
      Event.Access access = segment.accesses.get(index);
      if (access.kind != Field.Kind.INSTANCE) continue;
      FieldInsnNode instruction = (FieldInsnNode) segment.accessInstructions.get(index);
      if (access.put) probes.withTarget(instruction, "write", Counters.allocateWithMark(access));
      if (Sharing.watched) probes.withTarget(instruction, "use", Counters.allocate(access));
    }
  }

  static boolean isHandleWrite(MethodInsnNode call) {
    return !call.name.startsWith("get") || call.name.startsWith("getAnd");
  }

  private void watchHandles() {
    for (AbstractInsnNode node : code.instructions.toArray()) {
      if (node.getOpcode() != Opcodes.INVOKEVIRTUAL) continue;
      MethodInsnNode call = (MethodInsnNode) node;
      boolean byOffset = call.owner.equals("sun/misc/Unsafe") && call.desc.startsWith("(Ljava/lang/Object;J");
      boolean byHandle = HANDLE.matcher(call.owner).matches() && call.desc.startsWith("(L");
      if ((byOffset || byHandle) && HANDLE_ACCESS.matcher(call.name).lookingAt()) {
        probes.handleCall(call, byOffset, isHandleWrite(call));
      }
    }
  }

  /** Adds the probes that do more than count: for its accesses, and for the receiver of its call. */
  private void observe(Segment segment, boolean isEntry) {
    boolean steps = segment.hasSteps();
    Receivers receivers = receiversOf(segment);
    if (isEntry && method.kind != Kind.LOADING && !segment.accesses.isEmpty() && !(steps && receivers != null)) {
      method.firstRun = new Run(segment.accesses, null, null);
      segment.counter = method.counter;
    } else if (steps ? receivers == null : !segment.accesses.isEmpty()) {
      segment.counter = Counters.allocate(new Run(segment.accesses, segment.accessorBefore, null));
      List<AbstractInsnNode> accesses = segment.accessInstructions;
      probes.runAfter(accesses.isEmpty() ? segment.opener : accesses.get(accesses.size() - 1), steps, segment.counter);
    }
    if (receivers != null) {
      segment.counter = Counters.allocateWithMark(new Run(segment.accesses, segment.accessorBefore, receivers));
      probes.call((MethodInsnNode) segment.closingInstruction, steps, segment.counter);
    }
    for (Event.Access access : segment.accesses) access.count = Count.of(segment.counter);
  }

  /** Returns nothing unless it ends in a call whose target depends on the receiver's class. */
  private Receivers receiversOf(Segment segment) {
    if (!(segment.closing instanceof Event.Invocation)) return null;
    Event.Invocation call = (Event.Invocation) segment.closing;
    if (call.virtual && !hasOneTarget((MethodInsnNode) segment.closingInstruction)) call.receivers = new Receivers();
    return call.receivers;
  }

  private boolean hasOneTarget(MethodInsnNode call) {
    if (!call.owner.equals(type.name)) return KnownCalls.isFinalClass(call.owner);
    for (MethodNode declared : type.methods) {
      boolean fixed = (declared.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) != 0;
      if (fixed && declared.name.equals(call.name) && declared.desc.equals(call.desc)) return true;
    }
    return (type.access & Opcodes.ACC_FINAL) != 0;
  }

  private int counterOf(Segment segment) {
    if (segment.hasCounter()) return segment.counter;
    segment.counter = Counters.allocate(null);
    if (segment.opener != null) probes.countAfter(segment.opener, segment.counter);
    else probes.countBefore(segment.first, segment.counter);
    return segment.counter;
  }

  private void countJump(Segment segment) {
    Event.Jump jump = (Event.Jump) segment.closing;
    int notTaken = segment.fallThrough.counter;
    boolean targetTells = segment.target.entries == 1 && (segment.target.hasCounter() || !segment.hasCounter());
    jump.notTaken = Count.of(notTaken);
    jump.taken = targetTells ? Count.of(counterOf(segment.target)) : Count.difference(counterOf(segment), notTaken);
  }

  private void countSwitch(Segment segment) {
    AbstractInsnNode instruction = segment.closingInstruction;
    Set<LabelNode> unordered = Switches.targets(instruction);
    List<LabelNode> labels = new ArrayList<>();
    for (AbstractInsnNode node = code.instructions.getFirst(); node != null; node = node.getNext()) {
      if (node instanceof LabelNode && unordered.contains(node)) labels.add((LabelNode) node);
    }
    Event.Switch event = (Event.Switch) segment.closing;
    event.defaultTarget = labels.indexOf(Switches.defaultTarget(instruction));
    event.targets = new Count[labels.size()];
    for (int index = 0; index < labels.size(); index++) {
      Segment target = segments.at(labels.get(index));
      int counter = target.entries == 1 ? counterOf(target) : Counters.allocate(null);
      if (target.entries > 1) probes.countEdge(instruction, labels.get(index), counter);
      event.targets[index] = Count.of(counter);
    }
  }
}
