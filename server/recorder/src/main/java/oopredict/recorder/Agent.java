package oopredict.recorder;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;

/**
 * The entry point of {@code -javaagent}. Whatever goes wrong here, the program still runs. This class alone is compiled
 * for Java 8, since a JVM that can't load it would not start.
 */
public final class Agent {
  private static final int MIN_JAVA = 11;
  private static final String[] BUILD_TOOLS = {
    "org.codehaus.plexus.classworlds.launcher.Launcher",
    "org.apache.maven.wrapper.MavenWrapperMain",
    "org.gradle.launcher.",
    "org.gradle.wrapper.",
    "gradle-wrapper.jar",
    "gradle-gradle-cli-main-",
    "Gradle Worker Daemon",
    "org.jetbrains.kotlin.daemon."
  };
  /** With this class Gradle asks each installed JDK for its version. */
  private static final String GRADLE_PROBE = "JavaProbe";

  private static boolean started;

  private Agent() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    // A fork may inherit the agent twice: from its parent's options and from the environment.
    if (started) return;
    started = true;
    try {
      // Up to 8 it is "1.8".
      double version = Double.parseDouble(System.getProperty("java.specification.version"));
      if (version >= MIN_JAVA) {
        Recorder.start(arguments, instrumentation, isBuildTool());
      } else if (!isBuildTool()) {
        note("it is Java " + System.getProperty("java.version") + ", and the recorder needs " + MIN_JAVA + " or later");
      }
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError problem) {
      note(problem.getMessage());
    }
  }

  private static boolean isBuildTool() {
    String command = System.getProperty("sun.java.command", "");
    for (String tool : BUILD_TOOLS) {
      if (tool.startsWith("org.") ? command.startsWith(tool) : command.contains(tool)) return true;
    }
    return command.equals(GRADLE_PROBE);
  }

  private static void note(String reason) {
    note("ran unrecorded", reason);
  }

  /** {@code oopredict record} collects these in a file, and shows them at the end. */
  static void note(String failure, String reason) {
    String notes = System.getenv("OOPREDICT_NOTES");
    if (notes != null) {
      try (OutputStream out = new FileOutputStream(notes, true)) {
        String line = System.getProperty("java.home") + " " + failure + ": " + reason + "\n";
        out.write(line.getBytes(StandardCharsets.UTF_8));
        return;
      } catch (IOException unwritable) {
        // Standard error will do.
      }
    }
    System.err.println("oopredict: not recording: " + reason);
  }
}
