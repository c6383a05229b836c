import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.StringJoiner;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Prints, as a line of JSON, how this JVM lays out each class named on standard input. It asks the JVM's compiler
 * interface, which needs no instance, runs no initialiser and also sees the fields that reflection hides.
 */
public class RealLayouts {
  public static void main(String[] args) throws Exception {
    MetaAccessProvider meta = JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess();
    BufferedReader names = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    StringBuilder output = new StringBuilder();
    for (String name; (name = names.readLine()) != null; ) {
      Class<?> loaded;
      try {
        loaded = Class.forName(name, false, ClassLoader.getSystemClassLoader());
      } catch (ClassNotFoundException | LinkageError absent) {
        continue;
      }
      // A synthetic class, such as the table of an enum switch, has no objects either.
      if (loaded.isInterface() || loaded.isSynthetic()) continue;
      HotSpotResolvedObjectType type = (HotSpotResolvedObjectType) meta.lookupJavaType(loaded);
      StringJoiner fields = new StringJoiner(",");
      for (ResolvedJavaField field : type.getInstanceFields(true)) {
        fields.add(String.format("{\"class\":\"%s\",\"name\":\"%s\",\"offset\":%d}",
            field.getDeclaringClass().toClassName(), field.getName(), field.getOffset()));
      }
      // The size is negative for a class that can't be allocated on the fast path.
      int size = Math.abs(type.instanceSize());
      output.append(String.format("{\"name\":\"%s\",\"size\":%d,\"fields\":[%s]}%n", name, size, fields));
    }
    System.out.write(output.toString().getBytes("UTF-8"));
    System.out.flush();
  }
}
