import { expect, test } from "vitest";
import { CHAIN_AT } from "../../server/src/protocol/messages";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";
import { DRAWER, SHELF, TILL } from "./shelf";

async function openTill() {
  const folder = folderWith({ "Till.java": TILL, "Drawer.java": DRAWER });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  return { client, folder, till: client.open(TILL, uriOf(folder, "Till.java")) };
}

test("a getter in another file is part of the pointer chase, unless the depth is 0", async () => {
  const { client, till } = await openTill();
  expect(await till.hoverText("^peek")).toMatch(/this.drawer → Drawer.top → Coin.value\n[^]*Chase depth 3/);
  await client.changeSettings({ depth: 0 });
  await expect.poll(() => till.hoverText("^peek"), EVENTUALLY).toContain("this.drawer → Coin.value");
});

test("a call past the depth is named, even where the chain has no access", async () => {
  const client = await startClient();
  const document = client.open("class A { A x; void a() { b(); } void b() { c(); } void c() { x = null; } }");
  await client.changeSettings({ depth: 1 });
  await expect.poll(() => document.hoverText("^a()"), EVENTUALLY).toContain("100%  c()");
});

test("the panel is told where each callee is", async () => {
  const { folder, till } = await openTill();
  const { method, uris } = await till.view(CHAIN_AT, "^peek");
  expect(decodeURIComponent(uris[method.calls[0].target.file])).toBe(decodeURIComponent(uriOf(folder, "Drawer.java")));
  expect(uris[method.file]).toBe(uriOf(folder, "Till.java"));
});

test("an edit in a callee changes its caller, and so does dropping that edit", async () => {
  const { client, folder, till } = await openTill();
  const drawer = client.open(DRAWER, uriOf(folder, "Drawer.java"));
  await drawer.hover("^getTop");
  drawer.replace("return top", "return bottom");
  expect(await till.hoverText("^peek")).toContain("Drawer.bottom");
  await drawer.close();
  await expect.poll(() => till.hoverText("^peek"), EVENTUALLY).toContain("Drawer.top");
});

test("a caller's lens blames the call, and the client is told when the callee is mended", async () => {
  const caller = "class Clerk { Object work(Shelf shelf, int a) { return shelf.restock(a, a); } }";
  const folder = folderWith({ "Clerk.java": caller, "Shelf.java": SHELF });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  const clerk = client.open(caller, uriOf(folder, "Clerk.java"));
  const shelf = client.open(SHELF, uriOf(folder, "Shelf.java"));
  await shelf.lenses();
  expect((await clerk.lenses()).map(({ command }) => command.title)).toContain("line 1: restock(…)");
  shelf.replace("Object seen = null;", "return null; } Object other(int a, int b) { Object seen = null;");
  await expect.poll(() => client.received("workspace/codeLens/refresh"), EVENTUALLY).not.toEqual([]);
  expect(await clerk.lenses()).toEqual([]);
});
