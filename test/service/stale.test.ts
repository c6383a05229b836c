/** While a member is broken it keeps its last good result, and all others stay live. */
import { expect, test } from "vitest";
import { accessesOf, methodNamed, wordsOf } from "../chains/describe";
import { startSession } from "../fixtures/workspace";

const FILE = "untitled:Untitled-1";
const GOOD = `class T {
  Object a, b;
  Object c = a;
  void first() {
    a = null;
  }
  void edited(boolean p) {
    a = b;
    c = null;
  }
  void last() {
    b = null;
  }
}`;

/** Each call of the result makes one replacement, and gives the new report. */
async function editor() {
  const { session } = startSession([]);
  let text = GOOD;
  const replace = async (from: string, to: string) => {
    expect(text).toContain(from);
    session.setText(FILE, (text = text.replace(from, to)));
    const report = (await session.report(FILE))!;
    const summary = report.methods.map((each) => `${each.name}${each.stale ? " (stale)" : ""}: ${wordsOf(each)}`);
    const lines = text.split("\n");
    const textAtAccesses = (name: string): string[] =>
      accessesOf(methodNamed(report, name)).map(({ line, column, length }) =>
        lines[line - 1].slice(column - 1, column - 1 + length),
      );
    return { ...report, summary: summary.sort(), textAtAccesses };
  };
  await replace("", "");
  return replace;
}

test("a broken body is stale until it is mended, and moves with the text", async () => {
  const replace = await editor();
  const broken = await replace("a = b;", "a = b;\n    if (p) {");
  expect(broken.summary).toEqual(["<init>: a c=", "edited (stale): b a= c=", "first: a=", "last: b="]);
  expect(broken.problems).toMatchObject([{ kind: "syntax", line: 7 }]);
  expect(broken.textAtAccesses("edited")).toEqual(["b", "a", "c"]);

  await replace("b = null;", "b = c;");
  const moved = await replace("a = null;", "a = null;\n\n    b = null;");
  expect(moved.summary).toEqual(["<init>: a c=", "edited (stale): b a= c=", "first: a= b=", "last: c b="]);
  expect(methodNamed(moved, "edited")).toMatchObject({ line: 9, endLine: 13, nameSpan: { line: 9, column: 8 } });
  expect(moved.textAtAccesses("edited")).toEqual(["b", "a", "c"]);
  expect(moved.textAtAccesses("last")).toEqual(["c", "b"]);

  const mended = await replace("if (p) {", "a = null;");
  expect(mended.summary).toContain("edited: b a= a= c=");
  expect(mended.problems).toEqual([]);
});

test.each([
  ["header", "edited(boolean p)", "edited(boolean p,)", "edited (stale): b a= c="],
  ["field initialiser", "c = a;", "c = a +;", "<init> (stale): a c="],
  ["field list", "Object a, b;", "Object a, b,;", "edited: b a= c="],
])("a broken %s keeps what it declared", async (_, from, to, expected) => {
  const { summary } = await (await editor())(from, to);
  expect(summary).toEqual(expect.arrayContaining([expected, "first: a=", "last: b="]));
  expect(summary).toHaveLength(4);
});

test("two broken members are both stale, though their braces make up for each other", async () => {
  const replace = await editor();
  await replace("a = null;", "a = null; {");
  const { summary } = await replace("c = null;", "c = null; }");
  expect(summary).toEqual(["<init>: a c=", "edited (stale): b a= c=", "first (stale): a=", "last: b="]);
});

test("deleting the member above a broken one leaves only the broken one stale", async () => {
  const replace = await editor();
  await replace("a = b;", "a = ;");
  const { summary } = await replace("  void first() {\n    a = null;\n  }\n", "");
  expect(summary).toEqual(["<init>: a c=", "edited (stale): b a= c=", "last: b="]);
});

test("a member that never parsed has no result, and a deleted one leaves none", async () => {
  const replace = await editor();
  const added = await replace("  void last", "  void fresh() { a = ; }\n  void last");
  expect(added.summary).toEqual(["<init>: a c=", "edited: b a= c=", "first: a=", "last: b="]);
  await replace("a = null;", "a = ;");
  const deleted = await replace("  void first() {\n    a = ;\n  }\n", "");
  expect(deleted.summary).toEqual(["<init>: a c=", "edited: b a= c=", "last: b="]);
});
