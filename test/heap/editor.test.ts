import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver-protocol";
import { expect, test } from "vitest";
import { AFFINITY_AT, HOT_SPOTS, PROFILE_CHANGED, PROFILE_COMMANDS } from "../../server/src/protocol/messages";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "../lsp/client";
import { SHOP, shopDump } from "./shop";

async function openShop() {
  const folder = folderWith({ ...SHOP, "a.collapsed": "Item.first 7\n" });
  writeFileSync(path.join(folder, "a.hprof"), shopDump());
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
  const item = client.open(SHOP["Item.java"], uriOf(folder, "Item.java"));
  const load = (name, ...token) =>
    client.connection.sendRequest(
      "workspace/executeCommand",
      { command: PROFILE_COMMANDS.load, arguments: [name] },
      ...token,
    );
  return { folder, client, item, load };
}

test("a heap shows in the hovers, the side bar and the panel, beside a run", async () => {
  const { folder, client, item, load } = await openShop();
  expect(await item.hoverText("class ^Item")).toContain(
    "At least 80 bytes with what its constructor always allocates for sizes.",
  );
  await load("a.collapsed");
  await load("a.hprof");
  // Ten items of 24 bytes, five arrays of 56, and ten names of 24.
  expect(await item.hoverText("class ^Item")).toMatch(/10 objects, 760 bytes with what they own: \d+% of the heap\./);
  expect(await item.hoverText("^sizes =")).toMatch(
    /Owns 280 bytes, 28 bytes for each of 10 objects: .* size 10, 50% null/,
  );
  expect(await item.hoverText("^PRICES")).toContain("Owns 416 bytes");
  expect(await item.hoverText("^first")).toContain("Seen in 7 samples");
  expect(
    client
      .received(PROFILE_CHANGED)
      .at(-1)
      .files.map((file) => path.basename(file)),
  ).toEqual(["a.collapsed", "a.hprof"]);

  const { spots } = await client.connection.sendRequest(HOT_SPOTS, {});
  expect(spots.memory.map(({ label, bytes }) => `${label} ${bytes}`)).toEqual([
    "Item.PRICES 416",
    "Item.sizes 280",
    "Item 240",
    "Named.name 240",
  ]);
  const { report } = await item.view(AFFINITY_AT, "class ^Item");
  expect(report.heap.parts.at(-1)).toMatchObject({
    field: "name",
    place: { file: uriOf(folder, "Named.java"), line: 1 },
  });
});

test("a class that joins the sources gets its figures from the heap that is loaded", async () => {
  const { item, load } = await openShop();
  await load("a.hprof");
  item.replace("class Item", "class Spare {}\nclass Item");
  await expect.poll(() => item.hoverText("class ^Spare"), EVENTUALLY).toContain("1 object, 16 bytes");
});

test("a hover is answered while a dump loads, and cancelling leaves the heap that was loaded", async () => {
  const { folder, client, item, load } = await openShop();
  await load("a.hprof");
  // 16 GB of records that say nothing, which no test waits for.
  const filler = Buffer.alloc(9 + 2 ** 24);
  filler.writeUInt8(5, 0);
  filler.writeUInt32BE(2 ** 24, 5);
  const start = readFileSync(path.join(folder, "a.hprof")).subarray(0, 31);
  writeFileSync(
    path.join(folder, "endless.gz"),
    Buffer.concat([gzipSync(start), ...Array(1000).fill(gzipSync(filler))]),
  );

  const cancellation = new CancellationTokenSource();
  const reports = [];
  client.connection.onUnhandledProgress(({ value }) => reports.push(value.message ?? value.kind));
  const loading = load("endless.gz", cancellation.token).catch((error) => error);
  await expect.poll(() => reports, EVENTUALLY).toContainEqual(expect.stringMatching(/^read \d+% of the heap$/));
  expect(await item.hoverText("class ^Item")).toContain("10 objects");
  cancellation.cancel();
  expect(await loading).toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(reports.at(-1)).toBe("end");
  expect(await item.hoverText("class ^Item")).toContain("10 objects");
});
