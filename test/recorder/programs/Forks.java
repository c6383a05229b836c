import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** With no arguments it starts two JVMs at once: one that goes left 900 times, and one that goes right 100 times. */
public class Forks {
  Object left, right;

  void go(boolean toLeft) {
    if (toLeft) left = null;
    else right = null;
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      boolean toLeft = args[0].equals("left");
      for (int i = 0; i < (toLeft ? 900 : 100); i++) new Forks().go(toLeft);
      return;
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<Process> forks = new ArrayList<>();
    for (String side : List.of("left", "right")) {
      forks.add(new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Forks", side).inheritIO().start());
    }
    for (Process fork : forks) System.out.println(fork.waitFor());
  }
}
