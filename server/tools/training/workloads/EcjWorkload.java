package workloads;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.jdt.internal.compiler.batch.Main;

/** Compiles some of its own sources. */
public class EcjWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new EcjWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    Path folder = Files.createTempDirectory("ecj");
    List<String> args = new ArrayList<>(List.of("-17", "-proc:none", "-proceedOnError", "-d", folder.toString()));
    for (var source : filesBeside(Main.class, ".java", scaled(120)).entrySet()) {
      Path file = folder.resolve(source.getKey());
      Files.createDirectories(file.getParent());
      args.add(Files.write(file, source.getValue()).toString());
    }
    PrintWriter log = new PrintWriter(new StringWriter());
    use(new Main(log, log, false).compile(args.toArray(String[]::new)));
    for (Path file : Files.walk(folder).sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
  }
}
