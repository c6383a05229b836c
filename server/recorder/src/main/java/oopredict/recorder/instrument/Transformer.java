package oopredict.recorder.instrument;

import java.lang.instrument.ClassFileTransformer;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import oopredict.recorder.model.Fields;
import oopredict.recorder.model.Program;
import oopredict.recorder.runtime.Counters;
import oopredict.recorder.runtime.Probes;
import org.objectweb.asm.ClassReader;

/** Decides which classes are instrumented. One that can't be is left as it is, and named in the recording. */
public final class Transformer implements ClassFileTransformer {
  /** The JDK defines classes of its own in the program's loaders too. */
  private static final List<String> JDK_GENERATED =
      List.of("jdk/internal/", "jdk/proxy", "com/sun/proxy/", "sun/reflect/");

  /** Most classes are loaded once, so their bytes are not worth keeping. */
  private static final byte[] SEEN_ONCE = {};
  private static final AtomicInteger STARTED = new AtomicInteger();
  private static final AtomicInteger FINISHED = new AtomicInteger();

  private final List<String> packages;
  private final ClassLoader platformLoader = ClassLoader.getPlatformClassLoader();
  private final ClassLoader systemLoader = ClassLoader.getSystemClassLoader();
  /** By a class's name and checksum. A class that is reloaded over and over keeps one set of counters. */
  private final Map<String, byte[]> seen = new ConcurrentHashMap<>();

  public Transformer(List<String> packages) {
    this.packages = packages;
  }

  @Override
  public byte[] transform(
      Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (isJdks(module, loader)) return null;
    String className = name;
    try {
      ClassReader reader = new ClassReader(bytes);
      className = reader.getClassName();
      if (isJdkGenerated(className)) return null;
      Counters.requireRoom();
      Fields.learn(reader);
      if (!isIncluded(className)) return null;
      requireProbes(loader);
      return instrument(reader, bytes);
    } catch (RuntimeException | VirtualMachineError problem) {
      String reason = problem.getMessage() == null ? problem.toString() : problem.getMessage();
      if (className != null && isIncluded(className)) Program.skip(className, reason);
      return null;
    }
  }

  private byte[] instrument(ClassReader reader, byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    String key = reader.getClassName() + ' ' + bytes.length + ' ' + checksum.getValue();
    byte[] known = seen.get(key);
    if (known != null && known != SEEN_ONCE) return known;
    STARTED.incrementAndGet();
    try {
      byte[] instrumented = ClassInstrumenter.instrument(reader);
      seen.put(key, known == null ? SEEN_ONCE : instrumented);
      return instrumented;
    } finally {
      FINISHED.incrementAndGet();
    }
  }

  /** How many classes it has finished. */
  public static int finished() {
    return FINISHED.get();
  }

  /** Whether it has worked on a class since it had finished this many. A large one takes megabytes meanwhile. */
  public static boolean hasWorkedSince(int finished) {
    return STARTED.get() != finished;
  }

  boolean isJdks(Module module, ClassLoader loader) {
    return loader == null || loader == platformLoader || isJdkModule(module);
  }

  /** Tools such as javac are in the application's loader. */
  private static boolean isJdkModule(Module module) {
    if (!module.isNamed() || module.getLayer() == null || !module.getName().startsWith("jdk.")) return false;
    Optional<ResolvedModule> resolved = module.getLayer().configuration().findModule(module.getName());
    Optional<URI> location = resolved.isPresent() ? resolved.get().reference().location() : Optional.empty();
    return location.isPresent() && "jrt".equals(location.get().getScheme());
  }

  static boolean isJdkGenerated(String name) {
    for (String prefix : JDK_GENERATED) {
      if (name.startsWith(prefix)) return true;
    }
    return name.startsWith("$Proxy", name.lastIndexOf('/') + 1);
  }

  boolean isIncluded(String name) {
    for (String included : packages) {
      if (!name.startsWith(included)) continue;
      if (name.length() == included.length() || "/$".indexOf(name.charAt(included.length())) >= 0) return true;
    }
    return packages.isEmpty();
  }

  /** Some loaders, as in OSGi, hide the boot class path. */
  void requireProbes(ClassLoader loader) {
    if (loader == systemLoader) return;
    try {
      if (Class.forName(Probes.class.getName(), false, loader) == Probes.class) return;
    } catch (ClassNotFoundException | LinkageError hidden) {
      throw new IllegalStateException("its class loader hides the recorder", hidden);
    }
    throw new IllegalStateException("its class loader has its own copy of the recorder");
  }
}
