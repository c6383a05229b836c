package oopredict.recorder;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oopredict.recorder.instrument.Transformer;
import oopredict.recorder.model.Sharing;
import oopredict.recorder.output.Snapshots;
import oopredict.recorder.runtime.WarmUp;

/** The entry point of {@code -javaagent}. Whatever goes wrong here, the program still runs. */
public final class Agent {
  private static final List<String> INTERNAL_PACKAGES = List.of("jdk.internal.misc", "jdk.internal.access");
  private static final List<String> BUILD_TOOLS =
      List.of(
          "org.codehaus.plexus.classworlds.launcher.Launcher",
          "org.apache.maven.wrapper.MavenWrapperMain",
          "org.gradle.launcher.",
          "org.gradle.wrapper.",
          "gradle-wrapper.jar",
          "gradle-gradle-cli-main-",
          "org.jetbrains.kotlin.daemon.");

  private static boolean started;

  private Agent() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    // A fork may inherit the agent twice: from its parent's options and from the environment.
    if (started) return;
    started = true;
    try {
      start(Options.parse(arguments), instrumentation);
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError problem) {
      System.err.println("oopredict: not recording: " + problem.getMessage());
    }
  }

  private static void start(Options options, Instrumentation instrumentation) throws IOException {
    if (Agent.class.getClassLoader() != null) {
      throw new IllegalStateException("the agent's file must be named oopredict-recorder.jar");
    }
    if (options.packages.isEmpty() && isBuildTool()) return;
    exportInternals(instrumentation);
    Sharing.watched = options.watchesThreads;
    WarmUp.run();
    Snapshots.start(options.output, options.snapshotMillis);
    instrumentation.addTransformer(new Transformer(options.packages));
  }

  private static boolean isBuildTool() {
    String command = System.getProperty("sun.java.command", "");
    for (String tool : BUILD_TOOLS) {
      if (tool.startsWith("org.") ? command.startsWith(tool) : command.contains(tool)) return true;
    }
    return false;
  }

  /** To the boot class path only: the program sees no more of the JDK than it did. */
  private static void exportInternals(Instrumentation instrumentation) {
    Module base = Object.class.getModule();
    for (String name : INTERNAL_PACKAGES) {
      if (!base.getPackages().contains(name)) continue;
      Map<String, Set<Module>> exports = Map.of(name, Set.of(Agent.class.getModule()));
      instrumentation.redefineModule(base, Set.of(), exports, Map.of(), Set.of(), Map.of());
    }
  }
}
