package oopredict.recorder.output;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Writes the recording now and then, and a last time when the JVM exits. */
public final class Snapshots {
  private static final String NAME = "oopredict recorder";
  private static final long FIRST_MILLIS = 2_000;
  private static final int LAST_SHUTDOWN_SLOT = 9;
  private static final byte[] HEAP_FULL =
      "oopredict: could not write the recording: the heap is full\n".getBytes(StandardCharsets.US_ASCII);

  private final RecordingFile file;
  private boolean closed;
  private boolean complained;

  private Snapshots(RecordingFile file) {
    this.file = file;
  }

  public static void start(Path output, long longestWait) throws IOException {
    Snapshots snapshots = new Snapshots(new RecordingFile(output));
    warmUp();
    Thread timer = HiddenThreads.create(() -> snapshots.writePeriodically(longestWait), NAME);
    timer.setDaemon(true);
    timer.start();
    afterShutdownHooks(snapshots::writeLast);
  }

  /** A class that is first needed while the heap is full fails to initialise, for good. */
  private static void warmUp() {
    PartWriter part = new PartWriter();
    part.write();
    part.counts.finish();
    part.traces.finish();
  }

  /** The program's own hooks are then recorded too. */
  private static void afterShutdownHooks(Runnable task) {
    String internal = Runtime.version().feature() == 11 ? "jdk.internal.misc" : "jdk.internal.access";
    try {
      Object access = Class.forName(internal + ".SharedSecrets").getMethod("getJavaLangAccess").invoke(null);
      Class.forName(internal + ".JavaLangAccess")
          .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
          .invoke(access, LAST_SHUTDOWN_SLOT, false, task);
    } catch (ReflectiveOperationException unavailable) {
      Runtime.getRuntime().addShutdownHook(HiddenThreads.create(task, NAME));
    }
  }

  private void writePeriodically(long longestWait) {
    for (long wait = Math.min(FIRST_MILLIS, longestWait); ; wait = Math.min(wait * 3, longestWait)) {
      try {
        Thread.sleep(wait);
        write(true);
      } catch (Throwable passing) {
        // Some programs interrupt every thread that they find, and some recover from a full heap. While it is full,
        // a message would fail, and so might loading the class of a narrower catch.
      }
    }
  }

  private void writeLast() {
    try {
      write(false);
    } catch (OutOfMemoryError full) {
      System.err.write(HEAP_FULL, 0, HEAP_FULL.length);
      System.err.flush();
    }
  }

  private synchronized void write(boolean partial) {
    if (closed) return;
    closed = !partial;
    // An interrupted thread can't lock a file.
    Thread.interrupted();
    try {
      PartWriter part = new PartWriter();
      part.write();
      file.write(part.counts.finish(), part.traces.finish(), partial);
    } catch (IOException | RuntimeException | LinkageError problem) {
      if (!complained) System.err.println("oopredict: could not write the recording: " + problem);
      complained = true;
    }
  }
}
