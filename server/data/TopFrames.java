import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/**
 * Counts the samples of a flight recording by their top Java frame. It is run from source, and prints a line for each
 * method: "samples", the count, the class, the name and the descriptor, with tabs between them.
 */
class TopFrames {
  /** Best first. Two samplers see the same time twice, and at different rates, so only one counts. */
  static final List<String> EVENTS = List.of("jdk.CPUTimeSample", "jdk.ExecutionSample", "profiler.WallClockSample");
  /** What async-profiler gives a frame of the kernel, the JVM, a stub or a native library. */
  static final String NO_DESCRIPTOR = "()L;";

  static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  public static void main(String[] args) {
    Map<String, Map<String, Long>> counts = new HashMap<>();
    try (RecordingFile file = new RecordingFile(Path.of(args[0]))) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        String type = event.getEventType().getName();
        String method = EVENTS.contains(type) && !isWaiting(event) ? topMethod(event) : null;
        if (method == null) continue;
        long samples = event.hasField("samples") ? event.getLong("samples") : 1;
        counts.computeIfAbsent(type, unused -> new HashMap<>()).merge(method, samples, Long::sum);
      }
    } catch (IOException | RuntimeException | InternalError damaged) {
      OUT.println("damaged\t" + damaged.getMessage());
      return;
    }
    Map<String, Long> best = EVENTS.stream().filter(counts::containsKey).findFirst().map(counts::get).orElse(Map.of());
    best.forEach((method, count) -> OUT.println("samples\t" + count + "\t" + method));
  }

  /** A wall clock also samples threads that wait, and those access no fields. */
  static boolean isWaiting(RecordedEvent event) {
    return event.hasField("state") && "STATE_SLEEPING".equals(event.getString("state"));
  }

  static String topMethod(RecordedEvent event) {
    if (event.getStackTrace() == null) return null;
    for (RecordedFrame frame : event.getStackTrace().getFrames()) {
      RecordedMethod method = frame.getMethod();
      if (method == null || method.getType() == null || NO_DESCRIPTOR.equals(method.getDescriptor())) continue;
      return method.getType().getName() + "\t" + method.getName() + "\t" + method.getDescriptor();
    }
    return null;
  }
}
