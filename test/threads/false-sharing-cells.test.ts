/** Sizes are HotSpot's: an AtomicLong takes a header of 12 bytes, a gap of 4 and 8 more. A line has 64. */
import { describe, expect, it } from "vitest";
import { changed, findingsIn } from "../advice/support";

const found = (source: string, settings = {}) => {
  const lines = source.split("\n");
  return findingsIn(source, settings)
    .filter(({ rule }) => rule === "false-sharing")
    .map(({ line, column, length }) => lines[line - 1].slice(column - 1, column - 1 + length));
};
const messageOf = (source: string) => findingsIn(source).find(({ rule }) => rule === "false-sharing")!.message;
const bytes = (count: number) => `byte ${Array.from({ length: count }, (_, index) => `p${index}`).join(", ")};`;

const ARRAY = `import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
class Tally {
  static class Cell { volatile long value; }
  static void count(int threads, int passes) throws Exception {
    long[] counts = new long[threads * 16];
    for (int t = 0; t < threads; t++) {
      int id = t;
      new Thread(() -> { for (int i = 0; i < passes; i++) counts[id]++; }).start();
    }
  }
}`;
const DECLARATION = "long[] counts = new long[threads * 16];";

describe("elements that threads each write", () => {
  it("are found, with their distance", () => {
    expect(messageOf(ARRAY)).toBe(
      "Each of the threads started at T.java:10 writes its own element of counts. They lie 8 bytes apart, and two " +
        "neighbours share a cache line in 88% of cases. Work in a local and store it once, after the loop, " +
        "or leave 8 elements from one thread's index to the next.",
    );
  });

  it.for([
    ["a small stride", "counts[id * 2 + 1]", ["counts[id]", "counts[id * 2 + 1]"]],
    [
      "an atomic array",
      "incrementAndGet",
      [DECLARATION, "var counts = new AtomicLongArray(threads);", "counts[id]++", "counts.incrementAndGet(id)"],
    ],
    ["an executor", "counts[id]", ["new Thread(", "ForkJoinPool.commonPool().execute(", ".start()", ""]],
    [
      "a ticket",
      "counts[slot]",
      [
        DECLARATION,
        `${DECLARATION} var next = new AtomicInteger();`,
        "-> {",
        "-> { int slot = next.getAndIncrement();",
        "counts[id]",
        "counts[slot]",
      ],
    ],
  ] as const)("are found with %s", ([, expected, pairs]) =>
    expect(found(changed(ARRAY, ...pairs))).toEqual([expected]),
  );

  it.for([
    ["the advised stride", ["counts[id]", "counts[id * 8]"]],
    ["a shift", ["id = t", "id = t << 4"]],
    ["a counter with a stride", ["t++", "t += 8"]],
    ["a stride that is not known", ["counts[id]", "counts[id * threads]"]],
    [
      "a single write at the end",
      [
        "for (int i = 0; i < passes; i++) counts[id]++;",
        "long n = 0; for (int i = 0; i < passes; i++) n++; counts[id] = n;",
      ],
    ],
    ["one writer", ["for (int t = 0; t < threads; t++)", "int t = 0;"]],
    ["an index for each round", ["int id = t;", "int id = t; for (int n = 0; n < 4; n++)"]],
    ["one element for all", ["id = t", "id = 3"]],
    ["an array each", [DECLARATION, "", "int id = t;", `int id = t; ${DECLARATION}`]],
    ["a range each", ["counts[id]", "counts[id * passes + i]"]],
    ["an index that moves on", ["-> {", "-> { int at = id;", "counts[id]++", "counts[at++]++"]],
    [
      "a ticket for each write",
      [DECLARATION, `${DECLARATION} var next = new AtomicInteger();`, "counts[id]", "counts[next.getAndIncrement()]"],
    ],
    ["a lock", ["counts[id]++;", "synchronized (counts) { counts[id]++; }"]],
    ["a slow loop", ["counts[id]++;", "{ counts[id]++; System.out.println(); }"]],
    ["a join in each pass", ["new Thread", "Thread one = new Thread", ").start();", "); one.start(); one.join();"]],
    [
      "one retried update",
      [
        DECLARATION,
        "var counts = new AtomicLongArray(threads);",
        "for (int i = 0; i < passes; i++) counts[id]++;",
        "while (!counts.compareAndSet(id, counts.get(id), passes)) {}",
      ],
    ],
  ] as const)("are silent with %s", ([, pairs]) => expect(found(changed(ARRAY, ...pairs))).toEqual([]));

  const workers = `class Job {
    static final int[] DONE = new int[64];
    static class Worker extends Thread {
      private int id;
      Worker(int id) { this.id = id; }
      public void run() { for (int i = 0; i < 1_000_000; i++) DONE[id] += i; }
    }
    public static void main(String[] args) { for (int t = 0; t < 4; t++) new Worker(t).start(); }
  }`;
  const pair = (second: number) =>
    changed(
      workers,
      "for (int t = 0; t < 4; t++) new Worker(t).start();",
      `new Worker(0).start(); new Worker(${second}).start();`,
    );

  it("are found through a worker's field, unless the worker moves it on", () => {
    expect(found(workers)).toEqual(["DONE[id]"]);
    expect(found(changed(workers, "DONE[id] += i;", "{ DONE[id] += i; id++; }"))).toEqual([]);
  });

  it("are found at constant indexes, unless those are equal or a line apart", () => {
    expect(messageOf(pair(2))).toContain("8 bytes apart");
    expect([found(pair(0)), found(pair(16))]).toEqual([[], []]);
  });

  it("are found in a counter that is striped by the thread's id", () => {
    const striped = `import java.util.concurrent.atomic.*;
      public class Striped {
        private final AtomicLongArray cells = new AtomicLongArray(1024);
        private int slot() { return (int) Thread.currentThread().getId() & 63; }
        public void increment() { cells.incrementAndGet(slot()); }
      }`;
    expect(messageOf(striped)).toMatch(/element of cells that it writes by the thread's id.*Use a LongAdder/);
    expect(found(changed(striped, "(slot())", "(slot() * 16)"))).toEqual([]);
    expect(found(changed(striped, "incrementAndGet(slot())", "set(slot(), 1)"))).toEqual([]);
  });
});

describe("small objects that are created in a row, one for each thread", () => {
  const atomics = changed(
    ARRAY,
    ...[
      DECLARATION,
      "var counts = new AtomicLong[threads]; for (int c = 0; c < threads; c++) counts[c] = new AtomicLong();",
    ],
    ...["counts[id]++", "counts[id].incrementAndGet()"],
  );
  const cells = changed(atomics, "AtomicLong", "Cell", ".incrementAndGet()", ".value++");

  it("are found, with their size", () => {
    expect(messageOf(atomics)).toMatch(/own AtomicLong in counts.* 24 bytes apart.* 63% of cases.* 40 byte fields/);
  });

  it.for([
    ["a field", []],
    ["a local", ["int id = t;", "Cell own = counts[t];", "counts[id]", "own"]],
    ["a for-each", ["int t = 0; t < threads; t++", "Cell own : counts", "int id = t;", "", "counts[id]", "own"]],
    [
      "a list",
      [
        "new Cell[threads]",
        "new ArrayList<Cell>()",
        "counts[c] = new Cell()",
        "counts.add(new Cell())",
        "counts[id]",
        "counts.get(id)",
      ],
    ],
  ] as const)("are found through %s", ([, pairs]) => expect(found(changed(cells, ...pairs))).toEqual(["value"]));

  it("are found where they are the tasks themselves", () => {
    const source = `class Job implements Runnable {
      volatile int done;
      public void run() { for (int i = 0; i < 1_000_000; i++) done++; }
      public static void main(String[] args) {
        Job[] jobs = new Job[4];
        for (int t = 0; t < 4; t++) jobs[t] = new Job();
        for (Job job : jobs) new Thread(job).start();
      }
    }`;
    expect(found(source)).toEqual(["done"]);
    expect(found(changed(source, "int done;", "int done; final byte[] buffer = new byte[4096];"))).toEqual([]);
  });

  it.for([
    [
      "the advised padding",
      [
        "counts[c] = new Cell()",
        "counts[c] = new Wide()",
        "class Tally {",
        `class Tally { static class Wide extends Cell { ${bytes(40)} }`,
      ],
    ],
    ["a gap between them", ["counts[c] = new Cell();", "{ counts[c] = new Cell(); var gap = new long[8]; }"]],
    [
      "each made by its thread",
      ["for (int c = 0; c < threads; c++) counts[c] = new Cell();", "", "-> {", "-> { counts[id] = new Cell();"],
    ],
    ["every third one", ["counts[id]", "counts[3 * id]"]],
    ["readers only", ["counts[id].value++;", "if (counts[id].value < 0) return;"]],
  ] as const)("are silent with %s", ([, pairs]) => expect(found(changed(cells, ...pairs))).toEqual([]));
});

describe("a field beside one that is inherited from the JDK", () => {
  const gate = `import java.util.concurrent.locks.*;
    class Gate extends AbstractQueuedSynchronizer {
      volatile long polls;
      void flip() { for (int i = 0; i < 1_000_000; i++) setState(i); }
      void poll() { for (int i = 0; i < 1_000_000; i++) polls++; }
      public static void main(String[] args) {
        Gate gate = new Gate();
        new Thread(gate::flip).start();
        new Thread(gate::poll).start();
      }
    }`;

  it("is found once, and the padding goes below the JDK's class", () => {
    expect(found(gate)).toEqual(["polls"]);
    // The owner is at 12. On 25 the references follow it, at 16 and 20, and then the state.
    expect(messageOf(gate)).toMatch(
      /^AbstractQueuedSynchronizer.state \(offset 24\) and polls \(offset 32\).* between Gate and its superclass/,
    );
  });

  it("is found beside an atomic's value", () => {
    const source = changed(
      gate,
      "AbstractQueuedSynchronizer",
      "java.util.concurrent.atomic.AtomicLong",
      "setState(i)",
      "if (get() < 0) return",
    );
    expect(messageOf(source)).toMatch(/^polls \(offset 24\) and AtomicLong.value \(offset 16\)/);
  });

  it.for([
    [
      "padding",
      [
        "class Gate extends AbstractQueuedSynchronizer",
        `class Pad extends AbstractQueuedSynchronizer { ${bytes(64)} } class Gate extends Pad`,
      ],
    ],
    [
      "both threads on both",
      ["setState(i);", "setState((int) polls++);", "i++) polls++;", "i++) setState((int) polls++);"],
    ],
    ["a single write", ["for (int i = 0; i < 1_000_000; i++) setState(i);", "setState(1);"]],
  ] as const)("is silent with %s", ([, pairs]) => expect(found(changed(gate, ...pairs))).toEqual([]));

  it("is found beside a thread's interrupt flag, where the layout puts it in reach", () => {
    const source = `class Poller extends Thread {
      volatile long offered;
      public void run() { while (!Thread.currentThread().isInterrupted()) Thread.onSpinWait(); }
      public static void main(String[] args) {
        Poller poller = new Poller();
        poller.start();
        for (int i = 0; i < 1_000_000; i++) poller.offered++;
      }
    }`;
    expect(found(source, { cacheLine: 128 })).toEqual(["offered"]);
    // JDK 17 pads the end of a Thread.
    expect(found(source, { cacheLine: 128, jvm: "17" })).toEqual([]);
  });

  it("is found where it is spun on, beside a link that others compare and set", () => {
    const source = `import java.util.concurrent.atomic.*;
      class Waiter extends AtomicReference<Waiter> {
        volatile int state;
        void await() { for (;;) { if (state == 1) { state = 2; return; } Thread.onSpinWait(); } }
      }
      class Line {
        volatile Waiter last;
        void add(Waiter link) { for (;;) { Waiter end = last; if (end.compareAndSet(null, link)) break; } last = link; }
      }`;
    expect(found(source)).toEqual(["state"]);
  });
});
