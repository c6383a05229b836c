import { renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CHAIN_AT } from "../../server/src/protocol/messages";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";
import { SHELF } from "./shelf";

const READER = "class Reader { Object read(lib.Cell cell) { return cell.value; } }";
const CELL = "package lib; public class Cell { public Object value; }";
const [CREATED, CHANGED, DELETED] = [1, 2, 3];

const workspaceFolder = (folder) => ({ uri: uriOf(folder), name: "" });

async function openReader(files = {}) {
  const folder = folderWith({ "Reader.java": READER, ...files });
  const client = await startClient({ ...OUR_CLIENT, workspaceFolders: [workspaceFolder(folder)] });
  const reader = client.open(READER, uriOf(folder, "Reader.java"));
  return {
    client,
    inFolder: (name) => path.join(folder, name),
    expectHover: (text) => expect.poll(() => reader.hoverText("^read("), EVENTUALLY).toContain(text),
    announce: (name, type) =>
      client.connection.sendNotification("workspace/didChangeWatchedFiles", {
        changes: [{ uri: uriOf(folder, name), type }],
      }),
  };
}

test("a change to a file on disk reaches the open document, and the client is told", async () => {
  const { client, inFolder, expectHover, announce } = await openReader({ "lib/Cell.java": CELL });
  await expectHover("Cell.value");
  expect(client.received("client/registerCapability")[0].registrations[0].method).toBe(
    "workspace/didChangeWatchedFiles",
  );
  writeFileSync(inFolder("lib/Cell.java"), CELL.replace("Object value", "static final int value = 1"));
  await announce("lib/Cell.java", CHANGED);
  await expectHover("Touches no fields");
  await expect.poll(() => client.received("oopredictor/viewsChanged"), EVENTUALLY).not.toEqual([]);
});

test("a folder that is moved in or deleted is one event", async () => {
  const { inFolder, expectHover, announce } = await openReader();
  await expectHover("unresolved");
  renameSync(path.join(folderWith({ "lib/Cell.java": CELL }), "lib"), inFolder("lib"));
  await announce("lib", CREATED);
  await expectHover("Cell.value");
  rmSync(inFolder("lib"), { recursive: true });
  await announce("lib", DELETED);
  await expectHover("unresolved");
});

test("workspace folders come and go", async () => {
  const { client, expectHover } = await openReader();
  const library = [workspaceFolder(folderWith({ "lib/Cell.java": CELL }))];
  const change = (event) => client.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
  await change({ added: library, removed: [] });
  await expectHover("Cell.value");
  await change({ added: [], removed: library });
  await expectHover("unresolved");
});

test("a class's figures count the methods of files that are not open", async () => {
  const folder = folderWith({ "Reader.java": READER, "lib/Cell.java": CELL });
  const client = await startClient({ rootUri: uriOf(folder) });
  const cell = client.open(CELL, uriOf(folder, "lib/Cell.java"));
  const complete = "`value`: 100% of the class's accesses, only read, in 1 method.";
  await expect
    .poll(() => cell.hoverText("^value"), EVENTUALLY)
    .toSatisfy((text) => text.startsWith(complete) && !text.includes("not indexed"));
});

test("a read-only view of a file is kept out of the session, and says so", async () => {
  const folder = folderWith({ "Reader.java": READER, "lib/Cell.java": CELL });
  const client = await startClient({ rootUri: uriOf(folder) });
  const old = client.open(READER, `git:${folder}/Reader.java?HEAD`);
  expect(await old.hover("^read(")).toBeNull();
  expect((await old.view(CHAIN_AT, "^read(")).empty).toContain("read-only view");
  expect(await client.open(CELL, uriOf(folder, "lib/Cell.java")).hoverText("^value")).toContain("in 1 method.");
});

test("the files of a virtual workspace are analysed", async () => {
  const client = await startClient({ rootUri: "vscode-vfs://host/shop" });
  expect(await client.open(SHELF, "vscode-vfs://host/shop/Shelf.java").hoverText("^front")).toContain("this.first");
});

test("settings apply at once", async () => {
  const client = await startClient();
  const shelf = client.open(SHELF);
  expect(await shelf.hoverText("^add")).toContain("this.size → this.size=");
  await client.changeSettings({ fields: "references" });
  await expect.poll(() => shelf.hoverText("^add"), EVENTUALLY).not.toContain("this.size");
});
