import { expect, test } from "vitest";
import { EVENTUALLY, startClient } from "./client";
import { SHELF } from "./shelf";

const summary = (lenses) => lenses.map(({ range, command }) => [range.start.line + 1, command.command]).sort();

test("only a hard method and a class with enough fields get a lens", async () => {
  const lenses = await (await startClient()).open(SHELF).lenses();
  expect(summary(lenses)).toEqual([
    [1, "oopredictor.showAffinity"],
    [17, "oopredictor.offerHints"],
    [17, "oopredictor.reveal"],
    [17, "oopredictor.reveal"],
    [17, "oopredictor.showChain"],
  ]);
  expect(lenses.map(({ command }) => command.title)).toEqual([
    expect.stringMatching(/^\$\(warning\)\sHard to predict \(\d+%\)$/),
    expect.stringMatching(/^line 20: .*a % b/),
    "line 19: a-- > 0",
    "Add a hint…",
    "Affinity of 5 fields",
  ]);
  expect(lenses[1].command.arguments).toMatchObject(["untitled:Untitled-1", { line: 20 }]);
});

test("a lens stays on its method while that is broken and moves", async () => {
  const shelf = (await startClient()).open(SHELF);
  await shelf.lenses();
  shelf.replace("Object seen = null;", "Object seen = ;");
  shelf.replace("int size;", "int size;\n\n");
  expect(summary(await shelf.lenses())).toContainEqual([19, "oopredictor.showChain"]);
});

test("the client is asked to redraw lenses only when they have changed", async () => {
  const client = await startClient();
  const shelf = client.open(SHELF);
  await shelf.lenses();
  const count = (method) => () => client.received(method).length;
  for (const depth of [2, 3]) {
    const before = count("oopredictor/viewsChanged")();
    await client.changeSettings({ depth });
    await expect.poll(count("oopredictor/viewsChanged"), EVENTUALLY).toBeGreaterThan(before);
    await shelf.lenses();
  }
  expect(count("workspace/codeLens/refresh")()).toBe(0);
  await client.changeSettings({ warnBelow: 0 });
  await expect.poll(count("workspace/codeLens/refresh"), EVENTUALLY).toBeGreaterThan(0);
});

test("code in a lens is not taken for an icon", async () => {
  const text = SHELF.replace("(a % b)", () => "($(b))").replace("int size;", () => "static int $(int n) { return n; }");
  const [, { command }] = await (await startClient()).open(text).lenses();
  expect(command.title).toContain("\\$(b)");
});

test("a malformed hint is a diagnostic until it is fixed, and a syntax error is not", async () => {
  const shelf = (await startClient()).open(SHELF.replace("first.item;", "first. ;"));
  shelf.replace("trips 20", "trips many");
  const onHint = { code: "hint", range: { start: { line: 18 } } };
  await expect.poll(shelf.diagnostics, EVENTUALLY).toMatchObject([onHint]);
  shelf.replace("many", "8");
  await expect.poll(shelf.diagnostics, EVENTUALLY).toEqual([]);
});

test("closing a document clears its diagnostics", async () => {
  const shelf = (await startClient()).open(SHELF.replace("trips 20", "maybe"));
  await expect.poll(shelf.diagnostics, EVENTUALLY).toHaveLength(1);
  await shelf.close();
  await expect.poll(shelf.diagnostics, EVENTUALLY).toEqual([]);
});
