import { describe, expect, it } from "vitest";
import { sharingLine } from "../../server/src/present/thread-wording";
import { drawAffinity } from "../../webview/src/affinity/elements";
import { foldChain } from "../../webview/src/chain/fold";
import { rowLabel } from "../../webview/src/chain/labels";
import { changed, SESSIONS, underlined } from "../advice/support";
import { analyzeSources } from "../../server/tools/support/analyze";
import { COUNTERS } from "./cases";

const IMPORTS = "import java.util.*; import java.util.concurrent.*; import java.util.stream.*;\n";

describe("thread escape", () => {
  const evidenceAfter = (code: string) =>
    analyzeSources(`${IMPORTS}class Tally {
      int count;
      static Tally current;
      static final BlockingQueue<Tally> QUEUE = new LinkedBlockingQueue<>();
      static final Map<String, Tally> MAP = new ConcurrentHashMap<>();
      void add() { count++; }
      public static void main(String[] args) throws Exception { Tally tally = new Tally(); tally.add(); ${code} }
    }`).classes.find(({ name }) => name === "Tally")!.fields[0].sharing?.evidence;

  it.for([
    "new Thread(tally::add).start();",
    "Thread.ofVirtual().start(tally::add);",
    "Executors.newCachedThreadPool().submit(() -> tally.add());",
    "CompletableFuture.runAsync(tally::add).join();",
    "List.of(1, 2).parallelStream().forEach(each -> tally.add());",
    "current = tally; new Thread(() -> current.add()).start();",
    "QUEUE.put(tally); new Thread(() -> QUEUE.poll().add()).start();",
    'MAP.put("a", tally); new Thread(() -> MAP.get("a").add()).start();',
  ])("follows %s", (code) => expect(evidenceAfter(code)).toBe("threads"));

  it.for([
    "current = tally; QUEUE.put(tally);",
    "new Thread(() -> new Tally().add()).start();",
    "List.of(1, 2).stream().forEach(each -> tally.add());",
    "List.of(1, 2).parallelStream().forEach(each -> new Tally().add());",
  ])("finds none in %s", (code) => expect(evidenceAfter(code)).toBeUndefined());

  it("reads what a library means to share", () => {
    const { fields } = analyzeSources(`import java.lang.invoke.*;
      class Pool {
        static final VarHandle STATE = MethodHandles.lookup().findVarHandle(Pool.class, "state", int.class);
        volatile boolean closed;
        int size, state, plain;
        synchronized void add() { size++; }
        synchronized int size() { return size; }
        boolean claim() { return STATE.compareAndSet(this, 0, 1); }
        void close() { closed = true; }
        void other() { plain++; }
      }`).classes[0];
    expect(fields.map(({ sharing }) => sharing && sharingLine(sharing))).toEqual([
      "Other threads could reach it, as a volatile: written by Pool.close().",
      "Likely shared between threads, under the lock of this: written by Pool.add(); read by Pool.size().",
      "Likely shared between threads, through a handle: written by Pool.claim().",
      undefined,
    ]);
  });
});

describe("fields that different threads write", () => {
  const kindsOfEdges = (report) =>
    drawAffinity(report).elements.flatMap(({ data, classes }) => (data.source ? classes : []));

  it("pull apart, and are in no group, though they are used together", () => {
    const [report] = analyzeSources(COUNTERS).classes;
    expect(report).toMatchObject({
      affinity: [{ a: "left", b: "right" }],
      apart: [{ a: "left", b: "right" }],
      groups: [],
    });
    expect(kindsOfEdges(report)).toEqual(["apart"]);
    expect(drawAffinity(report).elements.filter(({ classes }) => classes.includes("shared"))).toHaveLength(2);
  });

  it("are a group with no threads", () => {
    const [report] = analyzeSources(changed(COUNTERS, ".start()", ".run()")).classes;
    expect(report).toMatchObject({ apart: undefined, groups: [expect.arrayContaining(["left", "right"])] });
    expect(kindsOfEdges(report)).toEqual(["group", "pair"]);
  });

  it("are not brought together by inlining", () => {
    const second = [
      "void hit()",
      "private final AtomicLong misses = new AtomicLong(); void miss() { misses.incrementAndGet(); } void hit()",
    ];
    const run = `void run(Session one) {
      new Thread(() -> { for (;;) one.hit(); }).start();
      new Thread(() -> { for (;;) one.miss(); }).start();
    } void connect()`;
    expect(underlined(changed(SESSIONS, ...second))).toContain("inline-object hits");
    expect(underlined(changed(SESSIONS, ...second, "void connect()", run))).toEqual([]);
  });
});

describe("fences in a chain", () => {
  /** A `|` stands for each. */
  const rowsOf = (body: string, members = "") => {
    const { methods } = analyzeSources(
      `class Box {
      Object a, b, c; volatile Object flag; static final java.util.concurrent.locks.Lock LOCK = null;
      void run(boolean early) { ${body} } ${members} }`,
      { fields: "references" },
    );
    return foldChain(
      methods.find(({ name }) => name === "run")!,
      new Set(),
    )
      .states.flatMap(({ rows }) => rows)
      .map((row) => `${row.fenceAbove ? "|" : ""}${rowLabel(row).replace("this.", "")}${row.fenceBelow ? "|" : ""}`)
      .join(" ");
  };

  it.for([
    ["a = b; flag = c;", "b a= c |flag="],
    ["a = flag;", "flag| a="],
    ["a = null; synchronized (this) { b = c; } a = null;", "a= |c b=| a="],
    ["synchronized (this) { a = null; synchronized (LOCK) { b = null; } c = null; }", "|a= |b=| c=|"],
    ["a = null; LOCK.lock(); try { b = c; } finally { LOCK.unlock(); } a = null;", "a= |c b=| a="],
    ["LOCK.lock(); if (early) { LOCK.unlock(); return; } b = c; LOCK.unlock(); a = null;", "|c b=| a="],
    ["a = null; set(); c = null;", "a= |b=| c=", "synchronized void set() { b = null; }"],
    ["synchronized (this) { a = null; set(); c = null; }", "|a= b= c=|", "void set() { b = null; }"],
    ["set();", "▸ set(…)|", "synchronized void set() { a = b = c; }"],
    ["a = b;", "b a="],
  ])("%s", ([body, rows, members]) => expect(rowsOf(body, members)).toBe(rows));
});
