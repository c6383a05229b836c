import java.io.IOException;
import java.lang.classfile.*;
import java.lang.classfile.attribute.MethodParameterInfo;
import java.lang.classfile.attribute.MethodParametersAttribute;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;

/**
 * Compiles sources and writes each method's accesses to fields and elements as JSON: `CompiledMethod[]`.
 *
 * <p>Arguments: a file that lists the sources, the JSON file, the class path, then options for javac.
 */
final class ListAccesses {
  private final Compilation compilation = new Compilation();

  void main(String[] args) throws IOException {
    var options = new ArrayList<>(List.of("-classpath", args[2]));
    options.addAll(List.of(args).subList(3, args.length));
    if (!compilation.run(Files.readAllLines(Path.of(args[0])), options)) System.exit(1);

    var classes = new Classes(compilation, args[2]);
    var json = new StringJoiner(",\n", "[\n", "\n]\n");
    for (var className : compilation.outputs.keySet()) {
      var type = classes.named(className);
      // These hold only the `$SwitchMap` tables or an interface's assertion flag.
      if (type.flags().has(AccessFlag.SYNTHETIC)) continue;
      for (var method : type.methods()) {
        if (method.code().isEmpty() || isPlumbing(className, method)) continue;
        json.add(describe(className, method, new MethodBody(method.code().get(), classes)));
      }
    }
    Files.writeString(Path.of(args[1]), json.toString());
  }

  /** Bridges, accessors, `$values`, `$deserializeLambda$` and lambdas made from method references. */
  private boolean isPlumbing(String className, MethodModel method) {
    var name = method.methodName().stringValue();
    if (!method.flags().has(AccessFlag.SYNTHETIC)) return false;
    if (name.startsWith("lambda$")) return compilation.isFromMethodReference(className, name);
    return method.flags().has(AccessFlag.BRIDGE) || name.matches("access\\$\\d+|\\$values|\\$deserializeLambda\\$");
  }

  private String describe(String className, MethodModel method, MethodBody body) {
    var name = method.methodName().stringValue();
    var arrow = name.startsWith("lambda$") ? compilation.arrowOf(className, name) : null;
    boolean hasLines = body.lines.getCount() > 0;
    return String.format(
        Locale.ROOT,
        "{\"class\":%s,\"name\":%s,\"parameters\":%s,\"file\":%s,\"line\":%d,\"endLine\":%d,%s\"straight\":%b,\"accesses\":%s}",
        quote(className),
        quote(name),
        quoteAll(declaredParameters(method)),
        quote(compilation.outputs.get(className).source().toString()),
        hasLines ? body.lines.getMin() : 1,
        hasLines ? body.lines.getMax() : 1,
        arrow == null ? "" : "\"arrow\":{\"line\":" + arrow.line() + ",\"column\":" + arrow.column() + "},",
        body.straight,
        quoteAll(body.accesses));
  }

  /** Without a constructor's outer instance, enum name and ordinal, and captured values. */
  private static List<String> declaredParameters(MethodModel method) {
    var types = method.methodTypeSymbol().parameterList();
    var infos = method.findAttribute(Attributes.methodParameters()).map(MethodParametersAttribute::parameters);
    boolean mayHaveAdded = method.methodName().equalsString("<init>") && infos.isPresent();
    var declared = new ArrayList<String>();
    for (int i = 0; i < types.size(); i++) {
      if (!mayHaveAdded || !isAdded(infos.get().get(i))) declared.add(typeName(types.get(i)));
    }
    return declared;
  }

  private static boolean isAdded(MethodParameterInfo parameter) {
    return parameter.has(AccessFlag.SYNTHETIC)
        || parameter.name().filter(name -> name.stringValue().startsWith("this$")).isPresent();
  }

  private static String typeName(ClassDesc type) {
    if (type.isArray()) return typeName(type.componentType()) + "[]";
    return type.packageName().isEmpty() ? type.displayName() : type.packageName() + "." + type.displayName();
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static String quoteAll(List<String> texts) {
    return texts.stream().map(ListAccesses::quote).collect(Collectors.joining(",", "[", "]"));
  }
}
