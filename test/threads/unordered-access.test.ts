/** Litmus cases. What is ordered and what is not follows from JLS 17.4.5 and the documentation of java.util.concurrent. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fewest } from "../../server/src/concurrency/fewest";
import { applied, changed, findingsIn } from "../advice/support";
import { DOUBLE_CHECK, flagged, MESSAGE_PASSING, STOP_FLAG, STORE_BUFFERING } from "./cases";

const twins = (source: string, cases: Record<string, string[]>) =>
  Object.entries(cases).map(([name, pairs]) => ({ name, twin: () => changed(source, ...pairs) }));

const START = "Thread sender = new Thread(() -> box.send());\n    sender.start();";
/** Message passing, with the sender started in another way and never joined. */
const startedBy = (code: string, members = "") =>
  "import java.util.*;\nimport java.util.concurrent.*;\nimport java.util.stream.*;\n" +
  changed(MESSAGE_PASSING, START, code, "sender.join();", "", "int data;", `int data; ${members}`);

describe("message passing", () => {
  it("is found, with its cycle", () => {
    const [finding, ...others] = findingsIn(MESSAGE_PASSING);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ rule: "unordered-access", line: 3, fix: { title: "Make ready volatile" } });
    expect(finding.message).toBe(
      "Mailbox.send() in the thread started at T.java:12 writes data and then ready, but Mailbox.receive() in the main thread can see the new ready and the old data. Make ready volatile.",
    );
    expect(finding.evidence.map(({ line, message }) => `${line} ${message}`)).toEqual([
      "5 One thread writes data, in Mailbox.send()",
      "5 One thread then writes ready, in Mailbox.send()",
      "7 Another thread reads ready, in Mailbox.receive()",
      "7 Another thread then reads data, in Mailbox.receive()",
    ]);
  });

  it.for([
    ["new Thread(new Runnable() { public void run() { box.send(); } }).start();"],
    ["new Thread() { public void run() { box.send(); } }.start();"],
    [
      "new Thread(new Sender(box)).start();",
      "record Sender(Mailbox box) implements Runnable { public void run() { box.send(); } }",
    ],
    [
      "new Sender(box).start();",
      "static class Sender extends Thread { final Mailbox to; Sender(Mailbox to) { this.to = to; } public void run() { to.send(); } }",
    ],
    ["new Thread(box.new Sender()).start();", "class Sender implements Runnable { public void run() { send(); } }"],
    ["Thread.startVirtualThread(box::send);"],
    ['Thread.ofVirtual().name("sender").start(box::send);'],
    ["Executors.newSingleThreadExecutor().execute(box::send);"],
    ["ForkJoinPool.commonPool().submit(() -> box.send());"],
    ["CompletableFuture.runAsync(box::send);"],
    ["CompletableFuture.runAsync(box::send, Executors.newCachedThreadPool());"],
    ["new Thread(new FutureTask<>(box::send, 1)).start();"],
    ["Thread[] all = new Thread[1]; all[0] = new Thread(box::send); for (Thread each : all) each.start();"],
    ["List<Thread> all = new ArrayList<>(); all.add(new Thread(box::send)); for (Thread each : all) each.start();"],
    ["inBackground(box::send);", "static void inBackground(Runnable task) { new Thread(task).start(); }"],
    ["current = box; new Thread(() -> current.send()).start();", "static Mailbox current;"],
    ["IntStream.range(0, 9).parallel().forEach(i -> { if (box.receive() < 0) box.send(); });"],
  ])("is found through %s", ([code, members]) => expect(flagged(startedBy(code, members))).toEqual(["ready"]));

  it.for([
    ["((Runnable) box::send).run();"],
    ["new Thread(box::send);"],
    ["new Thread(box::send).run();"],
    ["Executors.newCachedThreadPool().submit(box::send).get();"],
    ["CompletableFuture.runAsync(box::send).join();"],
    ["CompletableFuture.runAsync(box::send).thenRunAsync(box::receive).join();"],
    ["try (var pool = Executors.newVirtualThreadPerTaskExecutor()) { pool.execute(box::send); }"],
    ["var done = new CountDownLatch(1); new Thread(() -> { box.send(); done.countDown(); }).start(); done.await();"],
    ["var one = Executors.newSingleThreadExecutor(); one.execute(box::send); one.submit(box::receive).get();"],
    ["var one = Executors.newFixedThreadPool(1); one.execute(box::send); one.submit(box::receive).get();"],
    ["if (args.length > 0) { new Thread(box::send).start(); return; }"],
    ["IntStream.range(0, 9).forEach(i -> { if (box.receive() < 0) box.send(); });"],
    [
      "for (int i = 0; i < 4; i++) { var own = new Mailbox(); new Thread(() -> { own.receive(); own.send(); }).start(); }",
    ],
    [
      "var queue = new LinkedBlockingQueue<Mailbox>(); new Thread(() -> { box.send(); queue.add(box); }).start(); queue.take();",
    ],
    ["Executor direct = Runnable::run; direct.execute(box::send);"],
  ])("is silent with %s", ([code]) => expect(flagged(startedBy(code))).toEqual([]));

  it.for(
    twins(MESSAGE_PASSING, {
      volatile: ["boolean ready", "volatile boolean ready"],
      "a common monitor": ["void send", "synchronized void send", "int receive", "synchronized int receive"],
      "a common lock": [
        ...[
          "int data;",
          "int data; final java.util.concurrent.locks.ReadWriteLock lock = new java.util.concurrent.locks.ReentrantReadWriteLock();",
        ],
        ...[
          "data = 42; ready = true;",
          "lock.writeLock().lock(); try { data = 42; ready = true; } finally { lock.writeLock().unlock(); }",
        ],
        ...[
          "return ready ? data : -1;",
          "lock.readLock().lock(); try { return ready ? data : -1; } finally { lock.readLock().unlock(); }",
        ],
      ],
      "a join": ["sender.start();", "sender.start(); sender.join();"],
      "a volatile that is written later and read earlier": [
        "int data;",
        "int data; volatile boolean sent;",
        "ready = true;",
        "ready = true; sent = true;",
        "return ready",
        "return sent && ready",
      ],
      "an atomic that is set later and read earlier": [
        "int data;",
        "int data; final java.util.concurrent.atomic.AtomicBoolean sent = new java.util.concurrent.atomic.AtomicBoolean();",
        "ready = true;",
        "ready = true; sent.set(true);",
        "return ready",
        "return sent.get() && ready",
      ],
      "a semaphore for a lock": [
        "int data;",
        "int data; final java.util.concurrent.Semaphore turn = new java.util.concurrent.Semaphore(1);",
        "data = 42; ready = true;",
        "turn.acquireUninterruptibly(); data = 42; ready = true; turn.release();",
        "return ready ? data : -1;",
        "turn.acquireUninterruptibly(); try { return ready ? data : -1; } finally { turn.release(); }",
      ],
      "a start that comes later": ["sender.start();", "", "sender.join();", "sender.start();"],
      confinement: ["box.send()", "new Mailbox().send()"],
      "a flag that guards nothing": ["ready ? data : -1", "ready ? 1 : -1"],
      fences: ["data = 42;", "data = 42; java.lang.invoke.VarHandle.releaseFence();"],
    }),
  )("is silent with $name", ({ twin }) => expect(flagged(twin())).toEqual([]));

  it("is found beside a method that is only named like one that waits", () => {
    expect(
      flagged(changed(MESSAGE_PASSING, "data = 42;", "data = 42; await();", "int data;", "int data; void await() {}")),
    ).toEqual(["ready"]);
  });

  it("is found where only the writer locks", () => {
    expect(flagged(changed(MESSAGE_PASSING, "void send", "synchronized void send"))).toEqual(["ready"]);
  });

  it("is found where a new object is the flag", () => {
    const source = changed(
      MESSAGE_PASSING,
      ...["boolean ready;", "Note note; static class Note { int text = 1; }"],
      ...["data = 42; ready = true;", "note = new Note();", "ready ? data", "note != null ? note.text"],
    );
    expect(flagged(source)).toEqual(["note"]);
    expect(flagged(changed(source, "int text", "final int text"))).toEqual([]);
  });

  it("asks for one volatile where that orders two flags", () => {
    const source = changed(
      MESSAGE_PASSING,
      ...["boolean ready;", "boolean ready, sealed;", "ready = true;", "ready = true; sealed = true;"],
      ...["ready ? data", "sealed && ready ? data"],
    );
    expect(flagged(source)).toEqual(["sealed"]);
  });
});

describe("store buffering", () => {
  it("needs both flags volatile", () => {
    expect(findingsIn(STORE_BUFFERING).map(({ fix }) => fix!.title)).toEqual([
      expect.stringMatching(/^Make (wantsA and wantsB|wantsB and wantsA) volatile$/),
    ]);
    const half = changed(STORE_BUFFERING, "boolean wantsA, wantsB", "volatile boolean wantsA; static boolean wantsB");
    expect(flagged(half)).toEqual(["wantsB"]);
  });

  it.for(
    twins(STORE_BUFFERING, {
      volatile: ["static boolean", "static volatile boolean"],
      "a common lock": ["void a()", "synchronized void a()", "void b()", "synchronized void b()"],
      "a join": ["first.start();", "first.start(); first.join();"],
      fences: ["= true;", "= true; java.lang.invoke.VarHandle.fullFence();"],
      confinement: [
        "static boolean",
        "boolean",
        "static void a",
        "void a",
        "static void b",
        "void b",
        "Dekker::",
        "new Dekker()::",
      ],
    }),
  )("is silent with $name", ({ twin }) => expect(flagged(twin())).toEqual([]));
});

describe("double-checked locking", () => {
  it.for(
    twins(DOUBLE_CHECK, {
      "as it is usually written": [],
      "with an early return": [
        "if (instance == null) {\n",
        "Registry seen = instance; if (seen != null) return seen; {\n",
      ],
      "of a library's mutable object": [
        "static Registry",
        "static Object",
        "new Registry()",
        "new java.util.HashMap<>()",
      ],
    }),
  )("is found $name", ({ twin }) => expect(flagged(twin())).toEqual(["instance"]));

  it.for(
    twins(DOUBLE_CHECK, {
      volatile: ["private static", "private static volatile"],
      "a common lock": ["public static", "public static synchronized"],
      "only final fields": ["private int size = 16", "private final Object lock = new Object()"],
      "a string": ["static Registry", "static String", "new Registry()", 'new String("name")'],
      "no lock, and so no sign of threads": ["synchronized (Registry.class)", ""],
    }),
  )("is silent with $name", ({ twin }) => expect(flagged(twin())).toEqual([]));

  it("is found for an array only if it was filled first", () => {
    const table = (fill: string) =>
      changed(
        DOUBLE_CHECK,
        "static Registry",
        "static int[]",
        "instance = new Registry();",
        `{ int[] made = new int[4]; ${fill} instance = made; }`,
      );
    expect(flagged(table("made[0] = 1;"))).toEqual(["instance"]);
    expect(flagged(table(""))).toEqual([]);
  });

  it("is silent on a flag that only saves closing twice", () => {
    const source = `class Door { boolean closed; int code;
      void close() { if (closed) return; synchronized (this) { if (closed) return; code = 0; closed = true; } } }`;
    expect(flagged(source)).toEqual([]);
  });
});

describe("a loop on a flag", () => {
  it("is found", () => expect(flagged(STOP_FLAG)).toEqual(["running"]));

  it("is found in a library, if it does nothing but wait", () => {
    const source =
      "class Gate { boolean open; void open() { open = true; } void pass() { while (!open) Thread.onSpinWait(); } }";
    expect(flagged(source)).toEqual(["open"]);
  });

  it.for(
    twins(STOP_FLAG, {
      volatile: ["boolean running", "volatile boolean running"],
      "a lock in the loop": ["passes++;", "synchronized (this) { passes++; }"],
      "a call that may lock": ["passes++;", "task.run();", "long passes", "Runnable task"],
      "no thread": ["new Thread(this::poll).start();", "poll();"],
      "a setting": ["stop() { running = false; }", "configure(boolean value) { running = value; }"],
    }),
  )("is silent with $name", ({ twin }) => expect(flagged(twin())).toEqual([]));

  it("is silent on a walk along links", () => {
    const source = `class Link { Link next; boolean last; void end() { last = true; }
      Link find() { Link at = this; for (; !at.last; at = at.next) {} return at; } }`;
    expect(flagged(source)).toEqual([]);
  });
});

describe("the quick fix", () => {
  it.for([
    ["boolean ready;", "volatile boolean ready;"],
    [
      '@java.lang.Deprecated(since = "(") private /* flag */ boolean ready = false;',
      '@java.lang.Deprecated(since = "(") private /* flag */ volatile boolean ready = false;',
    ],
    [
      "private boolean a, ready = 1 < Math.max(1, 0),b;",
      "private boolean a; private volatile boolean ready = 1 < Math.max(1, 0); private boolean b;",
    ],
  ])("rewrites %s", ([before, after]) => {
    const source = changed(MESSAGE_PASSING, "boolean ready;", before);
    expect(applied(source, findingsIn(source)[0].fix!)).toBe(changed(MESSAGE_PASSING, "boolean ready;", after));
  });

  it.for([MESSAGE_PASSING, STORE_BUFFERING, DOUBLE_CHECK, STOP_FLAG])("leaves no finding (%#)", (source) => {
    expect(findingsIn(applied(source, findingsIn(source)[0].fix!))).toEqual([]);
  });
});

it("chooses as few fields as trying every set does", () => {
  const way = fc.uniqueArray(fc.nat(5), { minLength: 1, maxLength: 2 });
  const property = fc.property(fc.array(fc.array(way, { minLength: 1, maxLength: 3 }), { maxLength: 6 }), (needs) => {
    const meets = (set: number[]) =>
      needs.every((ways) => ways.some((each) => each.every((item) => set.includes(item))));
    const sets = Array.from({ length: 64 }, (_, bits) => [0, 1, 2, 3, 4, 5].filter((item) => bits & (1 << item)));
    const chosen = [...fewest(needs)];
    expect(meets(chosen)).toBe(true);
    expect(chosen).toHaveLength(Math.min(...sets.filter(meets).map(({ length }) => length)));
  });
  fc.assert(property, { seed: 7 });
});
