import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Runs each operation on fresh objects. The debugger steps from one call of {@code mark} to the next. */
public class Driver {
  static void mark() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    for (Method operation : Operations.class.getDeclaredMethods()) {
      if (!Modifier.isPublic(operation.getModifiers())) continue;
      // The first run loads and links what it needs.
      operation.invoke(new Operations());
      Operations fresh = new Operations();
      mark();
      operation.invoke(fresh);
      mark();
    }
  }
}
