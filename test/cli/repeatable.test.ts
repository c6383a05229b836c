/** The same input gives the same bytes, whatever the order, the number of workers or the cache. */
import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { analyzeFolder } from "../../server/tools/support/analyze";
import { methodNamed, wordsOf } from "../chains/describe";
import { PADDING, SETTINGS } from "../fixtures/workspace";
import { project } from "./run";

// Sums of these odds depend on the order in which they are added.
const SHARED = Object.fromEntries([
  ["Node.java", "class Node { Node a, b; }"],
  ...[0.1, 0.7, 0.3, 0.9, 0.11, 0.13].map((p, index) => [
    `U${index}.java`,
    `class U${index} { void m(Node n) { while (n.a != null) n = n.b; } } // oopredict: ${p}`,
  ]),
]);
const JSON_FORMAT = ["--format", "json"];

test("file order and workers change nothing", async () => {
  const { root, analyze, write } = project(SHARED);
  const names = Object.keys(SHARED);
  const expected = analyze(".", "--no-cache", ...JSON_FORMAT);
  expect(analyze(...names.toReversed(), names[1], "--no-cache", ...JSON_FORMAT)).toBe(expected);
  for (const [name, text] of Object.entries(PADDING)) write(name, text);
  const [one, three] = await Promise.all([1, 3].map((workers) => analyzeFolder(root, { settings: SETTINGS, workers })));
  expect(one.classes).toHaveLength(names.length + 100);
  expect(JSON.stringify(three)).toBe(JSON.stringify(one));
});

test("a cache that is absent, warm or corrupt changes nothing", () => {
  const { analyze, cache } = project(SHARED);
  const expected = analyze(".", "--no-cache", ...JSON_FORMAT);
  expect(readdirSync(cache)).toEqual([]);
  expect(analyze(".", ...JSON_FORMAT)).toBe(expected);
  const renameClass = (entry) => writeFileSync(entry, readFileSync(entry, "latin1").replaceAll("U3", "U9"), "latin1");
  for (const harm of [() => undefined, renameClass, (entry) => truncateSync(entry, 100)]) {
    for (const name of readdirSync(cache)) harm(path.join(cache, name));
    expect(analyze(".", ...JSON_FORMAT)).toBe(expected);
  }
});

test("the cache follows edits to bodies, signatures, constants and the set of files", () => {
  const node = (result: string, body: string): string => `class Node { Node a; ${result} get() { return ${body}; } }`;
  const { report, write } = project({
    "Node.java": node("Node", "a"),
    "Flags.java": "interface Flags { boolean ON = Base.ON; }",
    "Base.java": "interface Base { boolean ON = true; }",
    "User.java": "class User { Object b; void use(Node n) { if (Flags.ON) b = null; n.get().a = null; } }",
  });
  const seen = (): string[] => {
    const all = report(".");
    const hotness = all.classes.find(({ name }) => name === "Node")!.fields[0].hotness;
    return [wordsOf(methodNamed(all, "get")), wordsOf(methodNamed(all, "use")), `hotness ${hotness}`];
  };
  expect(seen()).toEqual(["a", "b= a=", "hotness 2"]);
  write("Node.java", node("Node", "a.a"));
  expect(seen()).toEqual(["a a", "b= a=", "hotness 3"]);
  write("Base.java", "interface Base { boolean ON = false; }");
  expect(seen()).toEqual(["a a", "a=", "hotness 3"]);
  write("Node.java", node("Leaf", "null"));
  expect(seen()).toEqual(["", "", "hotness 0"]);
  write("Leaf.java", "class Leaf extends Node {}");
  expect(seen()).toEqual(["", "a=", "hotness 1"]);
});
