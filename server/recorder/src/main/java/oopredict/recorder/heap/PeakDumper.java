package oopredict.recorder.heap;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import oopredict.recorder.instrument.Transformer;
import oopredict.recorder.model.Method;
import oopredict.recorder.model.Program;
import oopredict.recorder.model.TraceBudget;
import oopredict.recorder.output.HiddenThreads;

/**
 * Keeps a dump of the heap from near its peak of live data. A short run may see no collection, and at its exit the data
 * is mostly gone, so this collects by itself now and then, and dumps whenever much more has survived than before.
 */
public final class PeakDumper {
  private static final String NAME = "oopredict heap";
  /** The program's data grows by this part between dumps, so all of them take about ten times as long as the last. */
  private static final int PARTS_OF_DATA = 10;
  /** Two runs are compared by their heaps, so data that settles between two such steps gets one more dump. */
  private static final int PARTS_OF_SETTLED_DATA = 100;
  private static final long MIN_GROWTH_BYTES = 256 << 10;
  /**
   * A smaller peak is lost in the error of {@link #recorderBytes}. So until there is more, it also keeps dumps at
   * doubling times and at the exit, among which {@code oopredict record} chooses.
   */
  private static final long LITTLE_DATA_BYTES = 4 << 20;
  private static final long FIRST_SAMPLE_MILLIS = 100;
  private static final int MAX_SAMPLES = 8;
  private static final String WHOLE = ".whole";
  /** What the recorder keeps for each access, call and branch, as measured on six libraries. */
  private static final int BYTES_PER_EVENT = 190;
  private static final long POLL_MILLIS = 5;
  private static final int MAX_TRIES = 10;
  private static final long RETRY_NANOS = 1_000_000;
  /** Between two collections the program runs for this part of its time so far, */
  private static final int PARTS_OF_RUN = 20;
  /** but for no more than this many times as long as a collection takes. */
  private static final int TIMES_COLLECTION = 10;

  private final HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
  private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
  private final String prefix;
  private final File unfinished;
  private final File peak;
  private final Consumer<String> onFailure;
  /** What is live before the program starts. */
  private final long baseBytes;
  private long dumpedBytes;
  private long lastLiveBytes;
  private boolean maySettle;
  private long collectionMillis;
  private int samples;
  private boolean closed;

  private PeakDumper(Path folder, Consumer<String> onFailure) {
    // Containers that share the folder may have the same process ids.
    prefix = folder.resolve(ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime())).toString();
    unfinished = new File(prefix + ".hprof");
    peak = new File(prefix + WHOLE);
    this.onFailure = onFailure;
    baseBytes = collect() ? survivingBytes() : 0;
  }

  /** Whatever goes wrong, the rest of the recording goes on. */
  public static void start(Path folder, Consumer<String> onFailure) {
    try {
      PeakDumper dumper = new PeakDumper(folder, onFailure);
      Thread watcher = HiddenThreads.create(dumper::watch, NAME);
      watcher.setDaemon(true);
      watcher.start();
      Runtime.getRuntime().addShutdownHook(HiddenThreads.create(dumper::checkLast, NAME));
    } catch (RuntimeException | LinkageError unavailable) {
      onFailure.accept("it is not HotSpot, or lacks the module jdk.management");
    }
  }

  /** They grow all through a run, and would make its end look like its peak. */
  private static long recorderBytes() {
    long events = 0;
    for (Method method : Program.methods()) events += method.events.size();
    return TraceBudget.used() + BYTES_PER_EVENT * events;
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() - recorderBytes();
  }

  /** Unlike {@link #usedBytes}, it leaves out what threads have taken since, which may be megabytes. */
  private long survivingBytes() {
    long bytes = 0;
    for (MemoryPoolMXBean pool : pools) {
      MemoryUsage usage = pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage() : null;
      if (usage != null) bytes += usage.getUsed();
    }
    return bytes > 0 ? bytes - recorderBytes() : usedBytes();
  }

  private void watch() {
    long wait = POLL_MILLIS;
    for (long ran = 0; ; ran += wait) {
      try {
        wait = Math.max(POLL_MILLIS, Math.min(ran / PARTS_OF_RUN, TIMES_COLLECTION * collectionMillis));
        Thread.sleep(wait);
        if (!check(ran, false)) return;
      } catch (Throwable passing) {
        // Some programs interrupt every thread that they find, and some recover from a full heap.
      }
    }
  }

  private void checkLast() {
    try {
      check(0, true);
    } catch (OutOfMemoryError full) {
      // The earlier dumps stay.
    }
  }

  /** Returns whether to go on. */
  private synchronized boolean check(long ranMillis, boolean isLast) {
    if (closed) return false;
    closed = isLast;
    try {
      if (!peak.exists()) dumpIfReached(Long.MIN_VALUE, Long.MIN_VALUE);
      else if (isLast) dumpIfReached(dumpedBytes, dumpedBytes);
      else dumpIfReached(grownBy(PARTS_OF_DATA), grownBy(maySettle ? PARTS_OF_SETTLED_DATA : PARTS_OF_DATA));
      boolean isDue = isLast || (samples < MAX_SAMPLES && ranMillis >= FIRST_SAMPLE_MILLIS << samples);
      if (isDue && dumpedBytes - baseBytes < LITTLE_DATA_BYTES) {
        dump();
        keepAs(new File(prefix + "." + samples++ + WHOLE));
      }
    } catch (IOException | RuntimeException problem) {
      closed = true;
      onFailure.accept(String.valueOf(problem.getMessage()));
    } finally {
      unfinished.delete();
    }
    return !closed;
  }

  private long grownBy(int parts) {
    return dumpedBytes + Math.max(MIN_GROWTH_BYTES, (dumpedBytes - baseBytes) / parts);
  }

  /** Data that has stopped growing needs only {@code settledBytes}. */
  private void dumpIfReached(long enoughBytes, long settledBytes) throws IOException {
    if (usedBytes() < settledBytes) return;
    int instrumented = Transformer.finished();
    long start = System.nanoTime();
    boolean collected = collect();
    long live = collected ? survivingBytes() : usedBytes();
    collectionMillis = millisSince(start);
    // What the instrumenter holds would pass for a peak. The next check comes soon.
    if (!closed && Transformer.hasWorkedSince(instrumented)) return;
    boolean hasSettled = Math.abs(live - lastLiveBytes) < MIN_GROWTH_BYTES / 4;
    lastLiveBytes = live;
    if (live < (hasSettled ? settledBytes : enoughBytes)) return;
    maySettle = live >= enoughBytes;
    dump();
    if (!collected) {
      // Under -XX:+DisableExplicitGC only a dump collects.
      live = survivingBytes();
      collectionMillis = millisSince(start);
    }
    if (live < dumpedBytes && peak.exists()) return;
    keepAs(peak);
    dumpedBytes = live;
  }

  private void dump() throws IOException {
    Files.deleteIfExists(unfinished.toPath());
    jvm.dumpHeap(unfinished.getPath(), true);
  }

  private void keepAs(File whole) throws IOException {
    Files.move(unfinished.toPath(), whole.toPath(), StandardCopyOption.ATOMIC_MOVE);
  }

  private static long millisSince(long nanos) {
    return 1 + (System.nanoTime() - nanos) / 1_000_000;
  }

  /** Up to JDK 21, the JVM skips a collection while native code, such as zlib, holds an array. */
  private static boolean collect() {
    WeakReference<Object> garbage = new WeakReference<>(new Object());
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      System.gc();
      if (garbage.get() == null) return true;
      LockSupport.parkNanos(RETRY_NANOS);
    }
    return false;
  }
}
