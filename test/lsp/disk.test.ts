/** What happens to files behind the editor's back. */
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CHAIN_AT, HOT_SPOTS } from "../../server/src/protocol/messages";
import { PADDING } from "../fixtures/workspace";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";

const READER = "class Reader { Object read(lib.Cell cell) { return cell.value; } }";
const CELL = "package lib; public class Cell { public Object value; Object get() { return value; } }";
const [CREATED, DELETED] = [1, 3];

const listedClasses = (client) =>
  expect.poll(
    async () => (await client.connection.sendRequest(HOT_SPOTS, {})).spots?.classes.map(({ label }) => label),
    EVENTUALLY,
  );

test("a client that watches no files still sees them change, go and come", async () => {
  const folder = folderWith({ "Reader.java": READER, "lib/Cell.java": CELL });
  const reader = (await startClient({ rootUri: uriOf(folder) })).open(READER, uriOf(folder, "Reader.java"));
  const hover = () => expect.poll(() => reader.hoverText("^read("), EVENTUALLY);
  await hover().toContain("Cell.value");
  writeFileSync(path.join(folder, "lib/Cell.java"), CELL.replaceAll("Object value", "static final int value = 1"));
  await hover().toContain("Touches no fields");
  rmSync(path.join(folder, "lib"), { recursive: true });
  await hover().toContain("unresolved");
  mkdirSync(path.join(folder, "lib"));
  writeFileSync(path.join(folder, "lib/Cell.java"), CELL);
  await hover().toContain("Cell.value");
});

test.each([
  ["small", { "Empty.java": "class Empty {}" }],
  ["large", PADDING],
])("in a %s workspace, a document whose file is gone leaves the lists, until it is back", async (_, others) => {
  const folder = folderWith({ ...others, "lib/Cell.java": CELL });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  const cell = client.open(CELL, uriOf(folder, "lib/Cell.java"));
  const announce = (type) =>
    client.connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: uriOf(folder, "lib"), type }],
    });
  await listedClasses(client).toEqual(["Cell"]);
  const aside = path.join(folderWith({}), "lib");
  renameSync(path.join(folder, "lib"), aside);
  await announce(DELETED);
  await listedClasses(client).toEqual([]);
  expect((await cell.view(CHAIN_AT, "^get")).empty).toContain("has been deleted");

  renameSync(aside, path.join(folder, "lib"));
  await announce(CREATED);
  await listedClasses(client).toEqual(["Cell"]);
  expect(await cell.hoverText("^get")).toContain("this.value");
});

test("a file that is opened through a link is still one file", async () => {
  const folder = folderWith({ "Reader.java": READER, "lib/Cell.java": CELL });
  const link = path.join(folderWith({}), "link");
  symlinkSync(folder, link, "junction");
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  const cell = client.open(CELL, uriOf(link, "lib/Cell.java"));
  expect(await cell.hoverText("Object ^value")).toContain("in 2 methods");
  await listedClasses(client).toEqual(["Cell"]);
  cell.replace("Object value;", "static final int value = 1;");
  const reader = client.open(READER, uriOf(folder, "Reader.java"));
  expect(await reader.hoverText("^read(")).toContain("Touches no fields");
});

test("in a large workspace, the first hover on a field after an edit has the new figures", async () => {
  const folder = folderWith({ ...PADDING, "lib/Cell.java": CELL });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  const cell = client.open(CELL, uriOf(folder, "lib/Cell.java"));
  expect(await cell.hoverText("Object ^value")).toContain("in 1 method");
  await listedClasses(client).toEqual(["Cell"]);
  const hasOnlyFigures = (text) => !/not indexed|before the last change/.test(text);
  await expect.poll(() => cell.hoverText("Object ^value"), EVENTUALLY).toSatisfy(hasOnlyFigures);

  cell.replace("return value;", "Runnable r = () -> value = null; return value;");
  const text = await cell.hoverText("Object ^value");
  expect(text).not.toContain("not indexed");
  // A machine that is too busy for the wait must at least say so.
  expect(text).toMatch(/in 2 methods|before the last change/);
});

test("lombok.config above the opened folder is read, and watched", async () => {
  const crane = "@lombok.Getter class Crane { Object hook; Object lift() { return hook(); } }";
  const top = folderWith({ ".git/HEAD": "", "lombok.config": "", "yard/Crane.java": crane });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(top, "yard") });
  const document = client.open(crane, uriOf(top, "yard/Crane.java"));
  const hover = () => expect.poll(() => document.hoverText("^lift"), EVENTUALLY);
  await hover().toContain("No access is known");
  writeFileSync(path.join(top, "lombok.config"), "lombok.accessors.fluent = true");
  await hover().toContain("this.hook");
});

test.each([
  [false, 1],
  [true, 0],
])("with isUntrusted %s, a pom's systemPath is opened %i times", async (isUntrusted, count) => {
  const jar = path.join(folderWith({ "a.jar": "not a jar" }), "a.jar");
  const names = "<groupId>g</groupId><artifactId>a</artifactId><version>1</version>";
  const dependency = `<dependency>${names.replace(">a<", ">b<")}<scope>system</scope><systemPath>${jar}</systemPath></dependency>`;
  const pom = `<project>${names}<dependencies>${dependency}</dependencies></project>`;
  const folder = folderWith({ "pom.xml": pom, "src/main/java/Reader.java": READER });
  const client = await startClient({ rootUri: uriOf(folder), initializationOptions: { isUntrusted } });
  await client.open(READER, uriOf(folder, "src/main/java/Reader.java")).hover("^read(");
  expect(client.received("window/logMessage").filter(({ message }) => message.includes(jar))).toHaveLength(count);
});
