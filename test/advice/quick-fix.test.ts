import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../fixtures/workspace";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { applied, changed, findingsIn, SCANNER } from "./support";

const jdk = toolOrSkip("The quick fixes on a JVM", () => requireJdk(17));
const fixed = (source: string): string => applied(source, findingsIn(source)[0].fix!);

test.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("holds the field in a local, with %s line ends", (_, end) => {
  const expected = changed(
    SCANNER,
    "    long sum = 0;",
    "    final int[] values = this.values;\n    long sum = 0;",
    "this.values[i]",
    "values[i]",
  );
  expect(fixed(SCANNER.replaceAll("\n", end))).toBe(expected.replaceAll("\n", end));
});

describe("there is a finding but no fix when", () => {
  const CONSTRUCTOR = "{ this.values = values; }";
  test.each([
    [
      "the load could throw ahead of the loop",
      ["private volatile", "final Scanner peer = null; private volatile", "this.values[i]", "peer.values[i]"],
    ],
    ["the field is not final", ["private final", "private"]],
    ["the method may deserialise the field", ["int count", "int count, java.io.ObjectInputStream in"]],
    ["a parameter has its name", ["int count", "int count, int values"]],
    ["a later local has its name", ["return sum;", "long values = sum; return values;"]],
    [
      "a nested class may mean another field by it",
      ["return sum;", "return new Object() { int values; int get() { return values; } }.get();"],
    ],
    [
      "the method hides the field's type",
      [
        "class Scanner",
        "class Scanner<T>",
        "int[]",
        "T[]",
        "long sum(",
        "<T> long sum(",
        "this.values[i]",
        "values[i] == null ? 0 : 1",
      ],
    ],
    ["the constructor calls a method first", [CONSTRUCTOR, "{ start(); this.values = values; } void start() {}"]],
    [
      "the constructor stores the object first",
      [CONSTRUCTOR, "{ last = this; this.values = values; } static Scanner last;"],
    ],
    [
      "the constructor starts a thread first",
      [CONSTRUCTOR, "{ new Thread(() -> sum(9)).start(); this.values = values; }"],
    ],
    [
      "an initialiser makes an inner object first",
      [CONSTRUCTOR, `${CONSTRUCTOR} Object task = new Task(); class Task { long get() { return sum(1); } }`],
    ],
    ["a superclass's constructor runs first", ["class Scanner", "class Scanner extends Thread"]],
  ])("%s", (_, pairs) => {
    expect(findingsIn(changed(SCANNER, ...pairs)).map(({ rule, fix }) => [rule, fix])).toEqual([
      ["repeated-load", undefined],
    ]);
  });
});

const MAIN = `public class Main {
  static void run(int[] values, int count) {
    try { System.out.println(new Scanner(values).sum(count)); }
    catch (RuntimeException e) { System.out.println(e.getClass().getSimpleName()); }
  }
  public static void main(String[] args) {
    run(new int[] {1, 2, 3}, 3); run(new int[] {1}, 2); run(null, 0); run(null, 1);
  }
}`;

test.skipIf(!jdk)("fixed code compiles, and gives the same results and exceptions", () => {
  const variants = [
    [],
    ["this.values[i]", "values[i]", "{\n    long sum = 0;", "{ long sum = 0;"],
    [
      "    for",
      "// oopredict: 0.9\nif (count > 0) outer: for",
      "sum += this.values[i];",
      "{ sum += (this).values[i]; if (i < 0) continue outer; }",
    ],
    [
      "private final int[] values;",
      "private final int values[];",
      "return sum;",
      "return sum + (values == null ? 0 : new Scanner(values).values.length * 0);",
    ],
    [
      "private final int[] values;",
      "private final java.util.List<? extends Number>[] lists = new java.util.List[9]; final int[] values;",
      "sum += this.values[i]",
      "sum += (lists[i] == null ? 0 : 1) + this.values[i]",
    ],
  ].map((pairs) => changed(SCANNER, ...pairs));
  const sources = variants.flatMap((source) => [source, fixed(source)]);
  const files = sources.flatMap((source, index) => [
    [`p${index}/Scanner.java`, `package p${index}; ${source}`],
    [`p${index}/Main.java`, `package p${index}; ${MAIN}`],
  ]);
  const all = `class All { public static void main(String[] a) { ${sources.map((_, index) => `p${index}.Main.main(a);`).join("")} } }`;
  const { root } = temporaryFolder({ ...Object.fromEntries(files), "All.java": all });
  execFileSync(jdk!.javac, ["--release", "8", "-nowarn", "All.java"], { cwd: root, stdio: "pipe" });
  const printed = execFileSync(jdk!.java, ["-cp", ".", "All"], { cwd: root, encoding: "utf8" });
  const expected = ["6", "ArrayIndexOutOfBoundsException", "0", "NullPointerException"];
  expect(printed.trim().split(/\r?\n/)).toEqual(sources.flatMap(() => expected));
});
