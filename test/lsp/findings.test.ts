import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { SESSIONS } from "../advice/support";
import { EVENTUALLY, startClient } from "./client";

const rangeOfHits = (line: number) => ({ start: { line, character: 29 }, end: { line, character: 33 } });

test("a finding is a diagnostic on the name, with its evidence and a page on disk", async () => {
  const client = await startClient();
  const document = client.open(SESSIONS);
  await expect.poll(document.diagnostics, EVENTUALLY).toMatchObject([{ code: "inline-object", range: rangeOfHits(5) }]);
  const [{ relatedInformation, codeDescription }] = document.diagnostics();
  expect(relatedInformation.map(({ location }) => location.range.start.line)).toEqual([7, 6, 10, 12]);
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
