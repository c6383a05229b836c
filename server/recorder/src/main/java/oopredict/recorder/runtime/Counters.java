package oopredict.recorder.runtime;

import java.math.BigInteger;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import oopredict.recorder.model.Count;
import oopredict.recorder.model.Reservoir;

/**
 * The counters, and what each belongs to. They lie outside the heap, where they need no bounds check, and in several
 * stripes, so that threads seldom share one.
 *
 * <p>A counter starts at an arbitrary value and grows by {@link #STRIDE}. Its low word then visits all values evenly,
 * with no period that a loop could fall in with, so it also serves as the random number that starts a burst.
 */
public final class Counters {
  /** 2^32 divided by the golden ratio squared. It is odd, so it can be divided out again. */
  static final long STRIDE = 0x61C88647L;

  static final int STRIPES = Reservoir.STREAMS;
  private static final long STRIDE_INVERSE =
      BigInteger.valueOf(STRIDE).modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
  private static final int PAGE = 512;
  /** What a counter belongs to takes about a quarter of this, so a program that generates classes keeps its heap. */
  private static final int HEAP_PER_COUNTER = 512;

  private static final int CAPACITY =
      (int) Math.min(Runtime.getRuntime().maxMemory() / HEAP_PER_COUNTER, 1 << 22) / PAGE * PAGE;
  private static final long STRIPE_BYTES = (long) CAPACITY * Long.BYTES;
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  /** Only the pages in use are ever touched. */
  private static final long MEMORY = UNSAFE.allocateMemory(STRIPES * STRIPE_BYTES);

  private static volatile Object[] sites = new Object[1 << 12];
  private static int allocated;

  private Counters() {}

  public static synchronized void requireRoom() {
    if (allocated == CAPACITY) throw new IllegalStateException("the recorder has used up its share of the heap");
  }

  /** A new counter, whose probe reports {@code site} when it is observed. */
  public static synchronized int allocate(Object site) {
    requireRoom();
    if (allocated % PAGE == 0) preparePage(allocated);
    Object[] grown = allocated < sites.length ? sites : Arrays.copyOf(sites, allocated * 2);
    grown[allocated] = site;
    sites = grown;
    return allocated++;
  }

  /** A new counter, followed by a mark: the value at which it is next sampled. */
  public static synchronized int allocateWithMark(Object site) {
    int counter = allocate(site);
    int mark = allocate(null);
    for (int stripe = 0; stripe < STRIPES; stripe++) set(stripeAddress(stripe), mark, start(counter));
    return counter;
  }

  private static void preparePage(int first) {
    for (int counter = first; counter < first + PAGE; counter++) set(MEMORY, counter, start(counter));
    long offset = (long) first * Long.BYTES;
    for (int stripe = 1; stripe < STRIPES; stripe++) {
      UNSAFE.copyMemory(MEMORY + offset, stripeAddress(stripe) + offset, PAGE * Long.BYTES);
    }
  }

  private static long start(int counter) {
    return scramble(counter + 1L) >>> Integer.SIZE;
  }

  static long scramble(long value) {
    long mixed = value * 0x9E3779B97F4A7C15L;
    return (mixed ^ (mixed >>> Integer.SIZE)) * 0xBF58476D1CE4E5B9L;
  }

  public static long total(int counter) {
    long sum = 0;
    for (int stripe = 0; stripe < STRIPES; stripe++) sum += runs(counter, get(stripeAddress(stripe), counter));
    return sum;
  }

  /** Never negative, though running threads can make a difference look so. */
  public static long total(Count count) {
    return Math.max(0, total(count.counter) - (count.less == Count.NONE ? 0 : total(count.less)));
  }

  /** How many runs bring the counter to this value. */
  static long runs(int counter, long value) {
    return (value - start(counter)) * STRIDE_INVERSE;
  }

  static Object site(int counter) {
    return sites[counter];
  }

  static long stripeAddress(int stripe) {
    return MEMORY + stripe * STRIPE_BYTES;
  }

  static long get(long stripeAddress, int counter) {
    return UNSAFE.getLong(null, stripeAddress + (long) counter * Long.BYTES);
  }

  static void set(long stripeAddress, int counter, long value) {
    UNSAFE.putLong(null, stripeAddress + (long) counter * Long.BYTES, value);
  }
}
