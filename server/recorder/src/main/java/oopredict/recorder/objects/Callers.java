package oopredict.recorder.objects;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * The calls that a thread is in, innermost first, with only the innermost of each package. Which packages are the
 * user's own is not known until the sources are read, and the whole stack would rarely be the same twice.
 */
public final class Callers {
  /** An id shares a word with a thread's number. */
  static final int MAX_COUNT = 1 << 18;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int BUCKETS = 1 << 15;
  private static final long LOCK = UNSAFE.objectFieldOffset(Table.class, "lock");

  static final Callers NONE = new Callers(0, null, null, null);

  private static final class Table {
    final Callers[] buckets = new Callers[BUCKETS];
    int count;
    /** Not a monitor, on which a virtual thread would enter its scheduler, and so more probes. */
    volatile int lock;
  }

  private static volatile Table table = new Table();

  public final int id;
  public final Site site;
  public final Callers outer;
  private final Callers nextInBucket;

  private Callers(int id, Site site, Callers outer, Callers nextInBucket) {
    this.id = id;
    this.site = site;
    this.outer = outer;
    this.nextInBucket = nextInBucket;
  }

  Callers with(Site call) {
    return intern(call, without(call.packageId));
  }

  private Callers without(int packageId) {
    if (site == null) return this;
    if (site.packageId == packageId) return outer;
    Callers rest = outer.without(packageId);
    return rest == outer ? this : intern(site, rest);
  }

  private static Callers intern(Site site, Callers outer) {
    Table known = table;
    int bucket = (site.id + outer.id * 7919) & (BUCKETS - 1);
    for (Callers each = known.buckets[bucket]; each != null; each = each.nextInBucket) {
      if (each.site == site && each.outer == outer) return each;
    }
    if (known.count == MAX_COUNT - 1) return outer;
    while (!UNSAFE.compareAndSetInt(known, LOCK, 0, 1)) Thread.onSpinWait();
    try {
      if (known.count == MAX_COUNT - 1) return outer;
      return known.buckets[bucket] = new Callers(++known.count, site, outer, known.buckets[bucket]);
    } finally {
      known.lock = 0;
    }
  }

  static void forgetAll() {
    table = new Table();
  }

  public static List<Callers> all() {
    List<Callers> all = new ArrayList<>();
    for (Callers first : table.buckets) {
      for (Callers each = first; each != null; each = each.nextInBucket) all.add(each);
    }
    return all;
  }
}
