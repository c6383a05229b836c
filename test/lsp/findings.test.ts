import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { HOT_SPOTS } from "../../server/src/protocol/messages";
import { SCANNER, SESSIONS } from "../advice/support";
import { EVENTUALLY, folderWith, startClient, uriOf } from "./client";

const rangeOfValues = (line: number) => ({ start: { line, character: 62 }, end: { line, character: 68 } });

test("a finding is a diagnostic on the name, with its evidence and a page on disk", async () => {
  const client = await startClient();
  const document = client.open(SCANNER);
  await expect
    .poll(document.diagnostics, EVENTUALLY)
    .toMatchObject([{ code: "repeated-load", range: rangeOfValues(8) }]);
  const [{ relatedInformation, codeDescription }] = document.diagnostics();
  expect(relatedInformation.map(({ location }) => location.range.start.line)).toEqual([8, 8, 1]);
  expect(existsSync(fileURLToPath(codeDescription.href))).toBe(true);

  await client.changeSettings({ disabledRules: ["repeated-load"] });
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});

test("it moves with an edit and never blinks, until an edit ends it", async () => {
  const client = await startClient();
  const document = client.open(SCANNER);
  await expect.poll(document.diagnostics, EVENTUALLY).toHaveLength(1);
  const before = client.received("textDocument/publishDiagnostics").length;

  document.replace("public class", "\n\npublic class");
  await expect.poll(document.diagnostics, EVENTUALLY).toMatchObject([{ range: rangeOfValues(10) }]);
  const since = client.received("textDocument/publishDiagnostics").slice(before);
  expect(since.filter(({ diagnostics }) => diagnostics.length !== 1)).toEqual([]);

  document.replace("volatile ", "");
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});

test("a lead is in the side bar and in its field's hover, and is no problem", async () => {
  const client = await startClient();
  const document = client.open(SESSIONS);
  const spots = async () => (await client.connection.sendRequest(HOT_SPOTS, {})).spots;
  await expect.poll(spots, EVENTUALLY).toMatchObject({ findings: [], leads: [{ line: 6, figures: "inline-object" }] });
  expect(await document.hoverText("AtomicLong ^hits")).toMatch(
    /Lead \(inline-object\).*oopredict record --heap -- COMMAND[^]*Record a run/,
  );
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});

test("a quick fix is for one version of the text, and is gone from the moment of an edit", async () => {
  const client = await startClient({ capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } });
  const document = client.open(SCANNER);
  const actionsAt = (line: number) =>
    client.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: "untitled:Untitled-1" },
      range: { start: { line, character: 0 }, end: { line, character: 0 } },
      context: { diagnostics: [] },
    });
  const fixFor = (version: number) => [
    { kind: "quickfix", edit: { documentChanges: [{ textDocument: { version } }] } },
  ];
  await expect.poll(() => actionsAt(8), EVENTUALLY).toMatchObject(fixFor(1));
  expect(await actionsAt(7)).toEqual([]);

  document.replace("  long sum(", "\n  long sum(");
  expect([await actionsAt(8), await actionsAt(9)]).toEqual([[], []]);
  await expect.poll(() => actionsAt(9), EVENTUALLY).toMatchObject(fixFor(2));
});

test("a client that can resolve edits is offered the fix right after an edit, and gets it for the new text", async () => {
  const codeAction = { resolveSupport: { properties: ["edit"] } };
  const client = await startClient({ capabilities: { textDocument: { codeAction } } });
  const document = client.open(SCANNER);
  const actionsAt = (line: number) =>
    client.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: "untitled:Untitled-1" },
      range: { start: { line, character: 0 }, end: { line, character: 0 } },
      context: { diagnostics: [] },
    });
  const firstLineOf = ({ edit }) => edit.changes["untitled:Untitled-1"][0].range.start.line;
  await expect.poll(() => actionsAt(8), EVENTUALLY).toHaveLength(1);
  const [before] = await actionsAt(8);

  document.replace("  long sum(", "\n  long sum(");
  const [offered] = await actionsAt(9);
  expect(offered.title).toBe(before.title);
  const resolved = await client.connection.sendRequest("codeAction/resolve", offered);
  expect(firstLineOf(resolved)).toBe(firstLineOf(before) + 1);

  document.replace("volatile ", "");
  const [outdated] = await actionsAt(9);
  await expect(client.connection.sendRequest("codeAction/resolve", outdated)).rejects.toThrow("no longer holds");
});

test("in a large workspace, a change to a closed file ends a finding in an open one", async () => {
  const source = SCANNER.replace("private final int[]", "int[]");
  const others = Array.from({ length: 45 }, (_, index) => [`C${index}.java`, `class C${index} {}`]);
  const folder = folderWith({ "Scanner.java": source, ...Object.fromEntries(others) });
  const client = await startClient({ rootUri: uriOf(folder) });
  const document = client.open(source, uriOf(folder, "Scanner.java"));
  await expect.poll(document.diagnostics, EVENTUALLY).toHaveLength(1);

  const uri = uriOf(folder, "C0.java");
  writeFileSync(fileURLToPath(uri), "class C0 { void clear(Scanner s) { s.values = null; } }");
  await client.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri, type: 2 }] });
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});
