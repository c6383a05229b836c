import { expect, test } from "vitest";
import { EVENTUALLY, startClient } from "./client";
import { SHELF } from "./shelf";

test("a client with no options, folders or capabilities gets hovers with no links, and no requests", async () => {
  const client = await startClient({});
  const text = await client.open(SHELF).hoverText("^front");
  expect(text).toContain("this.first → Box.item");
  expect(text).not.toContain("command:");
  expect(client.received("workspace/configuration")).toEqual([]);
  expect(client.received("client/registerCapability")).toEqual([]);
});

test("its only lens is the warning, and the server runs it", async () => {
  const client = await startClient({});
  const lenses = await client.open(SHELF).lenses();
  expect(lenses).toMatchObject([{ command: { title: expect.stringMatching(/^Hard to predict/) } }]);
  await client.connection.sendRequest("workspace/executeCommand", lenses[0].command);
  expect(client.received("window/showMessage")).toMatchObject([{ message: expect.stringContaining("Shelf.restock") }]);
});

test("a client that can't show Markdown gets plain text", async () => {
  const client = await startClient({ capabilities: { textDocument: { hover: { contentFormat: ["plaintext"] } } } });
  expect((await client.open(SHELF).hover("^front")).contents).toEqual({
    kind: "plaintext",
    value:
      "100%  this.first → Box.item\n\nChase depth 2 · predictability 100%\n\nExpected: 2 objects and 2 cache lines per call.",
  });
});

test("a client can push its settings", async () => {
  const client = await startClient({});
  const shelf = client.open(SHELF);
  const settings = { oopredictor: { fields: "all" } };
  await client.connection.sendNotification("workspace/didChangeConfiguration", { settings });
  await expect.poll(() => shelf.hoverText("^add"), EVENTUALLY).toContain("this.size=");
});

test("the server ends cleanly", async () => {
  const client = await startClient({});
  await client.open(SHELF).hover("^front");
  await client.connection.sendRequest("shutdown");
  await client.connection.sendNotification("exit");
  expect(await client.exited).toEqual([0, null]);
});
