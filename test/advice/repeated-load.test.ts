import { describe, expect, test } from "vitest";
import { changed, findingsIn, SCANNER, underlined } from "./support";

const CHAIN = changed(
  SCANNER,
  ...[
    "private volatile",
    "static class Table { final int[] rows = {}; int[] rows() { return rows; } } final Table table = new Table(); private volatile",
  ],
  ...["this.values[i]", "table.rows[i]"],
);
const LARGE_METHOD = `int weigh(int x) { if (x != 7) return x; /* oopredict: unlikely */ if (x == 0) { ${"total += 1; ".repeat(40)} } return 0; }`;
const CALL = changed(
  CHAIN,
  ...["  long sum(", `int total; final Scanner source = null;\n${LARGE_METHOD}\nlong sum(`],
  ...[" && !cancelled", "", "table.rows[i]", "weigh(source.table.rows[i])"],
);

test("names the chain, what keeps the JIT from hoisting it, and why it can't change", () => {
  const [finding, ...others] = findingsIn(SCANNER);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: "repeated-load", line: 9, column: 63, length: 6 });
  expect(finding.message).toContain("loads values again: the volatile read of cancelled");
  expect(finding.evidence.map(({ line, column }) => [line, column])).toEqual([
    [9, 35],
    [9, 63],
    [2, 23],
  ]);
});

test.each([
  [
    "a loop that a flag ends",
    SCANNER,
    [" && !cancelled", "", "sum += this.values[i];", "{ if (cancelled) break; sum += values[i]; }"],
    "values",
  ],
  ["a chain", CHAIN, [], "table.rows"],
  ["a chain through a getter", CHAIN, ["table.rows[i]", "table.rows()[i]"], "table.rows"],
  [
    "a chain from a parameter",
    CHAIN,
    ["int count", "int count, Scanner other", "table.rows[i]", "other.table.rows[i]"],
    "table.rows",
  ],
  ["a field that only constructors set", SCANNER, ["private final", "private"], "values"],
  [
    "a volatile read in a callee",
    SCANNER,
    ["!cancelled", "!done()", "long sum(", "boolean done() { return cancelled; } long sum("],
    "values",
  ],
  [
    "an atomic's read",
    SCANNER,
    ["volatile boolean", "java.util.concurrent.atomic.AtomicBoolean", "!cancelled", "!cancelled.get()"],
    "values",
  ],
  [
    "an atomic array",
    SCANNER,
    ["int[]", "java.util.concurrent.atomic.AtomicIntegerArray", "values[i]", "values.get(i)", " && !cancelled", ""],
    "values",
  ],
  [
    "a hop through the outer instance",
    SCANNER,
    ["long sum(", "class Task { long sum(", "this.values[i]", "values[i]", "return sum;", "return sum; }"],
    "this$0.values",
  ],
  ["a long chain beside a call that is not inlined", CALL, [], "source.table.rows"],
])("finds %s", (_, source, pairs, chain) => {
  expect(findingsIn(changed(source, ...pairs)).map(({ message }) => /loads (\S+) again/.exec(message)?.[1])).toEqual([
    chain,
  ]);
});

describe("stays silent when", () => {
  test.each([
    ["nothing stops the JIT", CHAIN, ["volatile ", ""]],
    [
      "it is hoisted already",
      SCANNER,
      ["long sum = 0;", "long sum = 0; int[] values = this.values;", "this.values[i]", "values[i]"],
    ],
    [
      "the field may change",
      SCANNER,
      ["private final", "private", "long sum(", "void set(int[] v) { values = v; } long sum("],
    ],
    ["the field is volatile", SCANNER, ["private final", "private volatile"]],
    ["other code may set it", SCANNER, ["private final", "public"]],
    [
      "each pass takes another object",
      SCANNER,
      ["int count", "int count, Scanner[] all", "this.values[i]", "all[i].values[0]"],
    ],
    [
      "the loop walks a list",
      SCANNER,
      [
        "private volatile",
        "final Scanner next = null; private volatile",
        "int i = 0; i < count",
        "Scanner s = this; s != null",
        "i++",
        "s = s.next",
        "this.values[i]",
        "s.values[0]",
      ],
    ],
    [
      "the volatile read is rare",
      SCANNER,
      [
        " && !cancelled; i++)",
        "; i++) {\n// oopredict: unlikely\nif (i == 9 && cancelled) break;",
        "values[i];",
        "values[i]; }",
        "i == 9 && cancelled) break;",
        "i == 9) { if (cancelled) break; }",
      ],
    ],
    [
      "an atomic update outweighs it",
      SCANNER,
      [
        "int count",
        "int count, java.util.concurrent.atomic.AtomicLong to",
        "sum += this.values[i]",
        "to.addAndGet(values[i])",
      ],
    ],
    ["an unknown call outweighs it", SCANNER, ["sum += this.values[i]", "System.out.println(values[i])"]],
    [
      "the loop only waits",
      CHAIN,
      [
        "final int[] rows",
        "volatile boolean ready; final Table peer = null; final int[] rows",
        "i < count && !cancelled",
        "!table.peer.ready",
        "sum += table.rows[i]",
        "sum++",
      ],
    ],
    ["the loop is a search", SCANNER, ["sum += this.values[i]", "if (values[i] == 7) return i"]],
    [
      "it only serves toString",
      SCANNER,
      ["long sum(int count)", "int count; public String toString()", "return sum", 'return "" + sum'],
    ],
    ["the loop runs about once", SCANNER, ["    for", "// oopredict: trips 1\nfor"]],
    ["the chain beside a call is short", CALL, ["source.table.rows[i]", "values[i]"]],
    ["the callee is small enough to inline", CALL, [LARGE_METHOD, "int weigh(int x) { return x + total; }"]],
  ])("%s", (_, source, pairs) => {
    expect(underlined(changed(source, ...pairs))).toEqual([]);
  });
});

test("ranks the loop that runs more often first", () => {
  const loop = (name: string, trips: number): string =>
    `long ${name}() { long sum = 0;\n// oopredict: trips ${trips}\nfor (int i = 0; !cancelled; i++) sum += values[i]; return sum; }\n`;
  const source = changed(SCANNER, "  long sum(", `${loop("few", 50)}${loop("many", 5000)}long sum(`);
  expect(findingsIn(source).map(({ evidence }) => /Scanner\.(\w+)/.exec(evidence[1].message)![1])).toEqual([
    "many",
    "few",
    "sum",
  ]);
});

test.each([
  ["its name", ["long sum(", "long dumpValues("]],
  ["its class's name", ["Scanner", "ScannerStatistics"]],
  ["its only caller's name", ["long sum(", "long getStats() { return sum(9); } private long sum("]],
])("stays silent where %s says that it only reports", (_, pairs) => {
  expect(underlined(changed(SCANNER, ...pairs))).toEqual([]);
});

test("stays silent where samples saw the program busy elsewhere", () => {
  const source = changed(SCANNER, "long sum(", "int turns; void spin() { turns++; } long sum(");
  const sampled = (name: string) => ({ kind: "samples" as const, methods: [{ class: "Scanner", name, count: 500 }] });
  expect(underlined(source, {}, sampled("spin"))).toEqual([]);
  expect(underlined(source, {}, sampled("sum"))).toEqual(["repeated-load values"]);
});
