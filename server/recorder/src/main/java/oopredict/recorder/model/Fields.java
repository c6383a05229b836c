package oopredict.recorder.model;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/** Finds the field that an instruction names, without loading any of the program's classes. */
public final class Fields {
  private static final Map<String, ClassShape> SHAPES = new HashMap<>();
  private static final List<Field> ALL = new ArrayList<>();
  private static final Set<String> LOOKED_UP = new HashSet<>();
  /** Classes of one name in several loaders can make the hierarchy look circular. */
  private static final int DEEPEST = 100;

  private Fields() {}

  public static void learn(ClassReader reader) {
    ClassShape read = new ClassShape(reader.getClassName());
    read.read(reader);
    learn(read);
  }

  private static synchronized void learn(ClassShape read) {
    ClassShape known = SHAPES.putIfAbsent(read.name, read);
    if (known == null) return;
    known.superName = read.superName;
    known.declared.addAll(read.declared);
  }

  public static synchronized List<Field> all() {
    return new ArrayList<>(ALL);
  }

  /** The fields that {@link Field#affinity} is indexed by. */
  public static synchronized List<Field> before(Field field) {
    return new ArrayList<>(field.owner.used.subList(0, field.position));
  }

  /** Returns nothing while the declaring class is unknown, as for code that has not run. */
  static Field find(String owner, String name, String descriptor) {
    String current = owner;
    for (int depth = 0; current != null && depth < DEEPEST; depth++) {
      if (isFirstLookUp(current)) lookUp(current);
      synchronized (Fields.class) {
        ClassShape shape = SHAPES.get(current);
        if (shape == null) return null;
        if (shape.declared.contains(name)) return declaredIn(current, name, descriptor);
        current = shape.superName;
      }
    }
    return null;
  }

  static synchronized Field declaredIn(String owner, String name, String descriptor) {
    if (!SHAPES.containsKey(owner)) SHAPES.put(owner, new ClassShape(owner));
    ClassShape shape = SHAPES.get(owner);
    for (Field field : shape.used) {
      if (field.name.equals(name) && field.descriptor.equals(descriptor)) return field;
    }
    Field field = new Field(ALL.size(), shape, shape.used.size(), name, descriptor);
    shape.used.add(field);
    ALL.add(field);
    return field;
  }

  private static synchronized boolean isFirstLookUp(String name) {
    return !SHAPES.containsKey(name) && !LOOKED_UP.contains(name);
  }

  /** Holds no lock, since it may wait for a class loader that is itself in the transformer. */
  private static void lookUp(String name) {
    try {
      if (name.startsWith("java/")) {
        ClassShape shape = new ClassShape(name);
        shape.reflect(Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()));
        learn(shape);
      } else {
        try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name + ".class")) {
          if (bytes != null) learn(new ClassReader(bytes));
        }
      }
    } catch (IOException | ClassNotFoundException | RuntimeException unreadable) {
      // The field stays under the class that the instruction names.
    }
    synchronized (Fields.class) {
      LOOKED_UP.add(name);
    }
  }
}
