import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** More pairs by which the model is judged. Neither its constants nor its rules were chosen with them in view. */
class Unseen {
  static final int MILLION = 1 << 20;

  static class Words {
    static final int COUNT = 2 * MILLION;

    static class Before implements Harness.Side {
      final String[] words = Harness.filled(new String[COUNT], at -> Integer.toString(Harness.mix(at), 36));

      public long step(int key) {
        String word = words[key % COUNT];
        return word.charAt(0) + word.length();
      }
    }

    static class After implements Harness.Side {
      final int[] starts = new int[COUNT + 1];
      final byte[] letters = new byte[8 * COUNT];

      After() {
        for (int at = 0; at < COUNT; at++) starts[at + 1] = starts[at] + Integer.toString(Harness.mix(at), 36).length();
      }

      public long step(int key) {
        int at = key % COUNT;
        return letters[starts[at]] + starts[at + 1] - starts[at];
      }
    }
  }

  /** Half of the keys are absent. */
  static class Members {
    static final int COUNT = 2 * MILLION;

    static class Before implements Harness.Side {
      final Set<Integer> members = new HashSet<>();

      Before() {
        for (int at = 1; at <= COUNT; at++) members.add(Harness.mix(at));
      }

      public long step(int key) {
        return members.contains(Harness.mix(1 + key % (2 * COUNT))) ? 1 : 0;
      }
    }

    static class After implements Harness.Side {
      final int[] slots = new int[2 * COUNT];

      After() {
        for (int at = 1; at <= COUNT; at++) slots[slotOf(Harness.mix(at))] = Harness.mix(at);
      }

      int slotOf(int member) {
        int slot = (member ^ member >>> 16) & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != member) slot = (slot + 1) & (slots.length - 1);
        return slot;
      }

      public long step(int key) {
        return slots[slotOf(Harness.mix(1 + key % (2 * COUNT)))] != 0 ? 1 : 0;
      }
    }
  }

  static class Wide {
    static final int COUNT = 2 * MILLION;

    static class Before implements Harness.Side {
      static class Node {
        Node low, high;
        int bound;
      }

      final Node root = grow(0, COUNT);

      static Node grow(int from, int size) {
        Node node = new Node();
        node.bound = from + size / 2;
        if (size > 1) node.low = grow(from, size / 2);
        if (size > 1) node.high = grow(node.bound, size / 2);
        return node;
      }

      public long step(int key) {
        Node node = root;
        while (node.low != null) node = key % COUNT < node.bound ? node.low : node.high;
        return node.bound;
      }
    }

    static class After implements Harness.Side {
      static class Node {
        final int[] bounds = new int[8];
        Node[] children;
      }

      final Node root = grow(0, COUNT);

      static Node grow(int from, int size) {
        Node node = new Node();
        Arrays.setAll(node.bounds, at -> from + (at + 1) * (size / 8));
        if (size > 8) node.children = Harness.filled(new Node[8], at -> grow(from + at * (size / 8), size / 8));
        return node;
      }

      public long step(int key) {
        for (Node node = root; ; ) {
          int at = 0;
          while (node.bounds[at] <= key % COUNT) at++;
          if (node.children == null) return node.bounds[at];
          node = node.children[at];
        }
      }
    }
  }

  static class Grid {
    static final int SIZE = 4096;

    static class Before implements Harness.Side {
      final float[][] cells = new float[SIZE + 1][SIZE + 1];

      public long step(int key) {
        int x = key % SIZE, y = (key >> 12) % SIZE;
        return (long) (cells[y][x] + cells[y][x + 1] + cells[y + 1][x] + cells[y + 1][x + 1]);
      }
    }

    static class After implements Harness.Side {
      static final int ROW = SIZE + 1;
      final float[] cells = new float[ROW * ROW];

      public long step(int key) {
        int at = (key >> 12) % SIZE * ROW + key % SIZE;
        return (long) (cells[at] + cells[at + 1] + cells[at + ROW] + cells[at + ROW + 1]);
      }
    }
  }

  static class States {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      static class Task {
        final AtomicInteger state = new AtomicInteger();
        long id;
      }

      final Task[] tasks = Harness.filled(new Task[COUNT], at -> new Task());

      public long step(int key) {
        Task task = tasks[key % COUNT];
        return task.id + task.state.get();
      }
    }

    static class After implements Harness.Side {
      static class Task {
        volatile int state;
        long id;
      }

      final Task[] tasks = Harness.filled(new Task[COUNT], at -> new Task());

      public long step(int key) {
        Task task = tasks[key % COUNT];
        return task.id + task.state;
      }
    }
  }

  static class Recent {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      final Map<Integer, Integer> pages = new LinkedHashMap<>(16, 0.75f, true);

      Before() {
        for (int at = 0; at < COUNT; at++) pages.put(at, at % 100);
      }

      public long step(int key) {
        return pages.get(key % COUNT);
      }
    }

    static class After implements Harness.Side {
      /** The last place is the head of the ring. */
      final int[] older = new int[COUNT + 1], newer = new int[COUNT + 1], values = new int[COUNT];

      After() {
        Arrays.setAll(older, at -> (at + COUNT) % (COUNT + 1));
        Arrays.setAll(newer, at -> (at + 1) % (COUNT + 1));
      }

      public long step(int key) {
        int page = key % COUNT;
        newer[older[page]] = newer[page];
        older[newer[page]] = older[page];
        older[page] = older[COUNT];
        newer[page] = COUNT;
        newer[older[page]] = older[COUNT] = page;
        return values[page];
      }
    }
  }

  static class Options {
    static final int COUNT = MILLION / 2;

    enum Option {
      WIDTH,
      HEIGHT,
      DEPTH,
      WEIGHT
    }

    static final Option[] ALL = Option.values();

    static class Before implements Harness.Side {
      final List<Map<Option, Integer>> items = new ArrayList<>();

      Before() {
        for (int at = 0; at < COUNT; at++) {
          items.add(create());
          for (Option option : ALL) items.get(at).put(option, at % 100);
        }
      }

      Map<Option, Integer> create() {
        return new HashMap<>();
      }

      public long step(int key) {
        return items.get(key % COUNT).get(ALL[key >> 24 & 3]);
      }
    }

    static class After extends Before {
      @Override
      Map<Option, Integer> create() {
        return new EnumMap<>(Option.class);
      }
    }
  }

  static class Together {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      static class Trade {
        long price, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, amount;
      }

      final Trade[] trades = Harness.filled(new Trade[COUNT], at -> new Trade());

      public long step(int key) {
        Trade trade = trades[key % COUNT];
        return trade.price * trade.amount;
      }
    }

    static class After implements Harness.Side {
      static class Trade {
        long price, amount, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r;
      }

      final Trade[] trades = Harness.filled(new Trade[COUNT], at -> new Trade());

      public long step(int key) {
        Trade trade = trades[key % COUNT];
        return trade.price * trade.amount;
      }
    }
  }

  /** The objects lie in the order of the scan. */
  static class Dates {
    static final int COUNT = 2 * MILLION;

    static class Before implements Harness.Side {
      record Day(int year, int month, int day) {}

      record Event(Day day, long size) {}

      final Event[] events = Harness.filled(new Event[COUNT], at -> new Event(new Day(2000 + at % 20, 1, 1), at));
      int next;

      public long step(int key) {
        long sum = 0;
        for (int at = next, end = next + 16; at < end; at++) sum += events[at].day.year * events[at].size;
        next = (next + 16) % COUNT;
        return sum;
      }
    }

    static class After implements Harness.Side {
      record Event(int day, long size) {}

      final Event[] events = Harness.filled(new Event[COUNT], at -> new Event(2000 + at % 20 << 9, at));
      int next;

      public long step(int key) {
        long sum = 0;
        for (int at = next, end = next + 16; at < end; at++) sum += (events[at].day >> 9) * events[at].size;
        next = (next + 16) % COUNT;
        return sum;
      }
    }
  }

  static class FewLists {
    static final int COUNT = 64;

    static class Listener {
      long calls;
    }

    static class Before implements Harness.Side {
      final List<List<Listener>> topics = new ArrayList<>();

      Before() {
        for (int at = 0; at < COUNT; at++) {
          topics.add(new ArrayList<>(List.of(Harness.filled(new Listener[4], each -> new Listener()))));
        }
      }

      public long step(int key) {
        long sum = 0;
        for (Listener listener : topics.get(key % COUNT)) sum += listener.calls;
        return sum;
      }
    }

    static class After implements Harness.Side {
      final Listener[][] topics =
          Harness.filled(new Listener[COUNT][], at -> Harness.filled(new Listener[4], each -> new Listener()));

      public long step(int key) {
        long sum = 0;
        for (Listener listener : topics[key % COUNT]) sum += listener.calls;
        return sum;
      }
    }
  }
}
