package oopredict.recorder.model;

/** With {@code threads=all}: a weak table, by identity, of the objects whose fields have been used. */
public final class Sharing {
  private static final int STRIPE_BITS = 6;
  private static final int FIRST_CAPACITY = 256;
  private static final Sharing[] STRIPES = new Sharing[1 << STRIPE_BITS];

  /** Set before the first class is instrumented. */
  public static boolean watched;

  static {
    for (int index = 0; index < STRIPES.length; index++) STRIPES[index] = new Sharing();
  }

  private ObjectUse[] buckets = new ObjectUse[FIRST_CAPACITY];
  private int size;

  private Sharing() {}

  public static void add(Object target, Field field, boolean put, long thread) {
    if (!field.used) field.used = true;
    int hash = System.identityHashCode(target);
    STRIPES[hash & (STRIPES.length - 1)].add(target, hash >>> STRIPE_BITS, field, put, thread);
  }

  private synchronized void add(Object target, int hash, Field field, boolean put, long thread) {
    ObjectUse use = buckets[hash % buckets.length];
    while (use != null && (use.hash != hash || use.get() != target)) use = use.next;
    if (use == null) {
      // Most objects are only read once they are made, and would fill the table for nothing.
      if (!put && !field.written) return;
      if (size++ == buckets.length) sweep();
      int index = hash % buckets.length;
      use = buckets[index] = new ObjectUse(target, hash, thread, buckets[index]);
    }
    if (put && !field.written) field.written = true;
    use.add(field, put, thread);
  }

  /** Drops the objects that are gone, and leaves room for as many again as remain. */
  private void sweep() {
    ObjectUse alive = null;
    size = 1;
    for (ObjectUse first : buckets) {
      for (ObjectUse use = first, next; use != null; use = next) {
        next = use.next;
        if (use.get() == null) continue;
        use.next = alive;
        alive = use;
        size++;
      }
    }
    buckets = new ObjectUse[Math.max(FIRST_CAPACITY, 2 * size)];
    for (ObjectUse use = alive, next; use != null; use = next) {
      next = use.next;
      use.next = buckets[use.hash % buckets.length];
      buckets[use.hash % buckets.length] = use;
    }
  }
}
