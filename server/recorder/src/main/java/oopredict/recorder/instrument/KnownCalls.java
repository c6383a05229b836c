package oopredict.recorder.instrument;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** Common calls into the JDK that need fewer probes than a call into the unknown. */
final class KnownCalls {
  private static final Set<String> FINAL_CLASSES =
      Set.of(
          "java/lang/String",
          "java/lang/StringBuilder",
          "java/lang/StringBuffer",
          "java/lang/Class",
          "java/lang/Math",
          "java/lang/Boolean",
          "java/lang/Character",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  /** In the classes above, and with primitive parameters only. */
  private static final Set<String> HARMLESS_STATICS =
      Set.of(
          "abs", "min", "max", "sqrt", "pow", "exp", "log", "sin", "cos", "floor", "ceil", "round", "valueOf",
          "compare", "hashCode", "isNaN", "isInfinite", "isFinite", "bitCount", "rotateLeft", "numberOfLeadingZeros",
          "numberOfTrailingZeros", "doubleToLongBits", "doubleToRawLongBits", "longBitsToDouble", "floatToIntBits",
          "floatToRawIntBits", "intBitsToFloat");

  private KnownCalls() {}

  static boolean isFinalClass(String name) {
    return FINAL_CLASSES.contains(name) || name.startsWith("[");
  }

  /** Whether it neither throws nor calls back into the program. */
  static boolean isHarmless(MethodInsnNode call) {
    if (call.name.equals("<init>")) return call.owner.equals("java/lang/Object");
    if (call.getOpcode() != Opcodes.INVOKESTATIC || !FINAL_CLASSES.contains(call.owner)) return false;
    String parameters = call.desc.substring(0, call.desc.indexOf(')'));
    return HARMLESS_STATICS.contains(call.name) && parameters.indexOf('L') < 0 && parameters.indexOf('[') < 0;
  }
}
