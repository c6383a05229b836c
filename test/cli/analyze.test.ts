import { expect, test } from "vitest";
import { COUNTERS } from "../threads/cases";
import { project } from "./run";

const LIST = `package p;
class List {
  static class Node { Node next; }
  Node head;
  int size;
  Node second() {
    return size > 1 ? head.next : null;
  }
}
`;
const FILES = { "p/List.java": LIST };

test("text shows each method's likeliest chains, and each class's hot fields", () => {
  const text = project(FILES).analyze(".", "--all", "--fields", "references");
  expect(text).toMatch(/^List\.second\(\) {2}\/\/ List\.java:6, predictability 75%, chase depth 2$/m);
  expect(text).toContain(" 50%  this.head → Node.next\n");
  expect(text).toContain(" 50%  (no access)\n");
  expect(text).toMatch(/^class List\n +hot fields: size 67%, head 33%\n +used together: head \+ size 100%$/m);
});

test("--method shows the whole chain, and --fields all the primitives in it", () => {
  const text = project(FILES).analyze("p/List.java", "--method", "List#second", "--fields", "all");
  expect(text.split("\n\n")[1].split("\n")).toEqual([
    "entry  → S1",
    "S1     this.size  → S2 50% | exit 50%",
    "S2     this.head → Node.next  → exit",
  ]);
});

test("json has the contract's shape", () => {
  const { at, report } = project(FILES);
  const { methods, ...rest } = report(".", "--fields", "references");
  const get = { op: "get", type: "p.List$Node", line: 7 };
  const accesses = [
    { ...get, class: "p.List", field: "head" },
    { ...get, class: "p.List$Node", field: "next" },
  ];
  expect(methods.find(({ name }) => name === "second")).toMatchObject({
    class: "p.List",
    file: at("p/List.java"),
    line: 6,
    endLine: 8,
    entry: 0,
    exit: 2,
    predictability: 0.75,
    hard: false,
    unresolved: 0,
    states: [
      {
        accesses: [],
        next: [
          { to: 1, p: 0.5 },
          { to: 2, p: 0.5 },
        ],
      },
      { accesses, next: [{ to: 2, p: 1 }] },
      { accesses: [], next: [] },
    ],
  });
  expect(methods.find((each) => each.class === "p.List" && each.name === "<init>")).toMatchObject({
    line: 2,
    endLine: 9,
  });
  expect(rest).toMatchObject({ version: 1, findings: [], problems: [] });
  expect(rest.classes.find(({ name }) => name === "p.List")).toMatchObject({
    fields: [
      { name: "head", type: "p.List$Node", hotness: 0.5 },
      { name: "size", type: "int", hotness: 1 },
    ],
    affinity: [{ a: "head", b: "size", weight: 0.5 }],
  });
});

test("dot draws the chain", () => {
  const dot = project(FILES).analyze(".", "--format", "dot", "--method", "p.List#second", "--fields", "references");
  expect(dot).toMatch(/^digraph [^]*\}\n$/);
  expect(dot).toContain('[label="this.head\\nNode.next"]');
  expect(dot.match(/\w+ -> \w+ \[label="\d+%"/g)).toEqual([
    'm0_0 -> m0_1 [label="50%"',
    'm0_0 -> m0_2 [label="50%"',
    'm0_1 -> m0_2 [label="100%"',
  ]);
});

// Windows allows none of these characters in a file's name.
test.skipIf(process.platform === "win32")("a file's name stays text in dot and in the terminal", () => {
  const { analyze } = project({ 'a"\\N&lt;\u001b.java': "Object x; void main() { x = null; }" });
  expect(analyze(".", "--format", "dot")).toContain('label="class a\\"\\\\N&amp;lt; ";');
  expect(analyze(".")).not.toContain("\u001b");
});

test.each([
  [["--class", "List.Node"], ["p.List$Node#<init>"]],
  [["--class", "List", "--method", "second"], ["p.List#second"]],
  [["--method", "List#List"], ["p.List#<init>"]],
])("%j selects %j", (args, expected) => {
  expect(
    project(FILES)
      .report(".", ...args)
      .methods.map((each) => `${each.class}#${each.name}`),
  ).toEqual(expected);
});

test("a broken file and a corrupt jar are listed, and the rest is still reported", () => {
  const { run, report, at } = project({
    ...FILES,
    "Bad.java": "class Bad {\n lib.Thing t = ;\n void m() { t.x = 1; } }",
    "bad.jar": "PK, but no zip",
  });
  const { methods, problems } = report(".", "--classpath", "bad.jar");
  expect(problems).toMatchObject([
    { file: at("bad.jar"), kind: "file" },
    { file: at("Bad.java"), line: 2, kind: "syntax" },
  ]);
  expect(methods.find(({ name }) => name === "m")).toMatchObject({ unresolved: 1 });
  expect(run("analyze", ".", "--all", "--depth", "0")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Bad\.java:2: Syntax error/m),
    stdout: expect.stringMatching(/unresolved: x \(line 3\): lib\.Thing[^]*List\.second/),
  });
});

test.each([
  [["absent"], /no such file or folder: absent/],
  [["docs"], /no Java file in docs/],
  [[".", "--method", "List#secnod"], /List has no method 'secnod'.*It has: second/],
  [[".", "--method", "second"], /--method takes Class#name/],
  [[".", "--class", "ist"], /no class named ist/],
  [[".", "--format", "xml"], /text, json/],
  [[".", "--depth", "many"], /--depth/],
  [[], /missing required argument/],
])("analyze %j fails, and says why", (args, message) => {
  const { status, stdout, stderr } = project({ ...FILES, "docs/notes.txt": "" }).run("analyze", ...args);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("--help names the commands and the options", () => {
  const { run } = project({});
  expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/analyze[^]*lsp/) });
  expect(run("analyze", "--help").stdout.match(/--[\w-]+/g)).toEqual(
    expect.arrayContaining("--method --class --format --fields --model --depth --classpath --no-cache".split(" ")),
  );
});

test("text and JSON tell which fields threads share, and which pull apart", () => {
  const { analyze, report } = project({ "Counters.java": COUNTERS });
  expect(analyze(".", "--all")).toMatch(
    /^ +shared: left, right\n +keep apart: left and right \(busy in different threads\)$/m,
  );
  expect(report(".").classes).toMatchObject([
    {
      fields: [{ sharing: { evidence: "threads" } }, { sharing: { likely: true } }],
      apart: [{ a: "left", b: "right" }],
    },
  ]);
});
