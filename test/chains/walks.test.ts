import { expect, test } from "vitest";
import { modelOf, SHIPPED } from "../../server/src/odds/model";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { indexAll } from "../../server/tools/support/analyze";

/** Each kind of walk has a length of its own, far more than any other loop is given. */
const model = modelOf({ ...SHIPPED, walks: { descent: 50, edge: 60, ascent: 70, bucket: 80, list: 90 } });

/** How often a call reads `mark`. */
function marksIn(body: string) {
  const file = "/in-memory/T.java";
  const text = `class T {
    T first, root, next, left, right;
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
  ["a tree", 50, "while (n != null) { if (n.key == key) return; n.mark = null; n = n.key < key ? n.left : n.right; }"],
  ["a trie", 50, "while (n != null) { n.mark = null; n = n.children[key]; }"],
  ["one side, from the root", 50, "for (n = root; n != null; n = n.left) n.mark = null;"],
  ["one side", 60, "for (; n != null; n = n.left) n.mark = null;"],
  ["getters of parents", 70, "for (; n != null; n = n.parent()) n.mark = null;"],
  ["a bucket", 80, "for (n = all[key]; n != null; n = n.next) n.mark = null;"],
  ["a list", 90, "n = first; while (n != null) { T after = n.next; n.mark = null; n = after; }"],
])("a walk through %s has its kind's length", (_, steps, body) => {
  expect(marksIn(body) / steps).toBeCloseTo(1, 1);
});

test.each([
  ["an array", "for (int i = 0; all[i] != null; i++) all[i].next.mark = null;"],
  ["a library's builder", "while (n.key > 0) { text = text.append(1); n.mark = null; }"],
])("a loop over %s is no walk", (_, body) => {
  expect(marksIn(body)).toBeLessThan(25);
});

test("a hint wins", () => {
  expect(marksIn("for (n = first; n != null; n = n.next) // oopredict: trips 3\n n.mark = null;")).toBeCloseTo(3, 6);
});
