/** The default chains: elements, statics, handles and the JDK's models. Each expectation is read off the Java. */
import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../server/src/protocol/settings";
import { modelModule } from "../../server/src/service/jdk-models";
import { analyzeSources, indexAll } from "../../server/tools/support/analyze";
import { accessesOf, methodNamed, wordsOf } from "./describe";

const PRELUDE = `import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.lang.invoke.*;
  class Box { double maxX; double area() { return maxX; } }
  class Item { Box box; Long id; }
  class Key { int id; public int hashCode() { return id; } }`;
const analyze = (members, settings = {}) =>
  methodNamed(analyzeSources(`${PRELUDE} class T { ${members} }`, settings), "m");

describe("locations", () => {
  test("elements and statics are accesses, in Java's order", () => {
    const method = analyze("static int at; int[][] rows; void m() { rows[at][0] += at; }");
    expect(wordsOf(method)).toBe("rows at [] [] at []=");
    expect(accessesOf(method).map((each) => `${each.kind} ${each.class}`)).toEqual([
      "undefined T",
      "static T",
      "element int[][]",
      "element int[]",
      "static T",
      "element int[]",
    ]);
    expect(method.walks).toEqual(["this.rows[i][i]"]);
  });

  test.each([
    ["references", "items box"],
    ["all", "items box maxX"],
    ["memory", "FIRST items [] box maxX"],
  ])("--fields %s", (fields, words) => {
    const source =
      "static int FIRST; List<Box> boxes; Item[] items; double m() { int at = FIRST; return items[at].box.maxX; }";
    expect(wordsOf(analyze(source, { fields }))).toBe(words);
  });

  test.each([
    "long m(Item i) { return i.id; }",
    "void m(Item i) { long x = 1 + i.id; }",
    "void m(Item i) { Math.abs(i.id); }",
    "boolean m(Item i) { return i.id == 3; }",
  ])("%s ends in the box", (source) => expect(analyze(source).walks).toEqual(["Item.id → Long.value"]));

  test("a box that is compared with null stays closed", () => {
    expect(wordsOf(analyze("boolean m(Item i) { return i.id == null; }"))).toBe("id");
  });

  test("a handle reaches its field", () => {
    const handle =
      'T next; static final VarHandle NEXT = MethodHandles.lookup().findVarHandle(T.class, "next", T.class);';
    const updater =
      'volatile int n; static final AtomicIntegerFieldUpdater<T> N = AtomicIntegerFieldUpdater.newUpdater(T.class, "n");';
    expect(analyze(`${handle} Box box; Box m() { return ((T) NEXT.getAcquire(this)).box; }`).walks).toEqual([
      "this.next → T.box",
    ]);
    expect(wordsOf(analyze(`${updater} void m() { N.compareAndSet(this, 0, 1); }`))).toBe("N n n=");
  });
});

describe("models", () => {
  test("all resolve, and their hints are well placed", () => {
    const { analyses, queries } = indexAll({ modules: [modelModule()], settings: DEFAULT_SETTINGS });
    expect(analyses.flatMap(({ problems }) => problems)).toEqual([]);
    const methods = analyses.flatMap(({ file }) => queries.program.summaryOf(file).methods);
    expect(methods.flatMap(({ unknowns }) => unknowns)).toEqual([]);
    expect(methods.flatMap(({ events }) => events.filter((each) => each.kind === "call" && !each.callee))).toEqual([]);
  });

  const END = "Item.box → Box.maxX";
  test.each([
    ["new ArrayList<>()", "ArrayList.elementData[i]"],
    ["new LinkedList<>()", "LinkedList.first → Node.next ×n → Node.item"],
    ["new ArrayDeque<>()", "ArrayDeque.elements[i]"],
    ["new PriorityQueue<>()", "PriorityQueue.queue[i]"],
    ["new HashSet<>()", "HashSet.map → HashMap.table[i] → Node.key"],
    ["new LinkedHashSet<>()", "HashSet.map → LinkedHashMap.head → Entry.after ×n → Node.key"],
    ["List.of()", "ListN.elements[i]"],
    ["Collections.unmodifiableList(null)", "UnmodifiableCollection.c → ArrayList.elementData[i]"],
  ])("a field that is given %s", (value, inside) => {
    for (const body of [
      "for (Item i : items) use(i.box.maxX);",
      "items.forEach(i -> use(i.box.maxX));",
      "items.stream().filter(i -> i != null).map(i -> i.box).mapToDouble(Box::area).sum();",
    ]) {
      const { walks } = analyze(`Collection<Item> items = ${value}; void use(double x) {} void m() { ${body} }`);
      expect(walks[0], body).toBe(`this.items → ${inside} → ${END}`);
    }
  });

  test.each([
    ["HashMap", "HashMap.table[i] → Node.next ×n → Node.value"],
    ["ConcurrentHashMap", "ConcurrentHashMap.table[i] → Node.next ×n → Node.val"],
    ["TreeMap", "TreeMap.root → Entry.left|right ×n → Entry.value"],
    ["IdentityHashMap", "IdentityHashMap.table[i]"],
  ])("a %s that a constructor is given", (name, inside) => {
    const { walks } =
      analyze(`Map<Key, Item> map; T(Map<Key, Item> map) { this.map = map; } static T of() { return new T(new ${name}<>()); }
      double m(Key k) { return map.get(k).box.maxX; }`);
    expect(walks).toContain(`this.map → ${inside} → ${END}`);
  });

  test("a model's accesses are marked and placed at the call, and its callbacks are the user's code", () => {
    const method = analyze("Map<Key, Item> map; Item m(Key k) { return\nmap.get(k); }");
    const named = (name) => accessesOf(method).find(({ field }) => field === name);
    expect(named("table")).toMatchObject({ library: true, line: 5, column: 5, length: 3 });
    expect(named("id")).toMatchObject({ class: "Key", library: undefined, line: 4 });
    expect(method.calls.map(({ target }) => target.label)).toEqual(["HashMap.get", "Key.hashCode()"]);
  });

  test("a sorted map calls the comparator that it was made with", () => {
    const { walks } = analyze(`Map<Item, Key> map = new TreeMap<>((a, b) -> Double.compare(a.box.maxX, b.box.maxX));
      Key m(Item i) { return map.get(i); }`);
    expect(walks[0]).toBe(`this.map → TreeMap.root → Entry.left|right ×n → Entry.key → ${END}`);
  });

  test("what is put in a collection tells what comes out", () => {
    const method = analyze(`interface Shape { Object edge(); }
      static class Disc implements Shape { Object rim; public Object edge() { return rim; } }
      static class Square implements Shape { Object side; public Object edge() { return side; } }
      Shape other = new Square(); List<Shape> shapes = new ArrayList<>(); void fill() { shapes.add(new Disc()); }
      void m() { for (Shape each : shapes) each.edge(); }`);
    expect(wordsOf(method)).toMatch(/rim$/);
    expect(wordsOf(method)).not.toContain("side");
  });

  test("only a library with no model makes figures a lower bound", () => {
    const footprintWith = (value) =>
      analyze(`List<Item> items = ${value}; Item m() { return items.get(0); }`).footprint;
    // This, the list and its array.
    expect(footprintWith("new ArrayList<>()")).toEqual({ objects: 3, cacheLines: 3 });
    expect(footprintWith("new CopyOnWriteArrayList<>()")).toEqual({ objects: 1, cacheLines: 1, atLeast: true });
  });
});
