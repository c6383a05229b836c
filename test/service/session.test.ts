import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { accessesOf, methodNamed, word, wordsOf } from "../chains/describe";
import { hotnessOf, PADDING, SETTINGS, startSession, temporaryFolder } from "../fixtures/workspace";

const NODE = "package p; class Node { Node next; int size; Node own() { return next; } }";
const USER = "package p; class User { int use(Node n) { return n.next.size; } }";

function openNode(others: Record<string, string> = { "p/User.java": USER }) {
  const folder = temporaryFolder({ "p/Node.java": NODE, ...others });
  const started = startSession([folder.root]);
  const node = folder.at("p/Node.java");
  started.session.setText(node, NODE);
  return { ...folder, ...started, node, hotness: async () => hotnessOf(await started.wholeView(node, "p.Node")) };
}

test("a class view is partial while indexing is cancelled, and whole once it has run", async () => {
  const { session, root, node, hotness, progress } = openNode({ ...PADDING, "p/User.java": USER });
  session.cancelIndexing();
  const view = (await session.classView(node, "p.Node"))!;
  expect([view.partial, hotnessOf(view.report)]).toEqual([true, { next: 1, size: 0 }]);

  session.configure([root], SETTINGS);
  expect(await hotness()).toEqual({ next: 2, size: 1 });
  const [done, total] = progress.at(-1)!;
  expect(done).toBe(total);
  expect(await session.classView(node, "p.Absent")).toBeUndefined();
});

test("opening an indexed file leaves the figures up to date", async () => {
  const { session, at, node, hotness } = openNode({ ...PADDING, "p/User.java": USER });
  await hotness();
  session.setText(at("p/User.java"), USER);
  await session.outline(at("p/User.java"));
  expect(await session.classView(node, "p.Node")).toMatchObject({ outdated: false });
});

test("unsaved text counts until its document is closed, and a deleted file no longer", async () => {
  const { session, at, hotness } = openNode();
  const user = at("p/User.java");
  session.setText(user, USER.replace("n.next", "n.next.next"));
  expect(await hotness()).toEqual({ next: 3, size: 1 });
  session.close(user);
  expect(await session.report(user)).toBeUndefined();
  expect(await hotness()).toEqual({ next: 2, size: 1 });
  rmSync(user);
  session.changedOnDisk([user]);
  expect(await hotness()).toEqual({ next: 1, size: 0 });
});

test("a loose file's problems go when it is deleted", async () => {
  const { session, node } = openNode({});
  const loose = temporaryFolder({ "Broken.java": "class Broken { int }" }).at("Broken.java");
  session.setText(loose, "class Broken {}");
  await session.outline(loose);
  session.close(loose);
  await session.outline(node);
  expect(session.health().problems).toBe(1);
  rmSync(loose);
  session.changedOnDisk([loose]);
  await session.outline(node);
  expect(session.health().problems).toBe(0);
});

test("of many quick edits, the last one is reported", async () => {
  const { session, node } = openNode({});
  const reports = ["next.next", "this", "next.next.next"].map((value) => {
    session.setText(node, NODE.replace("return next", `return ${value}`));
    return session.report(node);
  });
  expect(wordsOf(methodNamed((await reports[2])!, "own"))).toBe("next next next");
});

test("an untitled document sees the workspace, and a loose file its neighbours", async () => {
  const { session } = openNode({});
  session.setText("untitled:Untitled-1", USER);
  expect(wordsOf(methodNamed((await session.report("untitled:Untitled-1"))!, "use"))).toBe("next");

  const [node, user] = [NODE, USER].map((text) => text.replace("package p", "package q"));
  const loose = temporaryFolder({ "q/Node.java": node, "q/User.java": user }).at("q/User.java");
  session.setText(loose, user);
  expect(accessesOf(methodNamed((await session.report(loose))!, "use"))).toMatchObject([{ class: "q.Node" }]);
});

test("one class name in two modules is two classes", async () => {
  const pom = (name: string): string => `<project><groupId>g</groupId><artifactId>${name}</artifactId></project>`;
  const other = NODE.replace("int size", "long size");
  const { root, at } = temporaryFolder({
    "one/pom.xml": pom("one"),
    "one/src/main/java/p/Node.java": NODE,
    "one/src/main/java/p/User.java": USER,
    "two/pom.xml": pom("two"),
    "two/src/main/java/p/Node.java": other,
    "two/src/main/java/p/User.java": USER,
  });
  const { session, wholeView } = startSession([root], { ...SETTINGS, fields: "all" });
  for (const [module, text, type] of [
    ["one", NODE, "int"],
    ["two", other, "long"],
  ]) {
    const [node, user] = ["Node", "User"].map((name) => at(`${module}/src/main/java/p/${name}.java`));
    session.setText(node, text);
    session.setText(user, USER);
    expect(accessesOf(methodNamed((await session.report(user))!, "use"))[1]).toMatchObject({ field: "size", type });
    expect(hotnessOf(await wholeView(node, "p.Node"))).toEqual({ next: 2, size: 1 });
  }
});

test("followers tell what comes after an access", async () => {
  const lines = [
    "class T { Object a, b, c; int count;",
    "  void loop() { while (a != null) b = null; }",
    "  void primitive(boolean p) { count++; if (p) c = null; }",
    "  void copies(boolean p) { try { if (p) return; } finally { a = null; } b = null; } }",
  ];
  const { session } = startSession([]);
  session.setText("untitled:T", lines.join("\n"));
  const after = async (line: number, text: string) => {
    const found = await session.followers("untitled:T", { line, column: lines[line - 1].indexOf(text) + 1 });
    return found && Object.fromEntries(found.next.map(({ access, p }) => [access ? word(access) : "exit", p]));
  };
  expect(await after(2, "a !=")).toEqual({ "b=": expect.closeTo(14 / 15, 9), exit: expect.closeTo(1 / 15, 9) });
  expect(await after(2, "b =")).toEqual({ a: 1 });
  expect(await after(3, "count")).toEqual({ "c=": 0.5, exit: 0.5 });
  expect(await after(4, "a =")).toEqual({ "b=": 0.5, exit: 0.5 });
  expect(await after(2, "while")).toBeUndefined();
});
