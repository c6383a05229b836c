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
    known.interfaces = read.interfaces;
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
  static Field find(Field.Kind kind, String owner, String name, String descriptor) {
    String declarer = kind == Field.Kind.ELEMENT ? owner : declarer(owner, name, kind == Field.Kind.STATIC, 0);
    return declarer == null ? null : declaredIn(kind, declarer, name, descriptor);
  }

  /** In the order of JVMS 5.4.3.2. */
  private static String declarer(String type, String name, boolean isStatic, int depth) {
    if (type == null || depth == DEEPEST) return null;
    if (isFirstLookUp(type)) lookUp(type);
    ClassShape shape;
    synchronized (Fields.class) {
      shape = SHAPES.get(type);
      if (shape == null) return null;
      if (shape.declared.contains(name)) return type;
    }
    for (String each : isStatic ? shape.interfaces : List.<String>of()) {
      String found = declarer(each, name, true, depth + 1);
      if (found != null) return found;
    }
    return declarer(shape.superName, name, isStatic, depth + 1);
  }

  static synchronized Field declaredIn(Field.Kind kind, String owner, String name, String descriptor) {
    if (!SHAPES.containsKey(owner)) SHAPES.put(owner, new ClassShape(owner));
    ClassShape shape = SHAPES.get(owner);
    for (Field field : shape.used) {
      if (field.kind == kind && field.name.equals(name) && field.descriptor.equals(descriptor)) return field;
    }
    Field field = new Field(kind, ALL.size(), shape, shape.used.size(), name, descriptor);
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
