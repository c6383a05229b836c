package oopredict.recorder.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;

/** What it takes to tell which class declares a field. Guarded by the lock of {@link Fields}. */
public final class ClassShape {
  public final String name;
  volatile String superName;
  volatile List<String> interfaces = List.of();
  final Set<String> declared = new HashSet<>();
  /** The fields that recorded code names, by {@link Field#position}. */
  final List<Field> used = new ArrayList<>();

  ClassShape(String name) {
    this.name = name;
  }

  void read(ClassReader reader) {
    superName = reader.getSuperName();
    interfaces = List.of(reader.getInterfaces());
    ClassVisitor collector =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(int access, String field, String descriptor, String signature, Object value) {
            declared.add(field);
            return null;
          }
        };
    reader.accept(collector, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  void reflect(Class<?> type) {
    if (type.getSuperclass() != null) superName = type.getSuperclass().getName().replace('.', '/');
    List<String> names = new ArrayList<>();
    for (Class<?> each : type.getInterfaces()) names.add(each.getName().replace('.', '/'));
    interfaces = names;
    for (java.lang.reflect.Field field : type.getDeclaredFields()) declared.add(field.getName());
  }
}
