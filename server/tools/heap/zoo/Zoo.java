package zoo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Fills a heap with objects of many shapes. With an argument it exits at once, and else when its input ends. */
public class Zoo {
  static final long[] TABLE = new long[1000];
  static final List<Object> ALL = new ArrayList<>();

  /** 1,111 of them: three levels of ten children below the root. */
  static class Trie {
    final Map<Integer, Trie> children = new HashMap<>();

    Trie(int levels) {
      for (int digit = 0; levels > 0 && digit < 10; digit++) children.put(digit, new Trie(levels - 1));
    }
  }

  abstract static class Animal {
    byte[] tag = new byte[9];
    short legs;
  }

  static class Cat extends Animal {
    int[] naps;
    String shared = "the same for all";
  }

  static class Dog extends Animal {
    long bones;
    boolean barks;
  }

  static class Link {
    Link next;
  }

  static class Branch {
    Branch left;
    Branch right;
    Branch parent;

    Branch(Branch parent, int levels) {
      this.parent = parent;
      if (levels == 1) return;
      left = new Branch(this, levels - 1);
      right = new Branch(this, levels - 1);
    }
  }

  /** Each holds the same three numbers. */
  static class Cage {
    List<Long> list = new ArrayList<>(List.of(1000L, 2000L, 3000L));
    List<Long> linked = new LinkedList<>(list);
    Set<Long> set = new HashSet<>(list);
    ArrayDeque<Long> deque = new ArrayDeque<>(list);
    List<Long> fixed = List.copyOf(list);
    Map<Long, String> sorted = new TreeMap<>(Map.of(1000L, "", 2000L, "", 3000L, ""));
    Map<Long, String> concurrent = new ConcurrentHashMap<>(sorted);
  }

  static class Names extends ArrayList<String> {
    int version;
  }

  static class Keeper extends Thread {
    int shift;
  }

  class Inner {
    Object outer() {
      return Zoo.this;
    }
  }

  record Größe(byte small, double large, Object other) {}

  enum Diet { MEAT, HAY }

  /** Its values are made as it runs, so that they are in no source or class file. */
  static class Safe {
    final long number = new Random(7).nextLong();
    final String text = "pw" + Long.toHexString(number);
    final char[] chars = text.toCharArray();
  }

  static void fill() {
    ALL.add(new Trie(3));
    for (int at = 0; at < 400; at++) {
      Cat cat = new Cat();
      if (at % 4 != 0) cat.naps = new int[at % 4 == 1 ? 0 : 5];
      ALL.add(cat);
    }
    for (int at = 0; at < 100; at++) ALL.addAll(List.of(new Dog(), new Größe((byte) 1, 2, null), new Zoo().new Inner()));
    for (int length : new int[] {10, 20, 60}) {
      Link first = null;
      for (int at = 0; at < length; at++) {
        Link link = new Link();
        link.next = first;
        first = link;
      }
      ALL.add(first);
    }
    Names names = new Names();
    names.add("one");
    ALL.addAll(List.of(new Branch(null, 4), new Cage(), names, new Keeper(), Diet.HAY, new Safe(), new Object() {}));
  }

  public static void main(String[] args) throws Exception {
    fill();
    System.out.println("ready");
    if (args.length == 0) System.in.read();
  }
}
