import { expect, test } from "vitest";
import { COMPARE } from "../../server/src/protocol/messages";
import { EVENTUALLY, folderWith, startClient, uriOf } from "./client";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { recordMain } from "./record";

const jdk = toolOrSkip("The test of a fix across files", () => requireJdk(17));
const ITEM = `import java.util.*;
class Item { final List<String> hooks = new ArrayList<>(); }
`;
const SHOP = `import java.util.*;
class Shop {
  static final List<Item> all = new ArrayList<>();
  public static void main(String[] args) { for (int i = 0; i < 200_000; i++) all.add(new Item()); all.get(0).hooks.add("a"); }
}
`;
const histogram = (items: number): string => ` num     #instances         #bytes  class name (module)
-------------------------------------------------------
   1:          ${items}          ${16 * items}  Item
Total          ${items}          ${16 * items}
`;

test.skipIf(!jdk)(
  "a fix that reaches another file is previewed whole, with the version of each open file",
  async () => {
    const folder = folderWith({ "Item.java": ITEM, "Shop.java": SHOP });
    const workspaceEdit = { documentChanges: true, changeAnnotationSupport: {} };
    const client = await startClient({
      rootUri: uriOf(folder),
      capabilities: { workspace: { workspaceEdit } },
      initializationOptions: { settings: { profile: recordMain(jdk, folder, "Shop", "--heap") } },
    });
    const uri = uriOf(folder, "Item.java");
    client.open(ITEM, uri);
    const actions = () =>
      client.connection.sendRequest("textDocument/codeAction", {
        textDocument: { uri },
        range: { start: { line: 1, character: 0 }, end: { line: 1, character: 0 } },
        context: { diagnostics: [] },
      });
    await expect.poll(actions, EVENTUALLY).toHaveLength(1);
    const [{ edit }] = await actions();
    expect(edit.documentChanges.map(({ textDocument }) => textDocument)).toEqual([
      { uri, version: 1 },
      { uri: uriOf(folder, "Shop.java"), version: null },
    ]);
    const toConfirm = edit.documentChanges.flatMap(({ edits }) => edits).filter(({ annotationId }) => annotationId);
    expect(toConfirm).toMatchObject([{ newText: "" }]);
    expect(edit.changeAnnotations[toConfirm[0].annotationId].needsConfirmation).toBe(true);
  },
);

test("two runs are compared, and a file that is no run is named", async () => {
  const folder = folderWith({ "a.histo": histogram(300), "b.histo": histogram(100), "c.txt": "no run" });
  const { connection } = await startClient();
  const compare = (before, after) =>
    connection.sendRequest(COMPARE, { before: uriOf(folder, before), after: uriOf(folder, after) });
  expect(await compare("a.histo", "b.histo")).toMatchObject({ liveBytes: { before: 4800, after: 1600 } });
  await expect(compare("a.histo", "c.txt")).rejects.toThrow("c.txt");
});
