import { TextDocument } from "vscode-languageserver-textdocument";
import { expect, test } from "vitest";
import { EVENTUALLY, startClient } from "./client";

const uri = "untitled:Untitled-1";
const SOURCE = `class Maze {
  Object a, b, c, d;
  void walk(int[] moves, int n) {
    while (n-- > 0) {
      switch (moves[n]) {
        case 0 -> a = null;
        case 1 -> {
          switch (n) {
            case 5 -> n--;
          }
          b = null;
        }
        default -> {
          if (n % 2 == 0) c = null;
          else d = null;
        }
      }
    }
  }
}`;

test("each hint that is offered is one that the analysis takes, and a switch offers one for each of its cases", async () => {
  const client = await startClient();
  await client.changeSettings({ warnBelow: 1 });
  const document = client.open(SOURCE);
  const titles = async () => (await document.lenses()).map(({ command }) => command.title);
  await expect.poll(titles, EVENTUALLY).toContain("Add a hint…");
  const offersAt = (line: number) =>
    client.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri },
      range: { start: { line, character: 8 }, end: { line, character: 8 } },
      context: { diagnostics: [] },
    });
  const [onLoop, onSwitch, onField] = [await offersAt(3), await offersAt(4), await offersAt(1)];
  expect(onSwitch.map(({ title }) => /“(.*)”/.exec(title)[1])).toEqual(["case 0", "case 1", "default"]);
  expect([onLoop.length, onField.length]).toEqual([1, 0]);

  const edits = [onLoop[0], onSwitch[0]].flatMap(({ edit }) => edit.changes[uri]);
  const hinted = TextDocument.applyEdits(TextDocument.create(uri, "java", 1, SOURCE), edits);
  expect(hinted).toContain("\n        // oopredict: likely\n        case 0");
  const other = client.open(hinted, "untitled:Untitled-2");
  expect(await other.hoverText("w^alk")).toMatch(/this\.a=\)×10/);
  await expect.poll(other.diagnostics, EVENTUALLY).toEqual([]);
});
