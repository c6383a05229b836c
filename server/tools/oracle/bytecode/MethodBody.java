import java.lang.classfile.CodeModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.*;
import java.util.*;

/** The instance-field accesses of one method, in bytecode order. */
final class MethodBody {
  final List<String> accesses = new ArrayList<>();
  final IntSummaryStatistics lines = new IntSummaryStatistics();
  /** No branch and no handler, so the accesses can run in one order only. */
  boolean straight = true;

  MethodBody(CodeModel code, Classes classes) {
    for (var element : code) {
      switch (element) {
        case LineNumber number -> lines.accept(number.line());
        case FieldInstruction field when field.opcode() == Opcode.GETFIELD -> add("get", field, classes);
        case FieldInstruction field when field.opcode() == Opcode.PUTFIELD -> add("put", field, classes);
        case InvokeInstruction call -> classes.accessorBody(call).ifPresent(body -> inline(new MethodBody(body, classes)));
        case BranchInstruction _, TableSwitchInstruction _, LookupSwitchInstruction _, ExceptionCatch _ -> straight = false;
        default -> {}
      }
    }
  }

  private void add(String op, FieldInstruction field, Classes classes) {
    accesses.add(op + " " + classes.declarerOf(field) + "." + field.name().stringValue());
  }

  private void inline(MethodBody accessor) {
    accesses.addAll(accessor.accesses);
    straight &= accessor.straight;
  }
}
