import { expect, test } from "vitest";
import { modelOf, SHIPPED } from "../../server/src/odds/model";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { indexAll } from "../../server/tools/support/analyze";

/** It takes every walk to have 50 steps, far more than any other loop is given. */
const model = modelOf({ ...SHIPPED, walks: { features: [], trees: [Math.log(50)] } });

/** How often a call reads `mark`. */
function marksIn(body: string) {
  const file = "/in-memory/T.java";
  const text = `class T {
    T next, left, right;
    T[] children;
    Object mark;
    int key;
    T parent() { return null; }
    void m(T n, T[] all, StringBuilder text) { ${body} }
  }`;
  const module = { root: "/in-memory", sources: [file], supportingSources: [], dependencies: [], classpath: [] };
  const { queries } = indexAll({ modules: [module], settings: DEFAULT_SETTINGS }, model, [[file, text]]);
  const { states } = queries.predict(file, {}).methods.find(({ name }) => name === "m")!;
  return states.reduce(
    (sum, { accesses, visits }) => sum + visits * accesses.filter((each) => each.field === "mark").length,
    0,
  );
}

test.each([
  ["a list", "for (; n != null; n = n.next) n.mark = null;"],
  ["a tree", "while (n != null) { if (n.key == key) return; n.mark = null; n = n.key < key ? n.left : n.right; }"],
  ["a trie", "while (n != null) { n.mark = null; n = n.children[key]; }"],
  ["getters", "for (; n != null; n = n.parent()) n.mark = null;"],
  ["a second variable", "while (n != null) { T after = n.next; n.mark = null; n = after; }"],
])("a walk through %s has the learned length", (_, body) => {
  expect(marksIn(body) / 50).toBeCloseTo(1, 1);
});

test.each([
  ["an array", "for (int i = 0; all[i] != null; i++) all[i].next.mark = null;"],
  ["a library's builder", "while (n.key > 0) { text = text.append(1); n.mark = null; }"],
])("a loop over %s is no walk", (_, body) => {
  expect(marksIn(body)).toBeLessThan(25);
});

test("a hint wins", () => {
  expect(marksIn("for (; n != null; n = n.next) // oopredict: trips 3\n n.mark = null;")).toBeCloseTo(3, 6);
});
