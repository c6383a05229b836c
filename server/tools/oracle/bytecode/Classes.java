import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.*;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.*;

/** Reads classes from the compilation, else the JDK and the class path, and resolves members as the JVM does. */
final class Classes {
  private final Compilation compilation;
  private final ClassLoader libraries;
  private final Map<String, ClassModel> models = new HashMap<>();

  Classes(Compilation compilation, String classpath) throws IOException {
    this.compilation = compilation;
    var urls = new ArrayList<URL>();
    for (var entry : classpath.split(File.pathSeparator)) urls.add(Path.of(entry).toUri().toURL());
    libraries = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getSystemClassLoader());
  }

  static String binaryName(ClassEntry entry) {
    return entry.asInternalName().replace('/', '.');
  }

  ClassModel named(String binaryName) {
    return models.computeIfAbsent(binaryName, this::read);
  }

  /** An instruction names the class that qualifies the field, which may only inherit it. */
  String declarerOf(FieldInstruction access) {
    return declarerIn(access.owner(), access.name().stringValue()).orElseThrow();
  }

  private Optional<String> declarerIn(ClassEntry entry, String name) {
    var type = named(binaryName(entry));
    if (type.fields().stream().anyMatch(field -> field.fieldName().equalsString(name))) {
      return Optional.of(binaryName(entry));
    }
    var supertypes = new ArrayList<>(type.interfaces());
    type.superclass().ifPresent(supertypes::add);
    return supertypes.stream().flatMap(each -> declarerIn(each, name).stream()).findFirst();
  }

  /** The body of the `access$NNN` method that a call goes to, if it goes to one that javac made. */
  Optional<CodeModel> accessorBody(InvokeInstruction call) {
    var name = call.name().stringValue();
    if (!name.matches("access\\$\\d+")) return Optional.empty();
    return named(binaryName(call.owner())).methods().stream()
        .filter(method -> method.methodName().equalsString(name))
        .findFirst()
        .flatMap(MethodModel::code);
  }

  private ClassModel read(String binaryName) {
    try {
      var output = compilation.outputs.get(binaryName);
      if (output != null) return ClassFile.of().parse(output.classFile());
      try (var in = libraries.getResourceAsStream(binaryName.replace('.', '/') + ".class")) {
        return ClassFile.of().parse(Objects.requireNonNull(in, binaryName).readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
