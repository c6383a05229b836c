import { expect, test } from "vitest";
import { STALE } from "../../server/src/present/wording";
import { startClient } from "./client";
import { SHELF } from "./shelf";

const openShelf = async (uri?: string) => (await startClient()).open(SHELF, uri);

/** Decodes twice, as VS Code does. */
const linkArguments = (markdown) => JSON.parse(decodeURIComponent(decodeURIComponent(/\?(\S+)/.exec(markdown)[1])));

test("a method's name shows its chains, its figures and a link", async () => {
  const { contents, range } = await (await openShelf()).hover("fr^ont()");
  expect(contents.value).toContain("```oopredict-chain\n100%  this.first → Box.item\n```");
  expect(contents.value).toContain("Chase depth 2 · predictability 100% · [Show chain](command:oopredictor.showChain?");
  expect(range).toEqual({ start: { line: 7, character: 9 }, end: { line: 7, character: 14 } });
});

test("no more than three chains are listed", async () => {
  const text = await (await openShelf()).hoverText("^restock");
  expect(text.split("```")[1].match(/^ *[<>]?\d+%/gm).length).toBeLessThanOrEqual(3);
});

test("a long chain wraps under its own start", async () => {
  const document = (await startClient()).open(`class A { A next; A far() { return next${".next".repeat(7)}; } }`);
  expect(await document.hoverText("^far")).toMatch(/\n100% {2}this.next( → A.next){5}\n {6}→ A.next → A.next\n/);
});

test("where the callees' chains would be cut to shreds, each call is one step", async () => {
  const step = (name) =>
    `void ${name}() { for (int i = 0; i < n; i++) { ${[..."abcdef"].map((field) => `${field} = ${field}.next.next;`).join(" ")} } }`;
  const document = (await startClient()).open(`class A { A a, b, c, d, e, f, next; int n;
${["load", "sort", "save"].map(step).join("\n")}
void all() { next = null; load(); sort(); save(); }
void relay() { all(); } }`);
  expect(await document.hoverText("void ^all")).toContain("100%  this.next= → load() → sort() → save()\n");
  expect(await document.hoverText("void ^relay")).toContain("100%  this.next= → load() → sort() → save()\n");
});

test("an access shows what comes next, and other code shows nothing", async () => {
  const shelf = await openShelf();
  expect(await shelf.hoverText("return ^first.item")).toMatch(/after `this.first`:\s+```.*\n100% {2}Box.item\n/);
  expect(await shelf.hoverText("first.^item")).toContain("100%  exit");
  expect(await shelf.hover("ret^urn first")).toBeNull();
});

test("a field's declaration shows how hot it is and what it is used with", async () => {
  const text = await (await openShelf()).hoverText("int ^size");
  expect(text).toMatch(/`size` is the .*hottest of 5 fields: \d+% of the class's accesses, 50% writes, in 1 method\./);
  expect(text).toMatch(/(Usually|Most) used with `last`.* · \[Show affinity\]\(command:oopredictor.showAffinity\?/);
});

test("a field's declaration names its group, and its links to other classes", async () => {
  const document = (await startClient()).open(`class A {
    int x, y; B b; long unused;
    void move() { x = y; }
    Object look() { return b.far; }
  }
  class B { Object far; }`);
  expect(await document.hoverText("int ^x")).toContain("Usually used with `y` · [Show");
  expect(await document.hoverText("B ^b")).toContain("\n\nIn other classes, used with `B.far` · [Show");
});

test("the operator or keyword of a condition says its odds, and its names don't", async () => {
  const document = (await startClient()).open(`class A {
    A next;
    void run(boolean flag, int n) {
      if (next != null) next = this; // oopredict: 90%
      if (flag) next = null; // oopredict: 20%
      next = n >> 1 < "<".length() ? next : null;
    }
  }`);
  const odds = "`next != null` is true 90% of the time, as a hint says.";
  expect(await document.hoverText("next !^= null")).toBe(odds);
  expect(await document.hoverText("^if (next")).toBe(odds);
  expect(await document.hoverText("i^f (flag")).toContain("`flag` is true 20%");
  expect(await document.hoverText("if (^next")).toContain("Likely next after");
  for (const sign of ["1 ^<", "^? next"]) expect(await document.hoverText(sign)).toContain("length()` is true");
  for (const other of ["!= ^null", "(^flag)", "^>> 1", '"^<"']) expect(await document.hover(other)).toBeNull();
});

test("a hover right after an edit is about the new text", async () => {
  const shelf = await openShelf();
  shelf.replace("first.item", "last.next.item");
  expect(await shelf.hoverText("^front")).toContain("this.last → Box.next → Box.item");
});

test("a broken method keeps its chain and says so, and the others stay live", async () => {
  const shelf = await openShelf();
  expect(await shelf.hoverText("^front")).not.toContain(STALE);
  shelf.replace("first.item;", "first. ;");
  shelf.replace("last.next =", "spare.next =");
  expect(await shelf.hoverText("^front")).toContain("this.first → Box.item");
  expect(await shelf.hoverText("^front")).toContain(STALE);
  expect(await shelf.hoverText("^add")).toContain("this.spare → Box.next=");
});

test("an unresolved access is shown with its reason", async () => {
  const document = (await startClient()).open("class A { Object get(Missing m) { return m.$_odd_; } }");
  expect(await document.hoverText("^get")).toMatch(/1 unresolved access is left out:\n- `\$_odd_` \(line 1\): \S/);
  expect(await document.hoverText("m.^$_odd_")).toMatch(/^Left out of the access chain: `\$_odd_`/);
});

test.each([
  "untitled:Untitled-1",
  "file:///c%3A/My%20Code%20(2)/gr%C3%B6%C3%9Fe%23/Shelf.java",
  "file:///C:/Code/Shelf.java",
])("the link leads back to %s", async (uri) => {
  const text = await (await openShelf(uri)).hoverText("^front");
  expect(linkArguments(text)).toEqual([{ uri, position: { line: 8, column: 10 } }]);
});

test("positions hold with CRLF and with letters of two code units", async () => {
  const document = (await startClient()).open("class A {\r\n  A größe;\r\n  /* 😀 */ A 𝒻() { return größe; }\r\n}");
  const { contents, range } = await document.hover("^𝒻");
  expect(contents.value).toContain("this.größe");
  expect(range).toEqual({ start: { line: 2, character: 13 }, end: { line: 2, character: 15 } });
});

test("a class's and a field's declaration show the layout, and follow an edit", async () => {
  const document = (await startClient()).open("class A { long x; byte y; long get() { return x; } } interface I {}");
  expect(await document.hoverText("class ^A")).toMatch(/^`A` takes 24 bytes, 3 wasted \(JDK 25\) · \[Show layout\]/);
  expect(await document.hoverText("long ^x")).toContain("\n\n8 bytes at offset 16, in an object of 24 bytes, 3 wasted");
  expect(await document.hoverText("^get")).toContain("Expected: 1 object and 1 cache line per call.");
  expect(await document.hover("interface ^I")).toBeNull();
  document.replace("byte y", "long w, y");
  expect(await document.hoverText("class ^A")).toContain("40 bytes, 4 wasted");
  document.replace("class A", "class A extends $Gone");
  for (const marked of ["class ^A", "long ^x"])
    expect(await document.hoverText(marked)).toContain("The layout is unknown: \\$Gone is in neither");
});
