/** After any edits, in the editor or on disk, and after a restart from the cache, the service says what a new one says. */
import { renameSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { withReport } from "../../server/src/service/report";
import { startInProcess, startSession, temporaryFolder } from "../fixtures/workspace";
import { runs } from "./java-methods";

/** The versions of each file. `User` and `Reader` mean something else with nearly every one of them. */
const VERSIONS: Record<string, string[]> = {
  "a/Node.java": [
    "package a; public class Node extends Base { public Node next; public Node get() { return next; } }",
    "package a; public class Node extends Base { public Node next;\n public Node get() { return next.next; } }",
    "package a; public class Node extends Base { public Node next; public Node get() { return next.next.next; } }",
    "package a; public class Node extends Base { public Node next; public b.Leaf get() { return null; } }",
    "package a; public class Node extends b.Leaf { public Node next; public Node get() { return this; } }",
    "package a; public class Node extends Base { public Node next, key; public Node get() { return key; } }",
  ],
  "a/Base.java": [
    "package a; public class Base { public Object key; public static final boolean ON = b.Leaf.SIZE > 1; }",
    "package a; public class Base { public String key; public static final boolean ON = false; }",
    "package a; public class Base extends b.Leaf { public static boolean ON; }",
    "package a; public class Base { public Object key; public static boolean ON; } class Leaf { Node key; }",
  ],
  "a/Leaf.java": ["package a; class Leaf { Object key, other; }", "package a; class Twig { Object key; }"],
  "b/Leaf.java": [
    "package b; public class Leaf { public static final int SIZE = 2; public Leaf key; }",
    "package b; public class Leaf { public static final int SIZE = 1; public Leaf key; }",
    "package b; public class Leaf { public static final int SIZE = 2; private Leaf key; }",
  ],
  "a/Reader.java": ["import b.*;", "import b.Leaf;", ""].map(
    (imports) => `package a; ${imports} class Reader { Object read(Leaf l, Node n) { n.next = null; return l.key; } }`,
  ),
  // Which of these exist, and which are created, decides where `Walker` goes.
  "a/Visitor.java": [
    "package a; interface Visitor { void visit(Node n); } class Skip implements Visitor { public void visit(Node n) {} }",
    "package a; interface Visitor { void visit(Node n); Visitor NEXT = n -> n.next = null; }",
    "package a; class Visitor { Node last; void visit(Node n) { last = n.get(); } }",
  ],
  "a/Keys.java": ["n.key = null;", "while (n != null) n = n.next;", ""].flatMap((body) =>
    ["", "static Object one = new Keys();", "void join(Walker w) { w.visitor = new Keys(); }"].map(
      (member) => `package a; class Keys implements Visitor { ${member}\n public void visit(Node n) { ${body} } }`,
    ),
  ),
  "a/Walker.java": ["", "= new Skip()", "= new Keys()"].map(
    (value) => `package a; class Walker { Visitor visitor ${value}; Node root; boolean done;
      void walk() { for (Node n = root; n != null; n = n.get()) visitor.visit(n); done = true; }
      Node last() { Node n = root; while (n.next != null) n = n.get(); return n; }
      void watch() { new Thread(this::walk).start(); while (!done) {} } }`,
  ),
  "a/User.java": ["n.key", "n.get().key"].map(
    (access) => `package a; import b.*; class User { Node n; Leaf leaf;
      void use() { if (Base.ON) leaf.key = null; while (n.next != null) System.out.println(${access}); } }`,
  ),
};
const NAMES = Object.keys(VERSIONS);
/** More files than are analysed before an answer, so that some results are under way during an edit. */
const PADDING = Object.fromEntries(
  Array.from({ length: 45 }, (_, index) => [`a/P${index}.java`, `package a; class P${index} { Node n; }`]),
);

const edit = fc.record({
  action: fc.constantFrom(
    "type",
    "type",
    "breakAndMend",
    "undo",
    "write",
    "write",
    "delete",
    "rename",
    "close",
    "restart",
  ),
  name: fc.constantFrom(...NAMES),
  version: fc.nat(89),
  /** What the editor asks for before the next edit. */
  asks: fc.constantFrom("nothing", "chains", "all"),
});

async function resultsOf(service, files) {
  await service.finishIndexing();
  const { classes, figures, advice, ranking } = service.queries;
  const results = [];
  for (const query of [classes, figures, advice, ranking]) results.push(await query.current());
  for (const file of files) results.push((await service.report(file)).methods);
  return results;
}

async function check(edits, isLarge) {
  const disk = new Map(NAMES.filter((name) => name !== "a/Leaf.java").map((name) => [name, VERSIONS[name][0]]));
  const { root, at, write } = temporaryFolder({ ...Object.fromEntries(disk), ...(isLarge ? PADDING : {}) });
  vi.stubEnv("OOPREDICT_CACHE_DIR", temporaryFolder().root);
  const start = (useCache) => startSession([root], DEFAULT_SETTINGS, { startThread: startInProcess, useCache }).session;
  let service = start(true);
  const open = new Map();
  const earlier = new Map();
  const type = (name, text) => {
    earlier.set(name, open.get(name) ?? disk.get(name));
    open.set(name, text);
    service.setText(at(name), text);
  };
  const openFiles = () => [...open.keys()].map(at);
  for (const name of ["a/User.java", "a/Walker.java"]) type(name, disk.get(name));
  await (isLarge ? service.report(at("a/User.java")) : resultsOf(service, openFiles()));

  for (const { action, name, version, asks } of edits) {
    const text = VERSIONS[name][version % VERSIONS[name].length];
    if (action === "restart") {
      await service.dispose();
      // While it is down, a file changes and the unsaved edits are lost.
      disk.set(name, text);
      write(name, text);
      service = start(true);
      for (const each of open.keys()) type(each, disk.get(each));
    } else if (action === "write") {
      disk.set(name, text);
      service.changedOnDisk([write(name, text)]);
    } else if (!disk.has(name)) continue;
    else if (action === "type") type(name, text);
    else if (action === "undo") type(name, earlier.get(name) ?? disk.get(name));
    else if (action === "breakAndMend") {
      type(name, text.slice(0, version + 20) + text.slice(version + 30));
      await service.report(at(name));
      open.set(name, text);
      type(name, text);
    } else {
      if (open.delete(name)) service.close(at(name));
      if (action === "close") continue;
      const moved = at(name.replace(".java", "Moved.java"));
      renameSync(at(name), moved);
      if (action === "delete") rmSync(moved);
      disk.delete(name);
      service.changedOnDisk([at(name), moved]);
    }
    if (asks === "all") await resultsOf(service, openFiles());
    if (asks === "chains") for (const file of openFiles()) await service.report(file);
  }

  const fresh = start(false);
  for (const [name, text] of open) fresh.setText(at(name), text);
  expect(await resultsOf(service, openFiles())).toEqual(await resultsOf(fresh, openFiles()));
}

const count = import.meta.env.MODE === "quick" ? 40 : 200;
const sequences = fc.sample(fc.noBias(fc.array(edit, { minLength: 3, maxLength: 8 })), runs(count));

sequences.forEach((edits, index) => {
  const title = edits.map(({ action, name }) => `${action} ${name}`).join(", ");
  test(`${index}: ${title}`, () => check(edits, index % 20 === 19));
});

test("after each edit on disk, the command line prints from its cache what it prints without", async () => {
  const { root, write } = temporaryFolder(Object.fromEntries(NAMES.map((name) => [name, VERSIONS[name][0]])));
  vi.stubEnv("OOPREDICT_CACHE_DIR", temporaryFolder().root);
  const print = (useCache) =>
    withReport([root], { settings: DEFAULT_SETTINGS, startThread: startInProcess, useCache }, async (report) => {
      await report.index();
      const [methods, classes, spots] = [await report.methods(), await report.classes(), await report.hotSpots()];
      return [methods, classes, spots, await report.advice(), report.problems()];
    });
  for (const { name, version } of fc.sample(fc.noBias(edit), runs(20))) {
    write(name, VERSIONS[name][version % VERSIONS[name].length]);
    expect(await print(true)).toEqual(await print(false));
  }
});
