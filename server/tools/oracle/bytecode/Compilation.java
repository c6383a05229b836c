import com.sun.tools.javac.api.ClientCodeWrapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.*;

/** Runs javac, and keeps what class files don't tell: each class's source path and each lambda's arrow. */
final class Compilation {
  record Output(Path classFile, Path source) {}

  record Arrow(int line, int column) {}

  /** By binary name. */
  final SortedMap<String, Output> outputs = new TreeMap<>();

  private final Map<String, Arrow> arrows = new HashMap<>();
  private final Set<String> methodReferences = new HashSet<>();
  private Elements elements;

  boolean isFromMethodReference(String className, String lambdaName) {
    return methodReferences.contains(className + "#" + lambdaName);
  }

  Arrow arrowOf(String className, String lambdaName) {
    var key = className + "#" + lambdaName;
    return Objects.requireNonNull(arrows.get(key), "javac gave no position for " + key);
  }

  boolean run(List<String> files, List<String> extraOptions) throws IOException {
    // -parameters marks the constructor parameters that javac adds. The debug option makes it name each lambda's method.
    var options = new ArrayList<>(List.of("-g", "-parameters", "--debug=dumpLambdaToMethodStats"));
    options.addAll(extraOptions);
    var javac = ToolProvider.getSystemJavaCompiler();
    try (var standard = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      var sources = standard.getJavaFileObjectsFromStrings(files);
      var task = javac.getTask(null, recordingOutputs(standard), this::report, options, null, sources);
      elements = ((com.sun.source.util.JavacTask) task).getElements();
      return task.call();
    }
  }

  private JavaFileManager recordingOutputs(StandardJavaFileManager standard) {
    return new ForwardingJavaFileManager<>(standard) {
      @Override
      public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject source)
          throws IOException {
        var output = super.getJavaFileForOutput(where, name, kind, source);
        if (kind == JavaFileObject.Kind.CLASS && source != null) {
          outputs.put(name, new Output(Path.of(output.toUri()), Path.of(source.toUri())));
        }
        return output;
      }
    };
  }

  private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR) System.err.println(diagnostic);
    if ("compiler.note.lambda.stat".equals(diagnostic.getCode())) arrows.put(methodOf(diagnostic), arrowAfter(diagnostic));
    if ("compiler.note.mref.stat.1".equals(diagnostic.getCode())) methodReferences.add(methodOf(diagnostic));
  }

  private String methodOf(Diagnostic<? extends JavaFileObject> note) {
    var method = (ExecutableElement) ((ClientCodeWrapper.DiagnosticSourceUnwrapper) note).d.getArgs()[1];
    return elements.getBinaryName((TypeElement) method.getEnclosingElement()) + "#" + method.getSimpleName();
  }

  /** javac's own columns expand tabs, so count characters instead. */
  private static Arrow arrowAfter(Diagnostic<? extends JavaFileObject> lambda) {
    try {
      var text = lambda.getSource().getCharContent(true).toString();
      int start = (int) lambda.getPosition();
      int arrow = text.indexOf("->", start);
      long breaksBetween = text.substring(start, arrow).chars().filter(c -> c == '\n').count();
      return new Arrow((int) (lambda.getLineNumber() + breaksBetween), arrow - text.lastIndexOf('\n', arrow));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
