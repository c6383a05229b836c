package oopredict.recorder.instrument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Program;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds probes to a class's methods. It adds no members, so reflection and serialisation see the same class. */
final class ClassInstrumenter {
  private ClassInstrumenter() {}

  static byte[] instrument(ClassReader reader) {
    int[] codeSizes = codeSizes(reader);
    Map<String, String> leftAlone = new HashMap<>();
    while (true) {
      ClassNode type = new ClassNode();
      reader.accept(type, ClassReader.EXPAND_FRAMES);
      List<Method> methods = addProbes(type, codeSizes, leftAlone);
      ClassWriter writer = new ClassWriter(reader, 0);
      type.accept(writer);
      try {
        byte[] bytes = writer.toByteArray();
        for (Method method : methods) Program.add(method);
        for (String reason : leftAlone.values()) Program.skip(type.name, reason);
        return bytes;
      } catch (MethodTooLargeException tooLarge) {
        String reason = "only its method " + tooLarge.getMethodName() + ", which would grow past 64 KB";
        if (leftAlone.put(tooLarge.getMethodName() + tooLarge.getDescriptor(), reason) != null) throw tooLarge;
      }
    }
  }

  private static List<Method> addProbes(ClassNode type, int[] codeSizes, Map<String, String> leftAlone) {
    List<Method> methods = new ArrayList<>();
    for (int index = 0; index < codeSizes.length; index++) {
      MethodNode code = type.methods.get(index);
      if (codeSizes[index] == 0 || !leftAlone.isEmpty() && leftAlone.containsKey(code.name + code.desc)) continue;
      SuperCall superCall = code.name.equals("<init>") ? SuperCall.find(code) : null;
      if (code.name.equals("<init>") && superCall == null) {
        leftAlone.put(code.name + code.desc, "only a constructor, which has no single call of super or this");
        continue;
      }
      Method method = new Method(type.name, code.name, code.desc, isGenerated(code), codeSizes[index]);
      new MethodInstrumenter(type, code, method, superCall).instrument();
      methods.add(method);
    }
    return methods;
  }

  private static boolean isGenerated(MethodNode code) {
    return (code.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE)) != 0 && !code.name.startsWith("lambda$");
  }

  /** ASM does not report {@code code_length}, so this walks the members as JVMS 4.1 lays them out. */
  private static int[] codeSizes(ClassReader reader) {
    int interfaces = reader.header + 6;
    int offset = interfaces + 2 + 2 * reader.readUnsignedShort(interfaces);
    char[] buffer = new char[reader.getMaxStringLength()];
    int[] sizes = null;
    for (int table = 0; table < 2; table++) {
      sizes = new int[reader.readUnsignedShort(offset)];
      offset += 2;
      for (int member = 0; member < sizes.length; member++) {
        int attributes = reader.readUnsignedShort(offset + 6);
        offset += 8;
        for (; attributes > 0; attributes--) {
          if (reader.readUTF8(offset, buffer).equals("Code")) sizes[member] = reader.readInt(offset + 10);
          offset += 6 + reader.readInt(offset + 2);
        }
      }
    }
    return sizes;
  }
}
