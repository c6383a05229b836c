import { describe, expect, test } from "vitest";
import { changed, findingsIn, SESSIONS, underlined } from "./support";

const ATOMIC = "private final AtomicLong hits = new AtomicLong();";
const BOXED = changed(
  SESSIONS,
  ...[ATOMIC, "private Long hits = 0L;", "hits.incrementAndGet()", "hits++", "hits.get()", "hits"],
);
const HOLDER = changed(
  SESSIONS,
  ...[ATOMIC, "static final class Tally { long value; long get() { return value; } } final Tally hits = new Tally();"],
  ...["hits.incrementAndGet()", "hits.value++"],
);

test("names the field, the hot methods, and why there are many objects", () => {
  const [finding, ...others] = findingsIn(SESSIONS);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: "inline-object", class: "Sessions$Session", line: 6, column: 30, length: 4 });
  expect(finding.message).toContain("volatile long");
  expect(finding.fix?.title).toBe("Make hits a volatile long");
  expect(finding.evidence.map(({ line, message }) => `${line} ${message.replace(/\d+%/, "N%")}`)).toEqual([
    "6 Sessions.Session.hits is at offset 12 of 16 bytes, and starts the chain hits → AtomicLong.value",
    "8 Sessions.Session.count() makes N% of the hops through Sessions.Session.hits",
    "7 Sessions.Session.hit() makes N% of the hops through Sessions.Session.hits",
    "11 Sessions.open holds many Sessions.Session",
    "13 Sessions.connect() creates them",
  ]);
});

const LINKED = changed(
  SESSIONS,
  ...["void hit()", "Session next; void hit()", "List<Session> open = new ArrayList<>()", "Session first = null"],
  ...["open.add(new Session())", "first.next = new Session()"],
  ...["Session each : open", "Session each = first; each != null; each = each.next"],
);

test.each([
  ["objects in a linked list", LINKED, "volatile long"],
  ["a boxed number", BOXED, "declare it as long"],
  ["a tiny holder", HOLDER, "Move value into this class"],
])("finds %s", (_, source, advice) => {
  expect(underlined(source)).toEqual(["inline-object hits"]);
  expect(findingsIn(source)[0].message).toContain(advice);
});

describe("stays silent when", () => {
  const adding = (member: string): string[] => ["void hit()", `${member} void hit()`];
  test.each([
    ["a getter returns the wrapper", SESSIONS, adding("AtomicLong get() { return hits; }")],
    ["it is passed on", SESSIONS, adding("void to(List<Object> all) { all.add(hits); }")],
    ["it goes into an array", SESSIONS, adding("void to(Object[] all) { var h = hits; h.get(); all[0] = h; }")],
    ["a method reference takes it", SESSIONS, adding("Runnable task() { return hits::get; }")],
    ["it is a lock", SESSIONS, adding("void locked() { synchronized (hits) { hit(); } }")],
    ["it is public", SESSIONS, ["private final AtomicLong", "public final AtomicLong"]],
    [
      "it comes from outside",
      SESSIONS,
      ["hits = new AtomicLong();", "hits = Shared.ONE; static class Shared { static AtomicLong ONE; }"],
    ],
    ["two fields share it", SESSIONS, [ATOMIC, "final AtomicLong hits, alias; { alias = hits = new AtomicLong(); }"]],
    [
      "it is replaced",
      SESSIONS,
      ["final AtomicLong", "AtomicLong", ...adding("void reset() { hits = new AtomicLong(); }")],
    ],
    ["it is a subclass", SESSIONS, ["new AtomicLong()", "new AtomicLong() {}"]],
    [
      "it is an adder, which spreads its cells",
      SESSIONS,
      ["AtomicLong", "LongAdder", "incrementAndGet", "increment", "hits.get()", "hits.sum()"],
    ],
    [
      "there is one object",
      SESSIONS,
      [
        "List<Session> open = new ArrayList<>()",
        "Session open = new Session()",
        "open.add(new Session());",
        "",
        "for (Session each : open) sum += each",
        "for (int i = 0; i < 99; i++) sum += open",
      ],
    ],
    ["nothing walks their links", LINKED, ["each = each.next", "each = first"]],
    [
      "a registry holds them by name",
      SESSIONS,
      [
        "List<Session> open = new ArrayList<>()",
        "Map<String, Session> open = null",
        "add(",
        'put("", ',
        ": open",
        ": open.values()",
      ],
    ],
    [
      "the loop stays on one of them",
      SESSIONS,
      ["for (Session each : open)", "Session each = open.get(0); for (int i = 0; i < 99; i++)"],
    ],
    ["each has a thread", SESSIONS, adding("Thread worker;")],
    [
      "each is closed",
      SESSIONS,
      ["class Session {", "class Session implements java.io.Closeable { public void close() {}"],
    ],
    ["each holds something to close", SESSIONS, adding("interface Link extends AutoCloseable {} Link link;")],
    ["each builds a list", SESSIONS, adding("final List<String> log = new ArrayList<>();")],
    ["each is large", SESSIONS, adding("long a, b, c, d, e, f, g, h, i, j, k;")],
    ["the objects are made once", SESSIONS, ["void connect()", "Sessions()"]],
    ["the hop is cold", SESSIONS, ["sum += each.count()", "sum++", "hits.incrementAndGet();", ""]],
    ["the box starts as null", BOXED, ["hits = 0L", "hits"]],
    ["the box may become null", BOXED, adding("void set(Long value) { hits = value; }")],
    ["the box is never updated", BOXED, ["hits++", "hits.toString()"]],
    ["the holder hands itself out", HOLDER, ["long get()", "Tally self() { return this; } long get()"]],
    ["the holder has an interface", HOLDER, ["class Tally", "class Tally implements Cloneable"]],
    ["the holder leads further", HOLDER, ["long value;", "long value; long[] history;"]],
    ["the holder is not tiny", HOLDER, ["long value;", "long value, least, most;"]],
  ])("%s", (_, source, pairs) => {
    expect(underlined(changed(source, ...pairs))).toEqual([]);
  });
});

describe("suppression", () => {
  const annotated = (target: string, annotation: string): string[] =>
    underlined(changed(SESSIONS, target, `${annotation} ${target}`));

  test.each([
    [ATOMIC, '@SuppressWarnings("oopredictor:inline-object")'],
    ["public static class", '@SuppressWarnings({"unused", "oopredictor"})'],
    ["public class", '@java.lang.SuppressWarnings(value = "all")'],
  ])("on %s with %s", (target, annotation) => {
    expect(annotated(target, annotation)).toEqual([]);
  });

  test.each([
    [ATOMIC, '@SuppressWarnings("oopredictor:repeated-load")'],
    [ATOMIC, '@Named("oopredictor")'],
    ["void hit()", '@SuppressWarnings("oopredictor")'],
  ])("not on %s with %s", (target, annotation) => {
    expect(annotated(target, annotation)).toEqual(["inline-object hits"]);
  });

  test("by setting", () => {
    expect(underlined(SESSIONS, { disabledRules: ["inline-object"] })).toEqual([]);
  });
});
