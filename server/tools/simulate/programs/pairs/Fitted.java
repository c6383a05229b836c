import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;

/** The pairs on which the model's constants are fixed. */
class Fitted {
  static final int MILLION = 1 << 20;

  static class Amount {
    long cents;
  }

  static class Wrapped implements Harness.Side {
    static class Order {
      Amount amount = new Amount();
    }

    final Order[] orders;

    Wrapped(int count, boolean isScattered) {
      orders = Harness.filled(new Order[count], at -> new Order());
      if (!isScattered) return;
      Amount[] amounts = Harness.scattered(Harness.filled(new Amount[count], at -> new Amount()));
      for (int at = 0; at < count; at++) orders[at].amount = amounts[at];
    }

    public long step(int key) {
      return orders[key & (orders.length - 1)].amount.cents;
    }
  }

  static class Inlined implements Harness.Side {
    static class Order {
      long cents;
    }

    final Order[] orders;

    Inlined(int count) {
      orders = Harness.filled(new Order[count], at -> new Order());
    }

    public long step(int key) {
      return orders[key & (orders.length - 1)].cents;
    }
  }

  static class InlineNear {
    static class Before extends Wrapped {
      Before() {
        super(4 * MILLION, false);
      }
    }

    static class After extends Inlined {
      After() {
        super(4 * MILLION);
      }
    }
  }

  static class InlineFar {
    static class Before extends Wrapped {
      Before() {
        super(4 * MILLION, true);
      }
    }

    static class After extends InlineNear.After {}
  }

  static class InlineFew {
    static class Before extends Wrapped {
      Before() {
        super(256, false);
      }
    }

    static class After extends Inlined {
      After() {
        super(256);
      }
    }
  }

  static class OpenAddressing {
    static final int COUNT = 2 * MILLION;

    static class Before implements Harness.Side {
      final Map<Long, Long> map = new HashMap<>();

      Before() {
        for (int at = 0; at < COUNT; at++) map.put((long) Harness.mix(at), (long) at);
      }

      public long step(int key) {
        return map.get((long) Harness.mix(key % COUNT));
      }
    }

    static class After implements Harness.Side {
      static final int SLOTS = 2 * COUNT;
      final long[] keys = new long[SLOTS];
      final long[] values = new long[SLOTS];

      After() {
        for (int at = 0; at < COUNT; at++) keys[slotOf(Harness.mix(at))] = Harness.mix(at);
      }

      int slotOf(int key) {
        int slot = Harness.mix(key) % SLOTS;
        while (keys[slot] != 0 && keys[slot] != key) slot = (slot + 1) % SLOTS;
        return slot;
      }

      public long step(int key) {
        return values[slotOf(Harness.mix(key % COUNT))];
      }
    }
  }

  static class Lists {
    static final int COUNT = MILLION / 2;

    static class Before implements Harness.Side {
      final List<List<Integer>> lists = new ArrayList<>();

      Before() {
        for (int at = 0; at < COUNT; at++) lists.add(create());
        for (int at = 0; at < 8 * COUNT; at++) lists.get(at % COUNT).add(at % 100);
      }

      List<Integer> create() {
        return new LinkedList<>();
      }

      public long step(int key) {
        long sum = 0;
        for (int value : lists.get(key % COUNT)) sum += value;
        return sum;
      }
    }

    static class After extends Before {
      @Override
      List<Integer> create() {
        return new ArrayList<>();
      }
    }
  }

  static class TreeKey {
    static final int COUNT = 2 * MILLION;

    static class Node {
      Node left, right;
      Amount key;
      long copy;
    }

    static class Before implements Harness.Side {
      final Node root = grow(Harness.scattered(Harness.filled(new Amount[COUNT], at -> new Amount())), 0, COUNT);

      static Node grow(Amount[] keys, int from, int to) {
        if (from == to) return null;
        int middle = (from + to) >>> 1;
        Node node = new Node();
        node.key = keys[middle];
        node.key.cents = node.copy = middle;
        node.left = grow(keys, from, middle);
        node.right = grow(keys, middle + 1, to);
        return node;
      }

      public long step(int key) {
        Node node = root;
        while (node.key.cents != key % COUNT) node = key % COUNT < node.key.cents ? node.left : node.right;
        return node.copy;
      }
    }

    static class After extends Before {
      @Override
      public long step(int key) {
        Node node = root;
        while (node.copy != key % COUNT) node = key % COUNT < node.copy ? node.left : node.right;
        return node.copy;
      }
    }
  }

  static class SplitCold {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      static class Row {
        long hot, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s;
      }

      final Row[] rows = Harness.filled(new Row[COUNT], at -> new Row());
      int next;

      public long step(int key) {
        long sum = 0;
        for (int at = next; at < next + 32; at++) sum += rows[at].hot;
        next = (next + 32) % COUNT;
        return sum;
      }
    }

    static class After implements Harness.Side {
      static class Row {
        long hot;
        Object cold;
      }

      final Row[] rows = Harness.filled(new Row[COUNT], at -> new Row());
      int next;

      public long step(int key) {
        long sum = 0;
        for (int at = next; at < next + 32; at++) sum += rows[at].hot;
        next = (next + 32) % COUNT;
        return sum;
      }
    }
  }

  static class Padding {
    static class Before implements Harness.Side {
      final AtomicLongArray counts = new AtomicLongArray(128);

      int apart() {
        return 1;
      }

      public int threads() {
        return 2;
      }

      public long step(int key) {
        return counts.incrementAndGet(32 + (key & Harness.THREAD_BIT) * apart());
      }
    }

    static class After extends Before {
      @Override
      int apart() {
        return 32;
      }
    }
  }

  static class Successors {
    static final int COUNT = 16 * MILLION;

    static class Before implements Harness.Side {
      final int[] next = new int[COUNT];
      int current;

      Before() {
        for (int at = 0; at < COUNT; at++) next[at] = after(at) & (COUNT - 1);
      }

      /** It visits every place before it repeats. */
      int after(int at) {
        return at * 1_664_525 + 1_013_904_223;
      }

      public long step(int key) {
        return current = next[current];
      }
    }

    static class After extends Before {
      @Override
      int after(int at) {
        return at + 5;
      }
    }
  }

  static class Counts {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final long[] counts = new long[COUNT];

      public long step(int key) {
        return counts[key % COUNT]++;
      }
    }

    static class After implements Harness.Side {
      final byte[] counts = new byte[COUNT];

      public long step(int key) {
        return counts[key % COUNT]++;
      }
    }
  }

  static class Points {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final int[][] points = new int[COUNT][4];

      public long step(int key) {
        int[] point = points[key % COUNT];
        return point[0] + point[1] + point[2];
      }
    }

    static class After implements Harness.Side {
      final int[] points = new int[4 * COUNT];

      public long step(int key) {
        int at = 4 * (key % COUNT);
        return points[at] + points[at + 1] + points[at + 2];
      }
    }
  }

  static class Visits {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final Amount[] amounts = order(Harness.filled(new Amount[COUNT], at -> new Amount()));
      int next;

      Amount[] order(Amount[] amounts) {
        return Harness.scattered(amounts);
      }

      public long step(int key) {
        long sum = 0;
        for (int at = next; at < next + 16; at++) sum += amounts[at].cents;
        next = (next + 16) % COUNT;
        return sum;
      }
    }

    static class After extends Before {
      @Override
      Amount[] order(Amount[] amounts) {
        return amounts;
      }
    }
  }

  /** Each step also computes for a while, on nothing that it loads. */
  static class Busy {
    static long digest(long state) {
      for (int round = 0; round < 12; round++) state = (state ^ state >>> 29) * 0x9e3779b97f4a7c15L + round;
      return state;
    }

    static class Before implements Harness.Side {
      static final int COUNT = 8 * MILLION;
      final long[] xs = new long[COUNT], ys = new long[COUNT], zs = new long[COUNT];

      public long step(int key) {
        int at = key % COUNT;
        return xs[at] + ys[at] + zs[at] + digest(key);
      }
    }

    static class After implements Harness.Side {
      final long[] points = new long[4 * Before.COUNT];

      public long step(int key) {
        int at = 4 * (key % Before.COUNT);
        return points[at] + points[at + 1] + points[at + 2] + digest(key);
      }
    }
  }

  /** How many rounds a step takes can't be foreseen. */
  static class Versions {
    static final int COUNT = 2 * MILLION;

    static int countOf(int at) {
      return 1 + Harness.mix(Harness.mix(at)) % 4;
    }

    static class Before implements Harness.Side {
      static class Version {
        Version older;
        long size;
      }

      final Version[] newest = new Version[COUNT];

      Before() {
        for (int round = 0; round < 4; round++) {
          for (int at = 0; at < COUNT; at++) {
            if (round >= countOf(at)) continue;
            Version version = new Version();
            version.older = newest[at];
            newest[at] = version;
          }
        }
      }

      public long step(int key) {
        long sum = 0;
        for (Version version = newest[key % COUNT]; version != null; version = version.older) sum += version.size;
        return sum;
      }
    }

    static class After implements Harness.Side {
      final long[][] sizes = Harness.filled(new long[COUNT][], at -> new long[countOf(at)]);

      public long step(int key) {
        long sum = 0;
        for (long size : sizes[key % COUNT]) sum += size;
        return sum;
      }
    }
  }

  /** A test of a loaded value goes either way. */
  static class Filter {
    static final int COUNT = 4 * MILLION;

    static boolean isOpen(int at) {
      return Harness.mix(Harness.mix(at)) % 2 == 0;
    }

    static class Before implements Harness.Side {
      record Account(boolean isOpen, long balance) {}

      final Account[] accounts = Harness.filled(new Account[COUNT], at -> new Account(isOpen(at), at));

      public long step(int key) {
        Account account = accounts[key % COUNT];
        return account.isOpen ? account.balance : 0;
      }
    }

    static class After implements Harness.Side {
      final long[] open = new long[COUNT / 64], balances = new long[COUNT];

      After() {
        for (int at = 0; at < COUNT; at++) if (isOpen(at)) open[at >> 6] |= 1L << at;
      }

      public long step(int key) {
        int at = key % COUNT;
        return (open[at >> 6] >> at & 1) != 0 ? balances[at] : 0;
      }
    }
  }
}
