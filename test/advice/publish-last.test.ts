import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../fixtures/workspace";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { FILL, LAZY, lazy } from "../threads/cases";
import { applied, changed, findingsIn } from "./support";

const jdk = toolOrSkip("Assigning a field last, on a JVM", () => requireJdk(17));
const fixed = (source: string): string => applied(source, findingsIn(source)[0].fix!);
const lines = (...statements: string[]): string => statements.join("\n          ");

test.each(["\n", "\r\n"])("it builds in a local, and keeps the layout and the comments (%#)", (end) => {
  const before = lazy("Conf", lines("conf = new Conf();", "this.conf.port(443); // TLS", "System.gc();"));
  const after = lazy(
    "volatile Conf",
    lines("Conf newConf = new Conf();", "newConf.port(443); // TLS", "conf = newConf;", "System.gc();"),
  );
  expect(fixed(before.replaceAll("\n", end))).toBe(after.replaceAll("\n", end));
});

/** Each with what a caller is to get. */
const FIXABLE = [
  ["Conf", FILL, "get().port", "443"],
  ["static volatile Conf", "Lazy.conf = new Conf(); conf.port = conf.port + 1;", "get().port", "81"],
  ["Conf", "Conf made = new Conf(); conf = made; made.port(443);", "get().port", "443"],
  ["Conf", "Conf made; conf = made = new Conf(); made.port(443);", "get().port", "443"],
  ["Conf", "int newConf = 7; conf = Conf.create(); if (newConf > 0) conf.port(newConf);", "get().port", "7"],
  ["Conf", 'conf = new Conf(); Conf.secure(conf); conf.hosts.add("a");', "get().hosts", "[a]"],
  [
    "Map<String, Integer>",
    'conf = new TreeMap<>(); for (String key : List.of("a", "bb")) conf.put(key, key.length());',
    "get()",
    "{a=1, bb=2}",
  ],
  ["int[]", "conf = new int[3]; for (int i = 0; i < 3; i++) conf[i] = i * i;", "get()[2]", "4"],
];

test.each(FIXABLE)("it leaves no finding in a %s: %s", (type, fill) => {
  expect(findingsIn(fixed(lazy(type, fill)))).toEqual([]);
});

test("it mends every store of the field", () => {
  const source = changed(
    lazy("volatile Conf", FILL),
    "Conf get()",
    "void reset() { conf = new Conf(); conf.port(80); } Conf get()",
  );
  expect(findingsIn(fixed(source))).toEqual([]);
});

describe("there is a finding but no fix when", () => {
  test.each([
    ["a helper reads the field", "conf = new Conf(); secure();", "void secure() { conf.port(443); }"],
    ["an argument needs the field", "conf = new Conf(); conf.port(usual());", "int usual() { return conf.port + 1; }"],
    ["unknown code runs in between", "conf = new Conf(); task.run(); conf.port(443);", "Runnable task;"],
    ["another field says that it is set", "conf = new Conf(); isSet = true; conf.port(443);", "boolean isSet;"],
    ["a thread starts in between", "conf = new Conf(); new Thread(task).start(); conf.port(443);", "Runnable task;"],
    [
      "the method may return in between",
      "conf = new Conf(); if (plain) return conf; conf.port(443);",
      "boolean plain;",
    ],
    ["a lambda reads the field", "conf = new Conf(); Runnable later = () -> conf.port(1); conf.port(443);", ""],
    ["a method that is not known may fill it in", "conf = new Conf(); prepare();", "native void prepare();"],
    [
      "a constructor fills it in",
      "Conf made = new Conf(); conf = made; made.port(1); new Tuner(made);",
      "static class Tuner { Tuner(Conf c) { c.port = 2; } }",
    ],
    ["another field follows it", `${FILL} size = 1;`, "int size; int size() { get(); return size; }"],
    ["the store is in another block", "{ conf = new Conf(); } conf.port(443);", ""],
    ["the local is set again", "Conf made = new Conf(); conf = made; made.port(1); made = conf; made.port(2);", ""],
    [
      "another store can't be moved",
      FILL,
      "void reset() { if (conf == null) synchronized (this) { conf = new Conf(); fill(); } conf.toString(); } private void fill() { conf.port(1); }",
    ],
  ])("%s", (_, fill, member) => {
    const source = changed(lazy("Conf", fill), "Conf get()", `${member} Conf get()`);
    expect(findingsIn(source).map(({ rule, fix }) => [rule, fix])).toEqual([["unordered-access", undefined]]);
  });
});

/** A second thread calls `get` while the first is held up in the setter. It gives up waiting once that one blocks. */
const RACE = `public class Main {
  static final Lazy LAZY = new Lazy();
  static int seen;
  static final Thread SECOND = new Thread(() -> seen = LAZY.get().port);
  static void pause() { SECOND.start(); while (SECOND.isAlive() && SECOND.getState() != Thread.State.BLOCKED) Thread.yield(); }
  public static void main(String[] args) throws Exception { LAZY.get(); SECOND.join(); System.out.println(seen); }
}`;

test.skipIf(!jdk)("fixed code compiles, gives the same results, and has lost the race that volatile leaves", () => {
  const printing = (call: string) =>
    `public class Main { public static void main(String[] args) { System.out.println(new Lazy().${call}); } }`;
  const paused = (source: string) =>
    changed(source, "  void port(int value) {", "  void port(int value) { Main.pause();");
  const programs = [
    ...FIXABLE.flatMap(([type, fill, call, result]) =>
      [lazy(type, fill), fixed(lazy(type, fill))].map((source) => [source, printing(call), result]),
    ),
    [paused(lazy("volatile Conf", FILL)), RACE, "80"],
    [paused(fixed(LAZY)), RACE, "443"],
  ];
  const files = programs.flatMap(([source, main], index) => [
    [`p${index}/Lazy.java`, `package p${index}; ${source}`],
    [`p${index}/Main.java`, `package p${index}; ${main}`],
  ]);
  const calls = programs.map((_, index) => `p${index}.Main.main(a);`).join("");
  const all = `class All { public static void main(String[] a) throws Exception { ${calls} } }`;
  const { root } = temporaryFolder({ ...Object.fromEntries(files), "All.java": all });
  execFileSync(jdk!.javac, ["-nowarn", "All.java"], { cwd: root, stdio: "pipe" });
  const printed = execFileSync(jdk!.java, ["-cp", ".", "All"], { cwd: root, encoding: "utf8" });
  expect(printed.trim().split(/\r?\n/)).toEqual(programs.map(([, , result]) => result));
});
