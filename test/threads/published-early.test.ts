/** A volatile write orders only what comes before it (JLS 17.4.5), so it can't mend what is filled in afterwards. */
import { describe, expect, it } from "vitest";
import { changed, findingsIn } from "../advice/support";
import { CONF, FILL, flagged, LAZY, lazy, MESSAGE_PASSING } from "./cases";

const VOLATILE = ["private Conf conf", "private volatile Conf conf"];
const messages = (source: string | Record<string, string>) => findingsIn(source).map(({ message }) => message);
const unfixed = (source: string) => findingsIn(source).map(({ message, fix }) => fix ?? message);
const HALF_BUILT = [expect.stringContaining("can get it half built")];

describe("an object that is stored lazily and then filled in", () => {
  it("is found whether or not the field is volatile, with its steps", () => {
    const [plain, ...others] = findingsIn(LAZY);
    expect(others).toEqual([]);
    const race =
      "Lazy.get() stores an object in conf and then writes its field port, so another thread can get it half built.";
    expect(plain.message).toBe(`${race} Build it in a local variable, assign conf last, and make it volatile.`);
    expect(messages(changed(LAZY, ...VOLATILE))).toEqual([
      `${race} Build it in a local variable and assign conf last.`,
    ]);
    expect(plain.evidence.map(({ message }) => message)).toEqual([
      "One thread writes conf, in Lazy.get()",
      "One thread then writes its field port, in Conf.port(int)",
      "Another thread reads conf, in Lazy.get()",
    ]);
  });

  const GUILTY = [
    ["Conf", "conf = new Conf(); conf.port = 443;"],
    ["Conf", "this.conf = new Conf(); if (Math.random() > 0) this.conf.port(443);"],
    ["Conf", "Conf made = new Conf(); conf = made; made.port(443);"],
    ["Conf", "Conf made = conf = new Conf(); made.port(443);"],
    ["Conf", 'conf = new Conf(); conf.hosts.add("a");'],
    ["Conf", "conf = new Conf(); Conf.secure(conf);"],
    ["Conf", "conf = Conf.create(); conf.port(443);"],
    ["Map<String, String>", 'conf = new HashMap<>(); conf.put("a", "b");'],
    ["Map<String, String>", 'conf = new TreeMap<>(); List.of("a").forEach(key -> conf.put(key, key));'],
    ["List<String>", 'conf = new ArrayList<>(); Collections.addAll(conf, "a");'],
    ["Properties", "conf = new Properties(); try { conf.load(System.in); } catch (Exception e) {}"],
    ["Calendar", "conf = Calendar.getInstance(); conf.setLenient(false);"],
    ["int[]", "conf = new int[4]; for (int i = 0; i < 4; i++) conf[i] = i;"],
    ["int[]", "conf = new int[4]; Arrays.fill(conf, 1);"],
  ];
  it.for(GUILTY)("is found in a %s: %s", ([type, fill]) => {
    for (const modifiers of ["", "volatile", "static", "static volatile"])
      expect(messages(lazy(`${modifiers} ${type}`, fill)), modifiers).toEqual(HALF_BUILT);
  });

  it("is found across files and helpers", () => {
    const source = changed(
      lazy("volatile Conf", "create(); secure();"),
      CONF,
      "",
      "Conf get()",
      "private void create() { conf = new Conf(); } private void secure() { conf.port(443); } Conf get()",
    );
    expect(messages({ "Lazy.java": source, "Conf.java": `import java.util.*; ${CONF}` })).toEqual(HALF_BUILT);
  });

  it("is found with one test and no lock, if the field is volatile", () => {
    const unlocked = changed(LAZY, "synchronized (this)", "");
    expect(flagged(changed(unlocked, ...VOLATILE))).toEqual(["conf"]);
    expect(flagged(unlocked)).toEqual([]);
  });

  it.for([
    ["Conf", "Conf made = new Conf(); made.port(443); conf = made;"],
    ["Conf", "conf = new Conf(); System.out.println(conf.port);"],
    ["Conf", "conf = new Conf(); new Conf().port(443);"],
    ["Conf", "conf = new Conf(); conf.guardedPort(443);"],
    ["Conf", "conf = new Conf(); conf.isOpen = true;"],
    ["Conf", "conf = new Conf(); conf.addListener(() -> {});"],
    ["Map<String, String>", 'conf = new ConcurrentHashMap<>(); conf.put("a", "b");'],
    ["Map<String, String>", 'conf = Collections.synchronizedMap(new HashMap<>()); conf.put("a", "b");'],
    ["Thread", "conf = new Thread(() -> {}); conf.setDaemon(true); conf.start();"],
    ["ExecutorService", "conf = Executors.newCachedThreadPool(); conf.execute(() -> {});"],
    ["int[]", "int[] made = new int[4]; made[0] = 1; conf = made;"],
  ])("is silent in a volatile %s: %s", ([type, fill]) => expect(flagged(lazy(`volatile ${type}`, fill))).toEqual([]));

  it.for([
    [
      "a second flag says that it is complete",
      "(conf == null) {\n      sync",
      "(conf == null || !done) {\n      sync",
      FILL,
      `${FILL} done = true;`,
      "Conf get()",
      "volatile boolean done; Conf get()",
    ],
    ["every reader takes the lock", "Conf get()", "synchronized Conf get()"],
    ["it is changed by whoever uses it", " conf.port(443);", "", "return conf;", "conf.port(443); return conf;"],
    [
      "the lock is taken to use it",
      "Conf get()",
      "int get()",
      "return conf;",
      "synchronized (this) { return conf.port; }",
    ],
    ["only another field is read", "Conf get()", "int get()", "return conf;", "return conf.backlog;"],
  ])("is silent if %s", ([, ...pairs]) => expect(flagged(changed(lazy("volatile Conf", FILL), ...pairs))).toEqual([]));

  it("gets no bare volatile where an unknown call may fill it in", () => {
    const fill = "conf = new Conf(); elsewhere.Tools.prepare(conf);";
    expect(unfixed(lazy("Conf", fill))).toEqual([expect.stringContaining("which may change it")]);
    expect(flagged(lazy("volatile Conf", fill))).toEqual([]);
  });
});

describe("an object that replaces another and is then filled in", () => {
  const RELOAD = `import java.util.*;
    class Routes {
      private volatile Map<String, String> table = new HashMap<>();
      void reload(List<String> names) { table = new HashMap<>(); for (String name : names) table.put(name, name); }
      String find(String name) { return table.get(name); }
    }`;

  it.for([
    ["as it is"],
    [
      "in an array",
      "Map<String, String> table = new HashMap<>()",
      "String[] table",
      "new HashMap<>()",
      "new String[9]",
      "table.put(name, name)",
      "table[name.length()] = name",
      "table.get(name)",
      "table[0]",
    ],
    ["where only the writer locks", "void reload", "synchronized void reload"],
    ["where it is static", "private", "static", "void reload", "static void reload"],
    [
      "with a reader in another class",
      "private",
      "static",
      "String find",
      "} class User { String find",
      "return table",
      "return Routes.table",
    ],
    [
      "behind a private getter",
      "return table.get(name); }",
      "return all().get(name); } private Map<String, String> all() { return table; }",
    ],
  ])("is found %s", ([, ...pairs]) => expect(flagged(changed(RELOAD, ...pairs))).toEqual(["table"]));

  it.for([
    ["both lock", "void reload", "synchronized void reload", "String find", "synchronized String find"],
    ["nothing shows a second thread", "volatile", ""],
    ["the map is concurrent", "new HashMap", "new java.util.concurrent.ConcurrentHashMap"],
    ["a constructor does it", "void reload", "Routes"],
    [
      "a helper grows it for a caller that goes on to use it",
      "table = new HashMap<>(); for",
      "if (table.size() > 9) return; grow(); for",
      "String find",
      "private void grow() { table = new HashMap<>(table); } String find",
    ],
    ["the reader only tests it", "table.get(name)", 'table == null ? "" : name'],
    ["it is replaced on one branch and used on all", "{ table = new", "{ if (names.isEmpty()) table = new"],
  ])("is silent if %s", ([, ...pairs]) => expect(flagged(changed(RELOAD, ...pairs))).toEqual([]));
});

describe("an object that is put into a concurrent container and then filled in", () => {
  const REGISTRY = `import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*;
    class Registry {
      private final Map<String, Conf> all = new ConcurrentHashMap<>();
      void add(String name) { Conf made = new Conf(); all.put(name, made); made.port(443); }
      Conf find(String name) { return all.get(name); }
    } ${CONF}`;
  const REFERENCE = [
    "Map<String, Conf> all = new ConcurrentHashMap",
    "AtomicReference<Conf> all = new AtomicReference",
    "get(name)",
    "get()",
  ];

  it.for([
    ["put"],
    ["put", "private final", "private static final"],
    ["set", ...REFERENCE, "put(name, made)", "set(made)"],
    ["compareAndSet", ...REFERENCE, "all.put(name, made);", "if (all.compareAndSet(null, made))"],
  ])("is found at the %s", ([call, ...pairs]) => {
    expect(flagged(changed(REGISTRY, ...pairs))).toEqual([call]);
    expect(findingsIn(changed(REGISTRY, ...pairs))[0].fix).toBeUndefined();
  });

  it.for([
    ["it is filled in first", "all.put(name, made); made.port(443);", "made.port(443); all.put(name, made);"],
    ["the map is not concurrent", "ConcurrentHashMap", "HashMap"],
    ["both lock", "void add(", "synchronized void add(", "Conf find", "synchronized Conf find"],
    ["nothing takes it out", "return all.get(name)", "return null"],
  ])("is silent if %s", ([, ...pairs]) => expect(flagged(changed(REGISTRY, ...pairs))).toEqual([]));
});

describe("with a thread that the sources start", () => {
  const POLLED = `import java.util.*;
    class Main {
      static Conf conf;
      public static void main(String[] args) {
        new Thread(() -> { while (conf == null) {} System.out.println(conf.port); }).start();
        ${FILL}
      }
    } ${CONF}`;

  it("an object is found, unless the thread starts afterwards", () => {
    expect(messages(POLLED)).toEqual(HALF_BUILT);
    expect(messages(changed(POLLED, "static Conf conf", "static volatile Conf conf"))).toEqual(HALF_BUILT);
    expect(messages(changed(POLLED, FILL, "", "new Thread", `${FILL} new Thread`))).toEqual([]);
  });

  it.for([
    ["ready = true; data = 42;", "return ready ? data : -1;"],
    ["ready = true; data = 42;", "while (!ready) {} return data;"],
    ["more = 1; ready = true; data = 42;", "return ready ? more + data : -1;"],
  ])("a flag that comes before its data is found, and gets no fix: %s %s", ([send, receive]) => {
    const source = changed(
      MESSAGE_PASSING,
      "data = 42; ready = true;",
      send,
      "return ready ? data : -1;",
      receive,
      "int data",
      "int data, more",
    );
    for (const each of [source, changed(source, "boolean ready", "volatile boolean ready")])
      expect(unfixed(each)).toEqual([expect.stringContaining("Write ready last")]);
  });

  it("a flag that stays up while its data changes is silent", () => {
    const send = "ready = true; for (int i = 0; i < 9; i++) data = i; ready = false;";
    expect(
      flagged(changed(MESSAGE_PASSING, "data = 42; ready = true;", send, "boolean ready", "volatile boolean ready")),
    ).toEqual([]);
  });
});

it("a double-checked flag that comes before its data is found, and gets no fix", () => {
  const source = `class Table { boolean done; int low, high;
    int span() { if (!done) synchronized (this) { if (!done) { low = 1; done = true; high = 9; } } return high - low; } }`;
  const fixed = changed(source, "boolean done", "volatile boolean done");
  for (const each of [source, fixed]) expect(unfixed(each)).toEqual([expect.stringContaining("Write done last")]);
  expect(flagged(changed(fixed, "done = true; high = 9;", "high = 9; done = true;"))).toEqual([]);
});

it("a double-checked flag that comes before a collection is filled is found", () => {
  const source = `import java.util.*; class Table { volatile boolean done; final Map<String, String> all = new HashMap<>();
    String get(String key) { if (!done) synchronized (this) { if (!done) { done = true; all.put("a", "b"); } } return all.get(key); } }`;
  expect(unfixed(source)).toEqual([
    "Table.get(String) writes done and then changes all, so another thread can see the new done and the old all. Write done last.",
  ]);
  expect(unfixed(changed(source, "done = true; ", "", '"b");', '"b"); done = true;'))).toEqual([]);
  expect(unfixed(changed(source, "return all.get(key);", "synchronized (this) { return all.get(key); }"))).toEqual([]);
});
