package oopredict.recorder.instrument;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oopredict.recorder.model.Program;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Adds the probes of {@code record --objects} to all but the JDK's classes, and to those of the JDK that hold a
 * program's data. The JVM runs it after {@link Transformer}, which so sees the code as it was compiled.
 */
public final class ObjectTransformer implements ClassFileTransformer {
  private static final Set<String> JDK_PACKAGES =
      Set.of("java/util/", "java/util/concurrent/", "java/util/concurrent/atomic/", "java/util/concurrent/locks/",
          "java/math/");
  private static final Set<String> IN_JAVA_LANG =
      Set.of("String", "StringLatin1", "StringUTF16", "AbstractStringBuilder", "Enum", "Boolean", "Byte", "Character",
          "Short", "Integer", "Long", "Float", "Double");
  /** What these methods do is no work of the program: loading, linking, ending, recording. By class and prefix. */
  private static final Map<String, String> MUTED =
      Map.of(
          "java/lang/ClassLoader", "loadClass",
          "java/lang/Shutdown", "runHooks",
          "java/lang/invoke/MethodHandleNatives", "link",
          "sun/instrument/InstrumentationImpl", "transform",
          "sun/launcher/LauncherHelper", "checkAndLoadMain",
          "oopredict/recorder/runtime/Observer", "",
          "oopredict/recorder/runtime/Probes", "use",
          "oopredict/recorder/output/Snapshots", "write");

  private final Transformer counting;
  /** Both are absent without {@code --from}. The class has dots for its dollar signs, and one before it. */
  private final String fromClass;

  private final String fromMethod;

  private ObjectTransformer(Transformer counting, String from) {
    this.counting = counting;
    fromClass = from == null ? null : "." + from.substring(0, from.indexOf('#')).replace('$', '.');
    fromMethod = from == null ? null : from.substring(from.indexOf('#') + 1);
  }

  public static void install(Instrumentation instrumentation, Transformer counting, String from) {
    isProbedJdkClass("");
    instrumentation.addTransformer(new ObjectTransformer(counting, from), true);
    // The JVM shows a transformer no class that is loaded while it runs, so a second round finds those.
    Set<Class<?>> done = new HashSet<>();
    for (int round = 0; round < 2; round++) {
      List<Class<?>> loaded = new ArrayList<>();
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        String name = type.getName().replace('.', '/');
        boolean isWanted = isProbedJdkClass(name) || MUTED.containsKey(name);
        if (isWanted && instrumentation.isModifiableClass(type) && done.add(type)) loaded.add(type);
      }
      try {
        if (!loaded.isEmpty()) instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
      } catch (UnmodifiableClassException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  static boolean isProbedJdkClass(String name) {
    String packageName = name.substring(0, name.lastIndexOf('/') + 1);
    if (packageName.equals("java/lang/")) return IN_JAVA_LANG.contains(name.substring(packageName.length()));
    return JDK_PACKAGES.contains(packageName);
  }

  @Override
  public byte[] transform(
      Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (name == null) return null;
    boolean isJdks = counting.isJdks(module, loader);
    if (isJdks ? !isProbedJdkClass(name) && !MUTED.containsKey(name) : Transformer.isJdkGenerated(name)) return null;
    try {
      if (!isJdks) counting.requireProbes(loader);
      return instrument(new ClassReader(bytes), !isJdks && counting.isIncluded(name));
    } catch (RuntimeException | VirtualMachineError problem) {
      // If it is one of the program's, the other transformer has met the same problem and named it.
      return null;
    }
  }

  private byte[] instrument(ClassReader reader, boolean isIncluded) {
    Set<String> leftAlone = new HashSet<>();
    while (true) {
      ClassNode type = new ClassNode();
      reader.accept(type, ClassReader.EXPAND_FRAMES);
      for (MethodNode code : type.methods) {
        if (code.instructions.size() > 0) addProbes(type, code, isIncluded, leftAlone.contains(code.name + code.desc));
      }
      ClassWriter writer = new ClassWriter(reader, 0);
      type.accept(writer);
      try {
        return writer.toByteArray();
      } catch (MethodTooLargeException tooLarge) {
        if (!leftAlone.add(tooLarge.getMethodName() + tooLarge.getDescriptor())) throw tooLarge;
        String method = tooLarge.getMethodName();
        Program.skip(type.name, "only the objects of its method " + method + ", which would grow past 64 KB");
      }
    }
  }

  private void addProbes(ClassNode type, MethodNode code, boolean isIncluded, boolean isTooLarge) {
    ObjectProbeWriter probes = new ObjectProbeWriter(type, code);
    String muted = MUTED.get(type.name);
    if (muted != null) {
      if (code.name.startsWith(muted) && !code.name.startsWith("<")) probes.mute();
      return;
    }
    if (!isTooLarge) probes.addProbes(isIncluded);
    if (opensWindow(type, code, isIncluded)) probes.announceStart();
  }

  /** Without {@code --from}, the first window opens with the first of the program's own code. */
  private boolean opensWindow(ClassNode type, MethodNode code, boolean isIncluded) {
    if (fromClass == null) return isIncluded && (code.name.startsWith("<") || (code.access & Opcodes.ACC_STATIC) != 0);
    return code.name.equals(fromMethod) && ("." + type.name).replace('/', '.').replace('$', '.').endsWith(fromClass);
  }
}
