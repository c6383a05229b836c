import java.lang.classfile.*;
import java.lang.classfile.instruction.*;
import java.util.*;

/**
 * The accesses of one method, in bytecode order. Like the recorder, it passes over the statics that javac keeps for
 * itself, and the stores that fill a new array.
 */
final class MethodBody {
  private static final String JAVACS_OWN = "\\$SwitchMap\\$.*|\\$assertionsDisabled|\\$VALUES";

  final List<String> accesses = new ArrayList<>();
  final IntSummaryStatistics lines = new IntSummaryStatistics();
  /** No branch and no handler, so the accesses can run in one order only. */
  boolean straight = true;

  /** For each store whose value is being worked out: whether it fills a new array. */
  private final Deque<Boolean> openStores = new ArrayDeque<>();

  private int openEnumSwitches;

  MethodBody(CodeModel code, Classes classes) {
    var instructions = new ArrayList<Instruction>();
    for (var element : code) {
      if (element instanceof LineNumber number) lines.accept(number.line());
      if (element instanceof ExceptionCatch) straight = false;
      if (element instanceof Instruction instruction) instructions.add(instruction);
    }
    for (int at = 0; at < instructions.size(); at++) {
      var following = instructions.subList(at + 1, instructions.size());
      switch (instructions.get(at)) {
        case FieldInstruction field -> add(field, classes);
        case ArrayLoadInstruction load -> {
          if (openEnumSwitches > 0 && isSwitch(following.getFirst())) openEnumSwitches--;
          else addElement("get", load.typeKind());
        }
        case ArrayStoreInstruction store -> {
          if (!openStores.isEmpty() && openStores.pop()) openFill(following);
          else addElement("put", store.typeKind());
        }
        case NewPrimitiveArrayInstruction _, NewReferenceArrayInstruction _ -> openFill(following);
        case StackInstruction copy when copy.opcode() == Opcode.DUP_X2 || copy.opcode() == Opcode.DUP2_X2 -> {
          // This is how a store within an expression keeps its value.
          if (!openStores.isEmpty()) openStores.push(false);
        }
        case InvokeInstruction call -> classes.accessorBody(call).ifPresent(body -> inline(new MethodBody(body, classes)));
        case BranchInstruction _, TableSwitchInstruction _, LookupSwitchInstruction _ -> straight = false;
        default -> {}
      }
    }
  }

  private static boolean isSwitch(Instruction instruction) {
    return instruction instanceof TableSwitchInstruction || instruction instanceof LookupSwitchInstruction;
  }

  private void openFill(List<Instruction> following) {
    if (following.getFirst().opcode() == Opcode.DUP && following.get(1) instanceof ConstantInstruction) {
      openStores.push(true);
    }
  }

  private void add(FieldInstruction field, Classes classes) {
    var name = field.name().stringValue();
    if (name.startsWith("$SwitchMap$")) openEnumSwitches++;
    if (name.matches(JAVACS_OWN)) return;
    var op = field.opcode() == Opcode.GETFIELD || field.opcode() == Opcode.GETSTATIC ? "get" : "put";
    var isStatic = field.opcode() == Opcode.GETSTATIC || field.opcode() == Opcode.PUTSTATIC;
    accesses.add(op + (isStatic ? " static " : " ") + classes.declarerOf(field) + "." + name);
  }

  private void addElement(String op, TypeKind kind) {
    var type = kind == TypeKind.REFERENCE ? "java.lang.Object" : kind.upperBound().displayName();
    accesses.add(op + " element " + type + "[]");
  }

  private void inline(MethodBody accessor) {
    accesses.addAll(accessor.accesses);
    straight &= accessor.straight;
  }
}
