package oopredict.recorder;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import oopredict.recorder.heap.PeakDumper;
import oopredict.recorder.instrument.ObjectTransformer;
import oopredict.recorder.instrument.Transformer;
import oopredict.recorder.model.Sharing;
import oopredict.recorder.objects.Windows;
import oopredict.recorder.output.Snapshots;
import oopredict.recorder.runtime.WarmUp;

/** Starts the recording, in a JVM that can run it. */
final class Recorder {
  private static final List<String> INTERNAL_PACKAGES = List.of("jdk.internal.misc", "jdk.internal.access");

  private Recorder() {}

  static void start(String arguments, Instrumentation instrumentation, boolean isBuildTool) throws IOException {
    Options options = Options.parse(arguments);
    if (Recorder.class.getClassLoader() != null) {
      throw new IllegalStateException("the agent's file must be named oopredict-recorder.jar");
    }
    if (options.packages.isEmpty() && isBuildTool) return;
    exportInternals(instrumentation);
    Sharing.watched = options.watchesThreads;
    WarmUp.run();
    Snapshots.start(options.output, options.snapshotMillis);
    if (options.dumpFolder != null) {
      PeakDumper.start(options.dumpFolder, reason -> Agent.note("could not dump its heap", reason));
    }
    Transformer counting = new Transformer(options.packages);
    if (options.windowFolder != null) recordObjects(options, counting, instrumentation);
    instrumentation.addTransformer(counting);
  }

  /** Whatever goes wrong, the rest of the recording goes on. */
  private static void recordObjects(Options options, Transformer counting, Instrumentation instrumentation) {
    Consumer<String> onFailure = reason -> Agent.note("could not record its objects", reason);
    try {
      Windows.start(options.windowFolder, options.windowAccesses, options.from != null, onFailure);
    } catch (RuntimeException | LinkageError unavailable) {
      onFailure.accept("it is not HotSpot, or lacks the module jdk.management");
      return;
    }
    ObjectTransformer.install(instrumentation, counting, options.from);
  }

  /** To the boot class path only: the program sees no more of the JDK than it did. */
  private static void exportInternals(Instrumentation instrumentation) {
    Module base = Object.class.getModule();
    for (String name : INTERNAL_PACKAGES) {
      if (!base.getPackages().contains(name)) continue;
      Map<String, Set<Module>> exports = Map.of(name, Set.of(Recorder.class.getModule()));
      instrumentation.redefineModule(base, Set.of(), exports, Map.of(), Set.of(), Map.of());
    }
  }
}
