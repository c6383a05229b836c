package oopredict.recorder.objects;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import oopredict.recorder.model.Handles;
import oopredict.recorder.output.HiddenThreads;
import oopredict.recorder.output.WindowFile;

/**
 * Decides when accesses are logged. No one knows when a run will end, so it takes windows at growing intervals, and
 * each replaces the one before. A window is saved with a dump of the heap as it is at its end.
 */
public final class Windows {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long MILLIS = 1_000_000;
  private static final long POLL = 2 * MILLIS;
  /** Between two windows the program runs for this part of its time so far, */
  private static final int PARTS_OF_RUN = 3;
  /** but once saving has taken this long in all, for up to this many times as long as the last took to save. */
  private static final long CHEAP = 5_000 * MILLIS;

  private static final int TIMES_SAVING = 4;
  /** How much slower a program is taken to be while it is logged. */
  private static final int SLOWDOWN = 5;
  /** The thread that fills a window waits for the dump, so that its objects are still in use. It may hold any lock. */
  private static final long LONGEST_WAIT = 500 * MILLIS;
  /** The array takes at most this part of the free heap. */
  private static final int PARTS_OF_ROOM = 4;

  private static final int FEWEST_ACCESSES = 1_000;
  /** If a collection leaves the heap this full, the window ends and lets go of its objects. */
  private static final double CROWDED = 0.75;

  private final HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
  private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
  private final Thread watcher = HiddenThreads.create(this::watch, "oopredict objects");
  private final String prefix;
  private final int wanted;
  private final boolean hasFrom;
  private final Consumer<String> onFailure;
  private final long words;

  private SoftReference<Object[]> objects = new SoftReference<>(null);
  private int capacity;
  private int opened;
  private int saved;
  private int savedAccesses;
  private long collectionsBefore;
  private boolean ended;
  /** From when it is opened until it is saved. */
  private volatile Log log;

  private Windows(Path folder, int wanted, boolean hasFrom, Consumer<String> onFailure) {
    // Containers that share the folder may have the same process ids.
    prefix = folder.resolve(ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime())).toString();
    this.wanted = wanted;
    this.hasFrom = hasFrom;
    this.onFailure = onFailure;
    capacity = lengthOf(hasFrom ? 1 : 2);
    words = UNSAFE.allocateMemory((long) Log.ACCESS_BYTES * capacity);
  }

  /** The first window opens at {@link ObjectProbes#from}. */
  public static void start(Path folder, int accesses, boolean hasFrom, Consumer<String> onFailure) {
    Windows windows = new Windows(folder, accesses, hasFrom, onFailure);
    windows.makeRoom();
    windows.warmUp();
    windows.watcher.setDaemon(true);
    windows.watcher.start();
    Runtime.getRuntime().addShutdownHook(HiddenThreads.create(windows::saveLast, "oopredict objects"));
    ObjectProbes.onFrom = windows::openFirst;
  }

  /** Loads the probes' classes, which a probe inside a class loader could not. */
  private void warmUp() {
    ThreadState.logging(-1).enter(Site.add(Site.Kind.CALL, "", "", 0));
    ObjectProbes.access(null, 0);
    Handles.offsetIn(this);
    collections();
  }

  /** A later window starts with half as many accesses again, which only fill the caches of a replay. */
  private int lengthOf(int window) {
    return window == 1 ? wanted : wanted + wanted / 2;
  }

  private long collections() {
    long count = 0;
    for (GarbageCollectorMXBean collector : collectors) count += collector.getCollectionCount();
    return count;
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private Object[] makeRoom() {
    Object[] array = objects.get();
    if (array != null) return array;
    long room = (Runtime.getRuntime().maxMemory() - usedBytes()) / PARTS_OF_ROOM;
    capacity = (int) Math.min(capacity, Math.max(FEWEST_ACCESSES, room / UNSAFE.arrayIndexScale(Object[].class)));
    array = new Object[capacity];
    objects = new SoftReference<>(array);
    return array;
  }

  private void openFirst() {
    ObjectProbes.mute();
    try {
      synchronized (this) {
        if (opened == 0) open();
      }
    } catch (OutOfMemoryError full) {
      // The next call tries again.
    } finally {
      ObjectProbes.unmute();
    }
  }

  private synchronized void open() {
    if (ended) return;
    makeRoom();
    Callers.forgetAll();
    for (Site site : Site.all()) if (site != null) site.count = 0;
    collectionsBefore = collections();
    ObjectProbes.onFrom = null;
    opened++;
    Log.open = log = new Log(opened, Math.min(capacity, lengthOf(opened)), objects, words, this::awaitDump);
    UNSAFE.unpark(watcher);
  }

  private void awaitDump() {
    Log full = log;
    UNSAFE.unpark(watcher);
    // Sleeping would use up the thread's interrupt or its permit to run.
    for (long start = System.nanoTime(); log == full && full != null && System.nanoTime() - start < LONGEST_WAIT; ) {
      Thread.onSpinWait();
    }
  }

  /** Some programs interrupt every thread that they find. */
  private static void pause(long nanos) {
    Thread.interrupted();
    UNSAFE.park(false, nanos);
  }

  private void watch() {
    ObjectProbes.mute();
    while (log == null) pause(0);
    long ran = 0;
    long spent = 0;
    while (true) {
      try {
        long start = System.nanoTime();
        while (Log.open != null && !isCrowded()) pause(POLL);
        long end = System.nanoTime();
        if (!save(false) || (hasFrom && saved > 0)) return;
        long saving = System.nanoTime() - end;
        spent += saving;
        ran += (end - start) / SLOWDOWN;
        ran += rest(Math.max(ran / PARTS_OF_RUN, spent > CHEAP ? Math.min(ran, TIMES_SAVING * saving) : 0));
        open();
      } catch (OutOfMemoryError full) {
        pause(LONGEST_WAIT);
      }
    }
  }

  private boolean isCrowded() {
    return collections() > collectionsBefore && usedBytes() > CROWDED * Runtime.getRuntime().maxMemory();
  }

  /**
   * A collection during a window finds young objects through the log, and may lay them out in the order of their use.
   * So in a program that has collections, a window starts just after one. Returns how long it has waited.
   */
  private long rest(long nanos) {
    long start = System.nanoTime();
    long before = collections();
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) pause(left);
    long after = collections();
    while (after > before && collections() == after && System.nanoTime() - start < nanos + nanos / 2) pause(POLL);
    return System.nanoTime() - start;
  }

  private void saveLast() {
    ObjectProbes.mute();
    try {
      save(true);
    } catch (OutOfMemoryError full) {
      // The earlier window stays.
    }
  }

  /** Returns whether to go on. */
  private synchronized boolean save(boolean isExit) {
    Log closing = ended ? null : log;
    ended |= isExit;
    if (closing == null) return !ended;
    int count = closing.close();
    Object[] targets = closing.objects.get();
    try {
      if (targets == null) capacity = Math.max(Math.min(capacity, FEWEST_ACCESSES), count / 2);
      else if (isWorthSaving(count, isExit)) write(closing, targets, count, isExit && count < closing.limit);
    } catch (IOException | RuntimeException problem) {
      ended = true;
      onFailure.accept(String.valueOf(problem.getMessage()));
    } finally {
      log = null;
      Log.dumped = null;
      if (targets != null) Arrays.fill(targets, null);
    }
    return !ended;
  }

  /** At the exit a program's data is dead, and its last accesses only tidy up. Still, they beat those of its start. */
  private boolean isWorthSaving(int count, boolean isExit) {
    return count > 0 && (saved == 0 || (count >= savedAccesses / 4 && (!isExit || saved == 1)));
  }

  private void write(Log closing, Object[] targets, int count, boolean endsRun) throws IOException {
    WindowFile file = new WindowFile();
    file.isLate = closing.window > 1;
    file.endsRun = endsRun;
    file.isShrunk = !endsRun && count < lengthOf(closing.window);
    file.collections = collections() - collectionsBefore;
    closing.fillGaps(targets, count);
    Log.dumped = targets;
    Path dump = fileOf(closing.window, ".hprof");
    try {
      jvm.dumpHeap(dump.toString(), false);
      log = null;
      file.write(fileOf(closing.window, ".window"), closing, count);
    } catch (IOException unwritable) {
      Files.deleteIfExists(dump);
      throw unwritable;
    }
    Files.deleteIfExists(fileOf(saved, ".window"));
    Files.deleteIfExists(fileOf(saved, ".hprof"));
    saved = closing.window;
    savedAccesses = count;
  }

  private Path fileOf(int window, String ending) {
    return Path.of(prefix + "." + window + ending);
  }
}
