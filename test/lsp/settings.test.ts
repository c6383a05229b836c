import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readConfiguration } from "../../server/src/lsp/configuration";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";
import { SHELF } from "./shelf";

test("a typo in a list costs only its own item", () => {
  const { settings, complaints } = readConfiguration([], { disabledRules: ["split-cold", "inline-objects"] });
  expect(settings.disabledRules).toEqual(["split-cold"]);
  expect(complaints).toEqual([expect.stringContaining('"inline-objects" is not valid: "disabledRules" must be')]);
});

test.each([
  [{ hovers: { method: "no" } }, '"no" is not valid: "hovers.method" must be true or false.'],
  [{ lenses: { warnings: false } }, 'There is no setting "lenses.warnings". There are: warning, affinity.'],
  [{ lenses: false }, 'false is not valid: "lenses" must be an object'],
  [{ jmv: "21" }, 'There is no setting "jmv".'],
])("%j is named", (section, complaint) => {
  expect(readConfiguration([], section).complaints).toEqual([expect.stringContaining(complaint)]);
});

test("what clients send for unset settings is no fault", () => {
  const section = { depth: null, profile: "", classpath: [], hovers: [], trace: { server: "off" } };
  expect(readConfiguration([], section).complaints).toEqual([]);
});

test("a wrong value in the editor's settings gets one message", async () => {
  const client = await startClient();
  const shelf = client.open(SHELF);
  await client.changeSettings({ jvm: "22" });
  const messages = () => client.received("window/showMessage").map(({ message }) => message);
  await expect
    .poll(messages, EVENTUALLY)
    .toEqual([expect.stringContaining('"22" is not valid: "jvm" must be one of 17')]);
  await client.changeSettings({ jvm: "22", fields: "all" });
  await expect.poll(() => shelf.hoverText("^add"), EVENTUALLY).toContain("this.size=");
  expect(messages()).toHaveLength(1);
});

test("a project file above the opened folder is watched, from before it exists", async () => {
  const top = folderWith({ ".git/HEAD": "", "shop/core/Shelf.java": SHELF });
  const client = await startClient({ ...OUR_CLIENT, rootUri: uriOf(top, "shop/core") });
  const shelf = client.open(SHELF, uriOf(top, "shop/core/Shelf.java"));
  const hover = () => expect.poll(() => shelf.hoverText("^add"), EVENTUALLY);
  await hover().toContain("this.size");
  writeFileSync(path.join(top, "oopredictor.json"), '{ "fields": "references" }');
  await hover().not.toContain("this.size");
  writeFileSync(path.join(top, "oopredictor.json"), "{}");
  await hover().toContain("this.size");
});
