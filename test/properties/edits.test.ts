/** After any edits, in the editor or on disk, a live session says what a new one says. */
import { existsSync, renameSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeBatch, methodsOf } from "../../server/src/service/report";
import { PADDING, SETTINGS, startSession, temporaryFolder } from "../fixtures/workspace";
import { runs } from "./java-methods";

/** The versions of each file. `User` and `Reader` mean something else with nearly every one of them. */
const VERSIONS: Record<string, string[]> = {
  "a/Node.java": [
    "package a; public class Node extends Base { public Node next; public Node get() { return next; } }",
    "package a; public class Node extends Base { public Node next;\n public Node get() { return next.next; } }",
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
  "a/User.java": ["n.key", "n.get().key"].map(
    (access) => `package a; import b.*; class User { Node n; Leaf leaf;
      void use() { if (Base.ON) leaf.key = null; while (n.next != null) System.out.println(${access}); } }`,
  ),
};
const NAMES = Object.keys(VERSIONS);

const edit = fc.record({
  action: fc.constantFrom("type", "type", "breakAndMend", "write", "write", "delete", "rename", "close"),
  name: fc.constantFrom(...NAMES),
  version: fc.nat(59),
  /** Whether the editor asks for results before the next edit. */
  looks: fc.boolean(),
});
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

async function check(edits: Edit[], isLarge: boolean): Promise<void> {
  const disk = new Map(NAMES.filter((name) => name !== "a/Leaf.java").map((name) => [name, VERSIONS[name][0]]));
  const { root, at, write } = temporaryFolder({ ...Object.fromEntries(disk), ...(isLarge ? PADDING : {}) });
  const { session, wholeView } = startSession([root]);
  const open = new Map<string, string>();
  const type = (name: string, text: string): void => {
    open.set(name, text);
    session.setText(at(name), text);
  };
  type("a/User.java", disk.get("a/User.java")!);
  await wholeView(at("a/User.java"), "a.User");

  for (const { action, name, version, looks } of edits) {
    const text = VERSIONS[name][version % VERSIONS[name].length];
    if (action === "write") {
      disk.set(name, text);
      session.changedOnDisk([write(name, text)]);
    } else if (!disk.has(name)) continue;
    else if (action === "type") type(name, text);
    else if (action === "breakAndMend") {
      type(name, text.slice(0, version + 20) + text.slice(version + 30));
      await session.report(at(name));
      type(name, text);
    } else {
      if (open.delete(name)) session.close(at(name));
      if (action === "close") continue;
      const moved = name.replace(".java", "Moved.java");
      renameSync(at(name), at(moved));
      if (action === "delete") rmSync(at(moved));
      if (existsSync(at(moved))) disk.set(moved, disk.get(name)!);
      else disk.delete(moved);
      disk.delete(name);
      session.changedOnDisk([at(name), at(moved)]);
    }
    if (looks) for (const each of open.keys()) await session.report(at(each));
  }

  // Saving changes nothing that the session sees, and lets a batch run see the same.
  for (const [name, text] of open) write(name, text);
  const fresh = await analyzeBatch([root], { settings: SETTINGS, useCache: false });
  const views = fresh.classes.filter(({ file }) => [...open.keys()].some((name) => at(name) === file));
  for (const view of views) await wholeView(view.file, view.name);
  for (const view of views) expect(await wholeView(view.file, view.name)).toEqual(view);
  for (const name of open.keys()) {
    const methods = [...methodsOf(fresh)].filter(({ file }) => file === at(name));
    expect((await session.report(at(name)))?.methods).toEqual(methods);
  }
  await session.dispose();
}

const sequences = fc.sample(fc.noBias(fc.array(edit, { minLength: 4, maxLength: 12 })), runs(6));

sequences.forEach((edits, index) => {
  const title = edits.map(({ action, name }) => `${action} ${name}`).join(", ");
  test(`${index}: ${title}`, () => check(edits, index % 2 === 1));
});
