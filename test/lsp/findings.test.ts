import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { SCANNER, SESSIONS } from "../advice/support";
import { EVENTUALLY, folderWith, startClient, uriOf } from "./client";

const rangeOfHits = (line: number) => ({ start: { line, character: 29 }, end: { line, character: 33 } });

test("a finding is a diagnostic on the name, with its evidence and a page on disk", async () => {
  const client = await startClient();
  const document = client.open(SESSIONS);
  await expect.poll(document.diagnostics, EVENTUALLY).toMatchObject([{ code: "inline-object", range: rangeOfHits(5) }]);
  const [{ relatedInformation, codeDescription }] = document.diagnostics();
  expect(relatedInformation.map(({ location }) => location.range.start.line)).toEqual([5, 7, 6, 10, 12]);
  expect(existsSync(fileURLToPath(codeDescription.href))).toBe(true);

  await client.changeSettings({ disabledRules: ["inline-object"] });
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});

test("it moves with an edit and never blinks, until an edit ends it", async () => {
  const client = await startClient();
  const document = client.open(SESSIONS);
  await expect.poll(document.diagnostics, EVENTUALLY).toHaveLength(1);
  const before = client.received("textDocument/publishDiagnostics").length;

  document.replace("public class", "\n\npublic class");
  await expect.poll(document.diagnostics, EVENTUALLY).toMatchObject([{ range: rangeOfHits(7) }]);
  const since = client.received("textDocument/publishDiagnostics").slice(before);
  expect(since.filter(({ diagnostics }) => diagnostics.length !== 1)).toEqual([]);

  document.replace("void hit()", "Object leak() { return hits; } void hit()");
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

test("in a large workspace, a change to a closed file ends a finding in an open one", async () => {
  const source = SESSIONS.replace("private final AtomicLong", "final AtomicLong");
  const others = Array.from({ length: 45 }, (_, index) => [`C${index}.java`, `class C${index} {}`]);
  const folder = folderWith({ "Sessions.java": source, ...Object.fromEntries(others) });
  const client = await startClient({ rootUri: uriOf(folder) });
  const document = client.open(source, uriOf(folder, "Sessions.java"));
  await expect.poll(document.diagnostics, EVENTUALLY).toHaveLength(1);

  const uri = uriOf(folder, "C0.java");
  writeFileSync(fileURLToPath(uri), "class C0 { Object leak(Sessions.Session s) { return s.hits; } }");
  await client.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri, type: 2 }] });
  await expect.poll(document.diagnostics, EVENTUALLY).toEqual([]);
});
