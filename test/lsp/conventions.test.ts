import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readConfiguration } from "../../server/src/lsp/configuration";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";
import { SHELF } from "./shelf";

const clientIn = (folder) => startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });

test("each hover and lens can be turned off by itself, and the warning's threshold set", async () => {
  const client = await startClient();
  const shelf = client.open(SHELF);
  const places = {
    method: "^front",
    access: "last.^next",
    field: "^broken",
    class: "class ^Shelf",
    condition: "a-- ^> 0",
  };
  const shown = async () => {
    const hovers = await Promise.all(Object.values(places).map(shelf.hover));
    return Object.keys(places).filter((_, index) => hovers[index]);
  };
  for (const off of Object.keys(places)) {
    await client.changeSettings({ hovers: { [off]: false } });
    await expect.poll(shown, EVENTUALLY).toEqual(Object.keys(places).filter((name) => name !== off));
  }
  const commands = async () => new Set((await shelf.lenses()).map(({ command }) => command.command.split(".")[1]));
  await client.changeSettings({ lenses: { affinity: false }, warnBelow: 1 });
  await expect.poll(commands, EVENTUALLY).toEqual(new Set(["showChain", "reveal", "offerHints"]));
  for (const settings of [{ lenses: { warning: false }, warnBelow: 1 }, { warnBelow: 0 }]) {
    await client.changeSettings(settings);
    await expect.poll(commands, EVENTUALLY).toEqual(new Set(["showAffinity"]));
  }
});

test("the project file overrides the editor's settings, and is followed as it changes", async () => {
  const folder = folderWith({ "oopredictor.json": '{ "fields": "all" }' });
  const client = await clientIn(folder);
  await client.changeSettings({ fields: "references" });
  const shelf = client.open(SHELF);
  expect(await shelf.hoverText("^add")).toContain("this.size");
  writeFileSync(path.join(folder, "oopredictor.json"), '{ "fields": "some" }');
  const changes = [{ uri: uriOf(folder, "oopredictor.json"), type: 2 }];
  await client.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  await expect.poll(() => shelf.hoverText("^add"), EVENTUALLY).not.toContain("this.size");
  expect(client.received("window/logMessage").at(-1).message).toContain(
    '"fields" must be one of memory, references, all.',
  );
});

test("an untrusted project file names no path", () => {
  const folder = folderWith({ "oopredictor.json": '{ "depth": 1, "classpath": ["a.jar"], "profile": "run.jfr" }' });
  const read = (isTrusted) => readConfiguration([uriOf(folder)], {}, isTrusted);
  expect(read(true)).toMatchObject({
    profile: path.join(folder, "run.jfr"),
    settings: { classpath: [path.join(folder, "a.jar")] },
  });
  expect(read(false)).toMatchObject({ profile: undefined, settings: { depth: 1, classpath: [] } });
});

test("the status counts files, problems and unresolved accesses", async () => {
  const folder = folderWith({ "A.java": "class A {", "B.java": "class B {}" });
  const client = await clientIn(folder);
  client.open("class C { Object f(Missing m) { return m.next; } }");
  expect(await client.connection.sendRequest("oopredictor/status", { uri: "untitled:Untitled-1" })).toEqual({
    indexing: "done",
    files: 2,
    parsedFiles: 3,
    problems: 1,
    unresolved: [{ line: 1, column: 42, length: 4 }],
  });
});

test("a chase is listed once, at the method that makes it, and a busier one first", async () => {
  const folder = folderWith({
    "Node.java": `class Node {
      Node up, next; Box box;
      static class Box { Lid lid; }
      static class Lid { Object knob; }
      Object knob() { return box.lid.knob; }
      Node last() { Node n = this; while (n.next != null) n = n.next; return n; } // oopredict: trips 3
      Object shallow() { return up.up; }
      void often() { for (int i = 0; i < 1000; i++) knob(); } // oopredict: trips 1000
    }`,
  });
  const { spots } = await (await clientIn(folder)).connection.sendRequest("oopredictor/hotSpots", {});
  expect(spots.chases).toMatchObject([
    {
      label: "Node.knob()",
      figures: "3 deep: this.box → Box.lid → Lid.knob",
      file: uriOf(folder, "Node.java"),
      line: 5,
    },
    { label: "Node.last()", line: 6 },
  ]);
  expect(spots.classes.map(({ label }) => label)).toEqual(["Node", "Node.Box", "Node.Lid"]);
});
