import { describe, expect, test } from "vitest";
import { ATOMIC, BOXED, EMPTY, INNER, LINKED, QUEUE, SMALL } from "./storage-cases";
import { applied, changed, findingsIn, underlined } from "./support";

const JDK_17 = { jvm: "17" } as const;
const inItem = (member: string): string[] => ["static class Item {", `static class Item { ${member}`];
const SERIALISABLE = ["static class Item", "static class Item implements java.io.Serializable"];

const IDS = `import java.util.*;
class T {
  private final Set<Long> ids = new HashSet<>();
  private final Map<Integer, String> names = new HashMap<>();
  void add(long[] all) { for (long each : all) ids.add(each); }
  String name(int id) { return names.get(id); }
}`;
const POINTS = `class T {
  static final class Point { final int x, y; Point(int x, int y) { this.x = x; this.y = y; } }
  private final Point[] points = new Point[100];
  long sum() { long sum = 0; for (Point each : points) sum += each.x; return sum; }
}`;
const SCRATCH = changed(
  EMPTY,
  "private final List<String> hooks = new ArrayList<>();",
  "private final byte[] hooks = new byte[128];",
  "hooks.add(name)",
  "hooks[0]++",
  "int n = hooks.size(); for (String each : hooks) n += each.length(); return n;",
  "return 0;",
);
const FLAG = changed(
  BOXED,
  "private Long total = 0L;",
  "int id; Boolean total; byte kind; short size;",
  "total += 300; return total;",
  "return total == null ? 0 : 1;",
  "int id;",
  "long id;",
);

test.each([
  ["boxed-collection ids", IDS],
  ["empty-collection hooks", EMPTY],
  ["empty-collection hooks", SCRATCH],
  ["small-collection labels", SMALL],
  ["linked-list stops", LINKED],
  ["linked-list jobs", QUEUE],
  ["flatten-array points", POINTS],
  ["inline-object total", FLAG],
  ["inline-object Reply", INNER],
  [
    "inline-object hits",
    changed(
      ATOMIC,
      "each.hit()",
      "each.a()",
      ...inItem("int a() { return b(); } private int b() { return c(); } private int c() { return hit(); }"),
    ),
  ],
])("the sources alone give a lead: %s (%#)", (expected, source) => {
  expect(underlined(source, JDK_17)).toEqual([expected]);
  expect(findingsIn(source, JDK_17)[0].settledBy).toBe("oopredict record --heap -- COMMAND");
});

test.each([
  ["nothing is added in a loop", IDS, ["for (long each : all) ids.add(each)", "ids.add(all[0])"]],
  [
    "a box is only a type argument of the elements",
    IDS,
    ["Set<Long>", "Set<Optional<Long>>", "ids.add(each)", "ids.add(Optional.of(each))"],
  ],
  ["the boxes are all cached", IDS, ["Long", "Byte", "long", "byte"]],
  ["there is one object", EMPTY, ["for (int i = 0; i < 1000; i++) {", "{"]],
  ["each list is filled", EMPTY, ["all.add(item);", 'all.add(item); item.hook("a");']],
  [
    "a loop fills each map",
    SMALL,
    ['item.labels.put("c", "d");', 'for (String key : args) item.labels.put(key, "d");'],
  ],
  ["a list is edited by index", LINKED, ["item.stops.add(null)", "item.stops.add(1, null)"]],
  [
    "a list is edited by an iterator",
    LINKED,
    inItem(
      "void drop() { for (Iterator<String> it = stops.iterator(); it.hasNext();) if (it.next() == null) it.remove(); }",
    ),
  ],
  [
    "a getter's caller edits a list",
    LINKED,
    [...inItem("List<String> stops() { return stops; }"), "item.stops.add(null)", 'item.stops().remove("a")'],
  ],
  [
    "a helper edits a list",
    LINKED,
    inItem("void drop() { cut(stops); } static void cut(List<String> list) { list.remove(2); }"),
  ],
  [
    "an element has a subclass",
    POINTS,
    ["static final class Point", "class Far extends Point { Far() { super(1, 1); } } static class Point"],
  ],
  ["no loop reads the elements", POINTS, ["for (Point each : points) sum += each.x;", "sum = points[0].x;"]],
  ["a constructor uses the outer instance", INNER, ["int code;", "int code = all.size();"]],
  ["dead code uses the outer instance", INNER, ["int code;", "int code; void f() { if (false) fill(); }"]],
])("there is no lead where %s", (_, source, pairs) => {
  expect(underlined(changed(source, ...pairs), JDK_17)).toEqual([]);
});

test("javac 25 drops an unused outer instance by itself", () => {
  expect(underlined(INNER)).toEqual([]);
});

test("a field with several faults gets one finding", () => {
  const source = changed(LINKED, "String> stops", "Integer> stops", 'add("a")', "add(i)");
  expect(underlined(source)).toEqual(["boxed-collection stops"]);
  expect(underlined(source, { disabledRules: ["boxed-collection"] })).toEqual(["linked-list stops"]);
});

describe("there is a sketch in place of a fix", () => {
  test.each([
    ["serialisable", EMPTY, SERIALISABLE],
    ["serialisable", LINKED, SERIALISABLE],
    ["serialisable", ATOMIC, SERIALISABLE],
    ["serialisable", BOXED, SERIALISABLE],
    ["A supertype of T.Item was not found", EMPTY, ["static class Item", "static class Item implements Missing"]],
    ["A clone", EMPTY, ["static class Item", "static class Item implements Cloneable"]],
    ["needs the collection itself", EMPTY, inItem("void lock() { synchronized (hooks) { hook(null); } }")],
    ["needs the collection itself", EMPTY, inItem("boolean has() { return hooks != null; }")],
    [
      "needs the collection itself",
      EMPTY,
      inItem('int late() { List<String> view = hooks; hooks.add("a"); return view.size(); }'),
    ],
    [
      "calls other code while it reads",
      EMPTY,
      inItem('boolean has() { return hooks.contains(made()); } String made() { hook("a"); return "a"; }'),
    ],
    [
      "is given hooks, and changes it",
      EMPTY,
      inItem('void more() { addAll(hooks); } static void addAll(List<String> to) { to.add("a"); }'),
    ],
    [
      "set in another way",
      EMPTY,
      ["private final", "private", ...inItem("void reset() { hooks = new ArrayList<>(); }")],
    ],
    ["No shared empty collection", EMPTY, ["List<String> hooks = new ArrayList", "Set<String> hooks = new TreeSet"]],
    ["Transient may", EMPTY, ["private final List", "@java.beans.Transient private final List"]],
    ["by reflection", EMPTY, inItem('Object f() throws Exception { return Item.class.getDeclaredField("hooks"); }')],
    ["together with other fields", EMPTY, ["hooks = new ArrayList<>();", "hooks = new ArrayList<>(), none = null;"]],
    [
      "Code that never runs",
      ATOMIC,
      inItem("static final boolean DEBUG = false; void log() { if (DEBUG) hits.set(9); }"),
    ],
    ["A constructor fills", EMPTY, inItem('Item() {\n// oopredict: unlikely\nif (Math.random() < 0) hook("a"); }')],
    ["The name hooksOrEmpty is taken", EMPTY, inItem("int hooksOrEmpty;")],
    ["order of iteration", SMALL, ['each.labels.get("a").length()', "each.labels.keySet().iterator().next().length()"]],
    ["returns stops", LINKED, inItem("public List<String> stops() { return stops; }")],
    ["may depend on its class", LINKED, inItem("boolean isDeque() { return stops instanceof Deque; }")],
    ["refuses null", QUEUE, ['offer("a")', "offer(args[0])"]],
    ["through a race", ATOMIC, ["AtomicInteger(0)", "AtomicInteger(1)"]],
    ["must be written out", ATOMIC, ["hits.set(3)", "hits.updateAndGet(n -> n + 1)"]],
    ["as an object", BOXED, inItem("Object boxed() { return total; }")],
    ["uses the value that it assigns", BOXED, inItem("void drop(List<Long> all) { all.remove(total++); }")],
    ["names its outer instance", INNER, ["new Reply()", "new T().new Reply()"]],
    ["type parameters", INNER, ["class T {", "class T<V> {"]],
    ["outside these sources", INNER, ["private final class", "public final class"]],
  ])("%s (%#)", (obstacle, source, pairs) => {
    const [finding, ...others] = findingsIn(changed(source, ...pairs), JDK_17);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ obstacle: expect.stringContaining(obstacle), sketch: expect.any(String) });
    expect(finding.fix).toBeUndefined();
  });
});

test("a local or another class's field of the same name does not stand in the way", () => {
  const namesakes = "static class Other { int hits; } int sum(Other other, int hits) { return other.hits + hits; }";
  expect(findingsIn(changed(ATOMIC, ...inItem(namesakes)))[0].fix).toBeDefined();
});

describe("a fix follows the file's own form", () => {
  const fixed = (source: string): string => applied(source, findingsIn(source, JDK_17)[0].fix!);
  const LAZY = changed(
    EMPTY,
    ...["private final List<String> hooks = new ArrayList<>();", "private List<String> hooks;"],
    ...["hooks.add", "hooksToChange().add", "hooks.size", "hooksOrEmpty().size", ": hooks)", ": hooksOrEmpty())"],
    "return n; }\n",
    `return n; }

        private List<String> hooksOrEmpty() {
            if (hooks == null) {
                return Collections.emptyList();
            }
            return hooks;
        }

        private List<String> hooksToChange() {
            if (hooks == null) {
                hooks = new ArrayList<>();
            }
            return hooks;
        }
`,
  );

  test.each([
    ["spaces", (text: string) => text],
    ["tabs and CRLF", (text: string) => text.replaceAll("    ", "\t").replaceAll("\n", "\r\n")],
  ])("with %s", (_, saved) => {
    expect(fixed(saved(EMPTY))).toBe(saved(LAZY));
  });

  test("it removes a constructor's statement with its line", () => {
    const constructor = (body: string): string[] => ["void hook(", `Item() {\n${body}        }\n        void hook(`];
    const source = changed(
      EMPTY,
      " = new ArrayList<>();\n        void",
      ";\n        void",
      ...constructor("            this.hooks = new ArrayList<>();\n"),
    );
    expect(fixed(source)).toBe(changed(LAZY, ...constructor("")));
  });

  test("it adds an import in order, and drops one that is left unused", () => {
    const imports = (...names: string[]): string => names.map((name) => `import java.util.${name};`).join("\n");
    const source = changed(QUEUE, "import java.util.*;", imports("ArrayList", "LinkedList", "List", "Queue"));
    expect(fixed(source)).toBe(
      changed(
        source,
        imports("ArrayList", "LinkedList"),
        imports("ArrayDeque", "ArrayList"),
        "new LinkedList",
        "new ArrayDeque",
      ),
    );
  });

  test("it spells a class out where its name means another", () => {
    const source = `${EMPTY}class Collections {}`.replace(
      "java.util.*;",
      "java.util.List;\nimport java.util.ArrayList;",
    );
    expect(fixed(source)).toContain("return java.util.Collections.emptyList();");
  });
});
