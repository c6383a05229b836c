import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import javax.management.ObjectName;

/** Each case is built alone, and the JVM counts its bytes. One whose name ends in After is another, changed by hand. */
public class Waste {
  interface Case { long use(int i); }

  static final int N = 20_000;

  static class Lazy implements Case {
    private final Map<String, String> extras = new HashMap<>();
    public long use(int i) { if (i % 50 == 0) extras.put("a", "b"); return extras.size(); }
  }
  static class NoSlots implements Case {
    private int[] marks = new int[0];
    public long use(int i) { if (i % 50 == 0) marks = Arrays.copyOf(marks, 1); return marks.length; }
  }
  static class Spare implements Case {
    private final List<String> names = new ArrayList<>();
    public long use(int i) { for (int k = 0; k <= i % 2; k++) names.add("a"); return names.size(); }
  }
  static class SmallTable implements Case {
    private final Set<String> tags = new LinkedHashSet<>();
    public long use(int i) { tags.add("x"); tags.add("y"); return tags.iterator().next().hashCode(); }
  }
  static class Nodes implements Case {
    private final List<String> stops = new LinkedList<>();
    public long use(int i) { for (int k = 0; k < 3 + i % 3; k++) stops.add("a"); long n = 0; for (String s : stops) n += s.length(); return n; }
  }
  static class Queued implements Case {
    private final LinkedList<String> jobs = new LinkedList<>();
    public long use(int i) { for (int k = 0; k < 7; k++) jobs.addLast("job"); return jobs.poll().length(); }
  }
  static class Counter implements Case {
    private final AtomicLong hits = new AtomicLong();
    public long use(int i) { hits.set(i); hits.incrementAndGet(); return hits.getAndAdd(2) + hits.get(); }
  }
  static class Box implements Case {
    private Long total = 1000L;
    public long use(int i) { total += i; return total; }
  }
  class Inner implements Case {
    int value;
    public long use(int i) { return value = i; }
  }

  static class Optional implements Case {
    Integer limit;
    public long use(int i) { if (i % 10 > 0) limit = 1000 + i; return limit == null ? 0 : limit; }
  }
  static class OptionalAfter implements Case {
    int limit; boolean hasLimit;
    public long use(int i) { if (i % 10 > 0) { limit = 1000 + i; hasLimit = true; } return limit; }
  }
  static class Pairs implements Case {
    private final Map<String, String> labels = new TreeMap<>();
    public long use(int i) { labels.put("a", "b"); labels.put("c", "d"); return labels.size(); }
  }
  static class PairsAfter implements Case {
    private Object[] labels;
    public long use(int i) { labels = new Object[] {"a", "b", "c", "d"}; return 2; }
  }
  static class Nulls implements Case {
    private final Object[] children = new Object[12];
    public long use(int i) { if (i % 20 == 0) children[1] = "a"; return i % 20; }
  }
  static class NullsAfter implements Case {
    private Object[] children;
    public long use(int i) { if (i % 20 == 0) (children = new Object[12])[1] = "a"; return i % 20; }
  }
  static class Rare implements Case {
    int id; String a, b, c, d, e, f, g, h;
    public long use(int i) { if (i % 40 == 0) a = "x"; if (i % 40 == 1) b = "y"; return id = i; }
  }
  static class RareAfter implements Case {
    static class Part { String a, b, c, d, e, f, g, h; }
    int id; Part part;
    public long use(int i) { if (i % 40 == 0) (part = new Part()).a = "x"; if (i % 40 == 1) (part = new Part()).b = "y"; return id = i; }
  }
  static class Ids implements Case {
    private final Map<Long, Integer> counts = new HashMap<>();
    public long use(int i) { for (int k = 0; k < 5_000; k++) counts.put(1000L + k, 1000 + k); return counts.size(); }
  }
  static class IdsAfter implements Case {
    private final long[] keys = new long[8192]; private final int[] values = new int[8192]; private int size;
    public long use(int i) { for (int k = 0; k < 5_000; k++) { keys[k] = 1000L + k; values[k] = 1000 + k; size++; } return size; }
  }
  static class Postings implements Case {
    private final Map<String, List<Integer>> lists = new HashMap<>();
    public long use(int i) { for (int k = 0; k < 10_000; k++) lists.computeIfAbsent(k % 2 == 0 ? "a" : "b", w -> new ArrayList<>()).add(1000 + k); return 0; }
  }
  static class PostingsAfter implements Case {
    static class Ints {
      int[] items = new int[10]; int size;
      void add(int item) { if (size == items.length) items = Arrays.copyOf(items, size + size / 2); items[size++] = item; }
    }
    private final Map<String, Ints> lists = new HashMap<>();
    public long use(int i) { for (int k = 0; k < 10_000; k++) lists.computeIfAbsent(k % 2 == 0 ? "a" : "b", w -> new Ints()).add(1000 + k); return 0; }
  }
  static final class Point { int x, y; Point(int x, int y) { this.x = x; this.y = y; } }
  static class Points implements Case {
    private final Point[] points = new Point[10_000];
    public long use(int i) { for (int k = 0; k < points.length; k++) points[k] = new Point(k, i); long n = 0; for (Point p : points) n += p.x + p.y; return n; }
  }
  static class PointsAfter implements Case {
    private final int[] xs = new int[10_000], ys = new int[10_000];
    public long use(int i) { long n = 0; for (int k = 0; k < xs.length; k++) n += (xs[k] = k) + (ys[k] = i); return n; }
  }

  static class Edges implements Case {
    private final Map<String, Both> byName = new TreeMap<>();
    public long use(int i) { for (int k = 0; k < 1_500; k++) byName.put("v" + k, new Both(new HashSet<>(Set.of("in")), new HashSet<>(Set.of("out")))); return 0; }
  }
  static class EdgesAfter implements Case {
    private final Map<String, Both> byName = new TreeMap<>();
    public long use(int i) { for (int k = 0; k < 1_500; k++) byName.put("v" + k, new Both(new Object[] {"in"}, new Object[] {"out"})); return 0; }
  }

  // Innocent twins.
  static class Few implements Case {
    private final List<String> hooks = new ArrayList<>();
    private final Map<String, String> labels = new HashMap<>();
    private final List<String> stops = new LinkedList<>();
    private final Set<Long> ids = new HashSet<>();
    private final AtomicLong hits = new AtomicLong();
    private final Point[] corners = {new Point(0, 0), new Point(1, 1)};
    String a, b, c, d;
    public long use(int i) { labels.put("a", "b"); stops.add("a"); ids.add(1000L + i); long n = hooks.size(); for (Point p : corners) n += p.x; return n + hits.incrementAndGet(); }
  }
  static class Full implements Case {
    private final List<String> names = new ArrayList<>();
    private final Set<String> words = new HashSet<>();
    public long use(int i) { for (Thread.State each : Thread.State.values()) words.add(each.name()); for (String each : List.of("a", "b", "c", "d", "e")) { words.add(each); names.add(each); names.add(each); } return words.size(); }
  }
  static class Edited implements Case {
    private final List<String> byIndex = new LinkedList<>(), byIterator = new LinkedList<>();
    public long use(int i) {
      for (int k = 0; k < 8; k++) { byIndex.add(k / 2, "a"); byIterator.add("b"); }
      Iterator<String> each = byIterator.iterator(); each.next(); each.next(); each.remove();
      return byIndex.size();
    }
  }
  static class Shared implements Case {
    private final Point[] points = new Point[10_000];
    private final Object[] sorted = new Object[10_000];
    public long use(int i) { for (int k = 0; k < points.length; k++) sorted[k] = points[k] = new Point(k, i); long n = 0; for (Point p : points) n += p.x; return n; }
  }
  class Attached implements Case {
    int value;
    public long use(int i) { return value = i + offset; }
  }

  int offset;
  static final Map<String, Case[]> ALL = new LinkedHashMap<>();

  static long liveBytes() throws Exception {
    String histogram = (String) ManagementFactory.getPlatformMBeanServer().invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"),
        "gcClassHistogram", new Object[] {new String[0]}, new String[] {String[].class.getName()});
    return Long.parseLong(histogram.substring(histogram.trim().lastIndexOf(' ')).trim());
  }

  static void build(int count, Supplier<Case> maker) throws Exception {
    long before = liveBytes(), result = 0;
    Case[] objects = new Case[count];
    for (int i = 0; i < count; i++) result = 31 * result + (objects[i] = maker.get()).use(i);
    String name = objects[0].getClass().getSimpleName();
    ALL.put(name, objects);
    System.out.println(name + " " + (liveBytes() - before) + " " + result);
  }

  void run() throws Exception {
    build(20, Few::new); build(N, Lazy::new); build(2 * N, NoSlots::new); build(N, Spare::new); build(N / 2, SmallTable::new);
    build(N / 2, Nodes::new); build(N / 4, Queued::new); build(2 * N, Counter::new); build(2 * N, Box::new); build(4 * N, () -> new Inner());
    build(3 * N, Optional::new); build(3 * N, OptionalAfter::new); build(N / 4, Pairs::new); build(N / 4, PairsAfter::new);
    build(N / 2, Nulls::new); build(N / 2, NullsAfter::new); build(2 * N, Rare::new); build(2 * N, RareAfter::new);
    build(3, Ids::new); build(3, IdsAfter::new); build(4, Postings::new); build(4, PostingsAfter::new); build(4, Points::new); build(4, PointsAfter::new);
    build(1, Edges::new); build(1, EdgesAfter::new);
    build(2_000, Full::new); build(3_000, Edited::new); build(4, Shared::new); build(4 * N, () -> new Attached());
  }

  public static void main(String[] args) throws Exception {
    new Waste().run();
    if (args.length > 0) ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], true);
  }
}
