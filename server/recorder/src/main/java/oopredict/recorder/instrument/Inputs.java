package oopredict.recorder.instrument;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the loads of a method from which an element's index, or the value that a field is given, is computed. A
 * processor can't start such an access before they have ended.
 */
final class Inputs extends SourceInterpreter {
  /** Sets of loads grow with a method, and so many are rarely in a hot loop. */
  private static final int MAX_INSTRUCTIONS = 4000;

  private static final Set<AbstractInsnNode> NONE = Set.of();

  private final InsnList instructions;
  private final Map<AbstractInsnNode, Set<AbstractInsnNode>> found = new IdentityHashMap<>();
  /** By test: where its arms end. */
  private final Map<AbstractInsnNode, Integer> tests = new IdentityHashMap<>();

  private Inputs(InsnList instructions) {
    super(ASM9);
    this.instructions = instructions;
  }

  /** By instruction. Tests are among them. */
  static Map<AbstractInsnNode, Set<AbstractInsnNode>> of(ClassNode type, MethodNode code) {
    Inputs inputs = new Inputs(code.instructions);
    if (code.instructions.size() > MAX_INSTRUCTIONS || !hasAny(code)) return inputs.found;
    try {
      new Analyzer<>(inputs).analyze(type.name, code);
    } catch (AnalyzerException unverifiable) {
      inputs.found.clear();
    }
    return inputs.found;
  }

  private static boolean hasAny(MethodNode code) {
    boolean loads = false;
    boolean uses = false;
    for (AbstractInsnNode node : code.instructions) {
      int opcode = node.getOpcode();
      loads |= opcode == GETFIELD || opcode == GETSTATIC || isElement(opcode);
      uses |= opcode == PUTFIELD || opcode == PUTSTATIC || isElement(opcode);
    }
    return loads && uses;
  }

  static boolean isElement(int opcode) {
    return opcode >= IALOAD && opcode <= SALOAD || opcode >= IASTORE && opcode <= SASTORE;
  }

  @Override
  public SourceValue newOperation(AbstractInsnNode node) {
    SourceValue own = super.newOperation(node);
    return node.getOpcode() == GETSTATIC ? own : new SourceValue(own.size, NONE);
  }

  /** An int that is set in an arm of a test, as in a binary search, is known only when the test is. */
  @Override
  public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
    return node.getOpcode() == ISTORE ? underTests(node, value) : value;
  }

  @Override
  public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
    SourceValue own = super.unaryOperation(node, value);
    int opcode = node.getOpcode();
    if (opcode == PUTSTATIC || node instanceof JumpInsnNode) note(node, value.insns);
    if (opcode == IINC) return underTests(node, value);
    return opcode == GETFIELD ? own : new SourceValue(own.size, opcode == ARRAYLENGTH ? NONE : value.insns);
  }

  @Override
  public SourceValue binaryOperation(AbstractInsnNode node, SourceValue first, SourceValue second) {
    SourceValue own = super.binaryOperation(node, first, second);
    if (node.getOpcode() == PUTFIELD || isElement(node.getOpcode())) {
      note(node, second.insns);
      return own;
    }
    Set<AbstractInsnNode> both = union(first.insns, second.insns);
    if (node instanceof JumpInsnNode) note(node, both);
    return new SourceValue(own.size, both);
  }

  @Override
  public SourceValue ternaryOperation(AbstractInsnNode node, SourceValue array, SourceValue index, SourceValue value) {
    note(node, index.insns);
    return value;
  }

  @Override
  public SourceValue naryOperation(AbstractInsnNode node, List<? extends SourceValue> arguments) {
    Set<AbstractInsnNode> all = NONE;
    for (SourceValue argument : arguments) all = union(all, argument.insns);
    return new SourceValue(super.naryOperation(node, arguments).size, all);
  }

  private void note(AbstractInsnNode node, Set<AbstractInsnNode> loads) {
    if (loads.isEmpty() || found.put(node, loads) != null) return;
    if (node instanceof JumpInsnNode) tests.put(node, endOfArms((JumpInsnNode) node));
  }

  private SourceValue underTests(AbstractInsnNode node, SourceValue value) {
    int at = instructions.indexOf(node);
    Set<AbstractInsnNode> loads = value.insns;
    for (Map.Entry<AbstractInsnNode, Integer> test : tests.entrySet()) {
      if (instructions.indexOf(test.getKey()) < at && at < test.getValue()) loads = union(loads, found.get(test.getKey()));
    }
    return new SourceValue(value.size, loads);
  }

  /** A test that ends a loop has none: a processor guesses that the loop goes on. */
  private int endOfArms(JumpInsnNode test) {
    AbstractInsnNode last = test.label;
    while (last != null && last.getOpcode() < 0) last = last.getPrevious();
    int start = instructions.indexOf(test);
    int end = instructions.indexOf(test.label);
    if (last != null && last.getOpcode() == GOTO) end = Math.max(end, instructions.indexOf(((JumpInsnNode) last).label));
    for (int at = start; at < end; at++) {
      AbstractInsnNode node = instructions.get(at);
      if (node instanceof JumpInsnNode && instructions.indexOf(((JumpInsnNode) node).label) < start) return start;
    }
    return end;
  }

  private static Set<AbstractInsnNode> union(Set<AbstractInsnNode> some, Set<AbstractInsnNode> others) {
    if (some.isEmpty()) return others;
    if (some.containsAll(others)) return some;
    Set<AbstractInsnNode> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }
}
