package oopredict.recorder.model;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import org.objectweb.asm.Type;

/** Finds the field that a {@code VarHandle}, a field updater or an {@code Unsafe} offset stands for. */
public final class Handles {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long NONE = -1;

  /** Where a class of handles keeps its field's offset. Those for arrays and static fields have none that counts. */
  private static final ClassValue<Long> OFFSET_PLACES =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> handle) {
          for (Class<?> type = handle; type != null; type = type.getSuperclass()) {
            String name = type.getName();
            if (name.endsWith("$FieldInstanceReadOnly")) return UNSAFE.objectFieldOffset(type, "fieldOffset");
            if (name.startsWith("java.util.concurrent.atomic.") && name.contains("FieldUpdater$")) {
              return UNSAFE.objectFieldOffset(type, "offset");
            }
          }
          return NONE;
        }
      };

  private static final ClassValue<Map<Long, java.lang.reflect.Field>> BY_OFFSET =
      new ClassValue<>() {
        @Override
        protected Map<Long, java.lang.reflect.Field> computeValue(Class<?> target) {
          Map<Long, java.lang.reflect.Field> fields = new HashMap<>();
          try {
            for (Class<?> type = target; type != null; type = type.getSuperclass()) {
              for (java.lang.reflect.Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) fields.put(UNSAFE.objectFieldOffset(field), field);
              }
            }
          } catch (LinkageError missingType) {
            // The fields from here up stay unseen.
          }
          return fields;
        }
      };

  private Handles() {}

  public static long offsetIn(Object handle) {
    long place = OFFSET_PLACES.get(handle.getClass());
    return place == NONE ? NONE : UNSAFE.getLong(handle, place);
  }

  public static Field fieldAt(Object target, long offset) {
    java.lang.reflect.Field field = offset == NONE ? null : BY_OFFSET.get(target.getClass()).get(offset);
    if (field == null) return null;
    String owner = Type.getInternalName(field.getDeclaringClass());
    return Fields.declaredIn(Field.Kind.INSTANCE, owner, field.getName(), Type.getDescriptor(field.getType()));
  }
}
