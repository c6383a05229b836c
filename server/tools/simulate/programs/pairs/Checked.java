import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** The pairs by which the model is judged. Its constants were fixed without them. */
class Checked {
  static final int MILLION = 1 << 20;

  static class Transpose {
    static final int SIZE = 4096;
    static final int RUN = 32;

    static class Before implements Harness.Side {
      final double[][] rows = new double[SIZE][SIZE];

      public long step(int key) {
        double sum = 0;
        int first = (key >> 12) % (SIZE - RUN);
        for (int row = first; row < first + RUN; row++) sum += rows[row][key % SIZE];
        return (long) sum;
      }
    }

    static class After implements Harness.Side {
      final double[][] columns = new double[SIZE][SIZE];

      public long step(int key) {
        double sum = 0;
        int first = (key >> 12) % (SIZE - RUN);
        for (int row = first; row < first + RUN; row++) sum += columns[key % SIZE][row];
        return (long) sum;
      }
    }
  }

  static class Unbox {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final List<Integer> values = Arrays.asList(Harness.scattered(Harness.filled(new Integer[COUNT], at -> at)));

      public long step(int key) {
        long sum = 0;
        for (int at = 0; at < 8; at++) sum += values.get((key + at) & (COUNT - 1));
        return sum;
      }
    }

    static class After implements Harness.Side {
      final int[] values = new int[COUNT];

      public long step(int key) {
        long sum = 0;
        for (int at = 0; at < 8; at++) sum += values[(key + at) & (COUNT - 1)];
        return sum;
      }
    }
  }

  static class Columns {
    static final int COUNT = 2 * MILLION;

    static class Particle {
      double x, y, z, mass, charge, spin;
    }

    static class Before implements Harness.Side {
      final Particle[] particles = Harness.filled(new Particle[COUNT], at -> new Particle());
      int next;

      public long step(int key) {
        double sum = 0;
        for (int at = next; at < next + 32; at++) sum += particles[at].mass;
        next = (next + 32) % COUNT;
        return (long) sum;
      }
    }

    static class After implements Harness.Side {
      final double[] masses = new double[COUNT];
      int next;

      public long step(int key) {
        double sum = 0;
        for (int at = next; at < next + 32; at++) sum += masses[at];
        next = (next + 32) % COUNT;
        return (long) sum;
      }
    }
  }

  static class Graph {
    static final int COUNT = MILLION;
    static final int DEGREE = 4;

    static class Vertex {
      final List<Edge> edges = new ArrayList<>(DEGREE);
    }

    record Edge(Vertex target, int weight) {}

    static class Before implements Harness.Side {
      final Vertex[] vertices = Harness.filled(new Vertex[COUNT], at -> new Vertex());
      Vertex current = vertices[0];

      Before() {
        for (int at = 0; at < COUNT * DEGREE; at++) {
          vertices[at / DEGREE].edges.add(new Edge(vertices[Harness.mix(at + 1) % COUNT], at));
        }
      }

      public long step(int key) {
        Edge edge = current.edges.get(key % DEGREE);
        current = edge.target;
        return edge.weight;
      }
    }

    static class After implements Harness.Side {
      final int[] edges = new int[2 * COUNT * DEGREE];
      int current;

      After() {
        for (int at = 0; at < COUNT * DEGREE; at++) edges[2 * at] = Harness.mix(at + 1) % COUNT;
      }

      public long step(int key) {
        int edge = 2 * (current * DEGREE + key % DEGREE);
        current = edges[edge];
        return edges[edge + 1];
      }
    }
  }

  static class Sorted {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      final TreeMap<Integer, Integer> steps = new TreeMap<>();

      Before() {
        for (int at = 0; at < COUNT; at++) steps.put(at << 11, at);
      }

      public long step(int key) {
        return steps.floorEntry(key).getValue();
      }
    }

    static class After implements Harness.Side {
      final int[] keys = new int[COUNT];
      final int[] values = new int[COUNT];

      After() {
        Arrays.setAll(keys, at -> at << 11);
      }

      public long step(int key) {
        int found = Arrays.binarySearch(keys, key);
        return values[found < 0 ? -found - 2 : found];
      }
    }
  }

  static class Trie {
    static final int DEPTH = 10;

    static class Before implements Harness.Side {
      static class Node {
        final Map<Character, Node> children = new HashMap<>(8);
        int count;
      }

      final Node root = grow(DEPTH);

      static Node grow(int depth) {
        Node node = new Node();
        for (char letter = 0; depth > 0 && letter < 4; letter++) node.children.put(letter, grow(depth - 1));
        return node;
      }

      public long step(int key) {
        Node node = root;
        for (int depth = 0; depth < DEPTH; depth++) node = node.children.get((char) (key >> 2 * depth & 3));
        return node.count;
      }
    }

    static class After implements Harness.Side {
      static class Node {
        Node[] children;
        int count;
      }

      final Node root = grow(DEPTH);

      static Node grow(int depth) {
        Node node = new Node();
        if (depth > 0) node.children = Harness.filled(new Node[4], letter -> grow(depth - 1));
        return node;
      }

      public long step(int key) {
        Node node = root;
        for (int depth = 0; depth < DEPTH; depth++) node = node.children[key >> 2 * depth & 3];
        return node.count;
      }
    }
  }

  static class Interleave {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final long[] ids = new long[COUNT], prices = new long[COUNT], amounts = new long[COUNT], dates = new long[COUNT];

      public long step(int key) {
        int at = key % COUNT;
        return ids[at] + prices[at] + amounts[at] + dates[at];
      }
    }

    static class After implements Harness.Side {
      final long[] rows = new long[4 * COUNT];

      public long step(int key) {
        int at = 4 * (key % COUNT);
        return rows[at] + rows[at + 1] + rows[at + 2] + rows[at + 3];
      }
    }
  }

  static class Bloom {
    static final int WORDS = 16 * MILLION;

    static class Before implements Harness.Side {
      final long[] bits = new long[WORDS];

      public long step(int key) {
        long found = 0;
        for (int hash = 0, at = key; hash < 6; hash++) found += bits[(at = Harness.mix(at)) % WORDS] >> at & 1;
        return found;
      }
    }

    static class After implements Harness.Side {
      final long[] bits = new long[WORDS];

      public long step(int key) {
        long found = 0;
        int block = key % WORDS & ~7;
        for (int hash = 0, at = key; hash < 6; hash++) found += bits[block + (at = Harness.mix(at)) % 8] >> at & 1;
        return found;
      }
    }
  }

  static class Ring {
    static class Link {
      Link next;
      long value;
    }

    static class Before implements Harness.Side {
      Link current;

      Before() {
        Link[] links = order(Harness.filled(new Link[4 * MILLION], at -> new Link()));
        for (int at = 0; at < links.length; at++) links[at].next = links[(at + 1) % links.length];
        current = links[0];
      }

      Link[] order(Link[] links) {
        return Harness.scattered(links);
      }

      public long step(int key) {
        return (current = current.next).value;
      }
    }

    static class After extends Before {
      @Override
      Link[] order(Link[] links) {
        return links;
      }
    }
  }

  /** Each thread counts in an object of its own. */
  static class Cells {
    static class Cell {
      volatile int hits;
    }

    static class Before implements Harness.Side {
      final Cell[] cells = Harness.filled(new Cell[64], at -> new Cell());

      int apart() {
        return 1;
      }

      public int threads() {
        return 2;
      }

      public long step(int key) {
        // Eight cells in turn, so that most pairs share a line wherever the lines begin.
        return cells[(key >> 1 & 7) * 2 + (key & Harness.THREAD_BIT) * apart()].hits++;
      }
    }

    static class After extends Before {
      @Override
      int apart() {
        return 40;
      }
    }
  }

  /** The objects take 32 bytes either way. */
  static class Narrow {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      static class Account {
        long balance, opened;
        int flags;
      }

      final Account[] accounts = Harness.filled(new Account[COUNT], at -> new Account());

      public long step(int key) {
        return accounts[key % COUNT].balance;
      }
    }

    static class After implements Harness.Side {
      static class Account {
        long balance;
        int opened, flags;
      }

      final Account[] accounts = Harness.filled(new Account[COUNT], at -> new Account());

      public long step(int key) {
        return accounts[key % COUNT].balance;
      }
    }
  }

  static class FewSlim {
    static final int COUNT = 128;

    static class Before implements Harness.Side {
      static class Rule {
        long priority, created, changed, author, hits, errors, timeout, retries, cost, size, region, version;
      }

      final Rule[] rules = Harness.filled(new Rule[COUNT], at -> new Rule());

      public long step(int key) {
        return rules[key % COUNT].priority + rules[(key >> 8) % COUNT].priority;
      }
    }

    static class After implements Harness.Side {
      static class Rule {
        long priority;
        Object details;
      }

      final Rule[] rules = Harness.filled(new Rule[COUNT], at -> new Rule());

      public long step(int key) {
        return rules[key % COUNT].priority + rules[(key >> 8) % COUNT].priority;
      }
    }
  }

  static class FewFlat {
    static final int SIZE = 32;

    static class Before implements Harness.Side {
      final int[][] table = new int[SIZE][SIZE];

      public long step(int key) {
        return table[key % SIZE][(key >> 8) % SIZE];
      }
    }

    static class After implements Harness.Side {
      final int[] table = new int[SIZE * SIZE];

      public long step(int key) {
        return table[key % SIZE * SIZE + (key >> 8) % SIZE];
      }
    }
  }

  static class Roots {
    static final int COUNT = 4 * MILLION;

    /** An earlier place, so that a root is about 15 steps away. */
    static int parentOf(int at) {
      return at == 0 ? 0 : Harness.mix(at) % at;
    }

    static class Before implements Harness.Side {
      static class Member {
        Member parent;
        long joined, score, size;
      }

      final Member[] members = Harness.filled(new Member[COUNT], at -> new Member());

      Before() {
        for (int at = 0; at < COUNT; at++) members[at].parent = members[parentOf(at)];
      }

      public long step(int key) {
        long depth = 0;
        for (Member member = members[key % COUNT]; member.parent != member; member = member.parent) depth++;
        return depth;
      }
    }

    static class After implements Harness.Side {
      final int[] parents = new int[COUNT];

      After() {
        Arrays.setAll(parents, Roots::parentOf);
      }

      public long step(int key) {
        long depth = 0;
        for (int member = key % COUNT; parents[member] != member; member = parents[member]) depth++;
        return depth;
      }
    }
  }

  static class Deadlines {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      final PriorityQueue<Long> queue = new PriorityQueue<>();

      Before() {
        for (int at = 0; at < COUNT; at++) queue.add((long) Harness.mix(at));
      }

      public long step(int key) {
        long first = queue.poll();
        queue.add(first + key);
        return first;
      }
    }

    static class After implements Harness.Side {
      final long[] queue = new long[COUNT];

      After() {
        Arrays.setAll(queue, Harness::mix);
        Arrays.sort(queue);
      }

      public long step(int key) {
        long first = queue[0];
        int at = 0;
        for (int child = 1; child + 1 < COUNT; child = 2 * at + 1) {
          if (queue[child + 1] < queue[child]) child++;
          if (first + key <= queue[child]) break;
          queue[at] = queue[child];
          at = child;
        }
        queue[at] = first + key;
        return first;
      }
    }
  }

  static class Flags {
    static final int COUNT = 32 * MILLION;

    static class Before implements Harness.Side {
      final boolean[] flags = new boolean[COUNT];

      public long step(int key) {
        return flags[key % COUNT] ? 1 : 0;
      }
    }

    static class After implements Harness.Side {
      final BitSet flags = new BitSet();

      After() {
        flags.set(COUNT - 1);
      }

      public long step(int key) {
        return flags.get(key % COUNT) ? 1 : 0;
      }
    }
  }

  static class Names {
    static final int COUNT = MILLION;

    static class Before implements Harness.Side {
      final String[] names = Harness.filled(new String[COUNT], at -> "name" + at);
      final Map<String, Integer> ages = new HashMap<>();

      Before() {
        for (int at = 0; at < COUNT; at++) ages.put("name" + at, at % 100);
      }

      public long step(int key) {
        return ages.get(names[key % COUNT]);
      }
    }

    static class After implements Harness.Side {
      record Person(String name, int age) {}

      final Person[] people = Harness.filled(new Person[COUNT], at -> new Person("name" + at, at % 100));

      public long step(int key) {
        return people[key % COUNT].age;
      }
    }
  }

  static class Backlog {
    static final int COUNT = 4 * MILLION;

    static class Before implements Harness.Side {
      final Queue<Integer> queue = create();

      Before() {
        for (int at = 0; at < COUNT; at++) queue.add(at % 100);
      }

      Queue<Integer> create() {
        return new LinkedList<>();
      }

      public long step(int key) {
        queue.add(key % 100);
        return queue.remove();
      }
    }

    static class After extends Before {
      @Override
      Queue<Integer> create() {
        return new ArrayDeque<>();
      }
    }
  }

  static class Sparse {
    static final int ROWS = MILLION / 2;
    static final int PER_ROW = 8;

    static class Before implements Harness.Side {
      record Entry(int column, long value) {}

      final long[] vector = new long[ROWS];
      final Entry[][] rows =
          Harness.filled(
              new Entry[ROWS][],
              row -> Harness.filled(new Entry[PER_ROW], at -> new Entry(Harness.mix(row * PER_ROW + at) % ROWS, at)));

      public long step(int key) {
        long sum = 0;
        for (Entry entry : rows[key % ROWS]) sum += entry.value * vector[entry.column];
        return sum;
      }
    }

    static class After implements Harness.Side {
      final long[] vector = new long[ROWS], values = new long[ROWS * PER_ROW];
      final int[] columns = new int[ROWS * PER_ROW];

      After() {
        Arrays.setAll(columns, at -> Harness.mix(at) % ROWS);
      }

      public long step(int key) {
        long sum = 0;
        int first = key % ROWS * PER_ROW;
        for (int at = first; at < first + PER_ROW; at++) sum += values[at] * vector[columns[at]];
        return sum;
      }
    }
  }

  static class FewBoxes {
    static final int COUNT = 512;

    static class Before implements Harness.Side {
      final Long[] prices = Harness.filled(new Long[COUNT], at -> 1000L + at);

      public long step(int key) {
        return prices[key % COUNT];
      }
    }

    static class After implements Harness.Side {
      final long[] prices = new long[COUNT];

      public long step(int key) {
        return prices[key % COUNT];
      }
    }
  }
}
