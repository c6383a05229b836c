import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PROFILE_CHANGED, PROFILE_COMMANDS } from "../../server/src/protocol/messages";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { EVENTUALLY, folderWith, OUR_CLIENT, startClient, uriOf } from "./client";
import { recordMain } from "./record";
import { DRAWER, TILL } from "./shelf";

const jdk = toolOrSkip("The language server's test with a recording", () => requireJdk(17));

async function openTill(paramsFor = (folder) => ({ rootUri: uriOf(folder) })) {
  const folder = folderWith({ "Till.java": TILL, "Drawer.java": DRAWER, "a.collapsed": "Till.main;Till.serve 7\n" });
  const client = await startClient({ rootUri: uriOf(folder), ...paramsFor(folder) });
  const till = client.open(TILL, uriOf(folder, "Till.java"));
  const run = (command, ...args) =>
    client.connection.sendRequest("workspace/executeCommand", { command, arguments: args });
  return {
    client,
    till,
    folder,
    samples: path.join(folder, "a.collapsed"),
    load: (file) => run(PROFILE_COMMANDS.load, file),
    unload: () => run(PROFILE_COMMANDS.unload),
    hover: () => expect.poll(() => till.hoverText("^serve"), EVENTUALLY),
  };
}

test.skipIf(!jdk)("a recording puts measured beside predicted, until the method is edited", async () => {
  const { client, till, folder, load, hover } = await openTill(() => OUR_CLIENT);
  await client.changeSettings({ model: "paper" });
  await load(uriOf(recordMain(jdk, folder, "Till")));
  await hover().toMatch(/^Measured over 1,000 calls[^]* 90% \(50%\) +\(no access\)\n 10% \(50%\) +this.receipt=/);
  await hover().toMatch(/predictability \d+% \(predicted \d+%\)/);
  expect(await till.hoverText("10 ^== 0")).toContain("is true 10% of the time, as measured.");
  expect(await till.hoverText("Object ^receipt")).toMatch(/99% of the class's accesses as measured \(predicted \d+%\)/);
  expect(await till.hoverText("^peek")).toContain("Not seen running");
  till.replace("receipt = this;", "receipt = drawer; else if (customer > 5) drawer = null;");
  await hover().toContain("Edited since its 1,000 recorded calls");
  await expect
    .poll(() => client.received(PROFILE_CHANGED).at(-1).match?.text, EVENTUALLY)
    .toContain("Edited since the run, and so predicted instead: Till.serve(int).");
});

test("any client loads and unloads a profile by command", async () => {
  const { load, unload, hover } = await openTill();
  await load("a.collapsed");
  await hover().toContain("Seen in 7 samples");
  await unload();
  await hover().not.toContain("Seen in");
});

test("a profile that can't be loaded says why, and the loaded one stays", async () => {
  const { load, hover } = await openTill();
  await load("a.collapsed");
  await expect(load("Till.java")).rejects.toThrow(/Till.java is not a recording/);
  await expect(load("missing.jfr")).rejects.toThrow(/Cannot read .*missing.jfr/);
  await expect(load(undefined)).rejects.toThrow(/Name the profile/);
  await hover().toContain("Seen in 7 samples");
});

test("the setting loads a profile, which follows its file", async () => {
  const { client, samples, hover } = await openTill(() => OUR_CLIENT);
  const status = () => expect.poll(() => client.received(PROFILE_CHANGED).at(-1), EVENTUALLY);
  await client.changeSettings({ profile: "a.collapsed" });
  await status().toMatchObject({ files: [samples], isChosen: false });
  await hover().toContain("Seen in 7 samples");
  rmSync(samples);
  await status().toMatchObject({ files: [samples], problem: expect.stringContaining("Cannot read") });
  expect(client.received("window/showMessage")).toHaveLength(1);
  writeFileSync(samples, "Till.serve 80\n");
  await hover().toContain("Seen in 80 samples");
  await client.changeSettings({ profile: "" });
  await status().toEqual({ files: [], isChosen: false });
});

test("a new server takes up the profile that was chosen before", async () => {
  const { hover } = await openTill((folder) => ({
    initializationOptions: { chosenProfile: path.join(folder, "a.collapsed"), settings: { profile: "other.jfr" } },
  }));
  await hover().toContain("Seen in 7 samples");
});

test("a profile that a command loaded outlasts a change of the setting", async () => {
  const { client, till, folder, load, hover } = await openTill(() => OUR_CLIENT);
  writeFileSync(path.join(folder, "b.collapsed"), "Till.serve 80\n");
  await load("a.collapsed");
  await client.changeSettings({ profile: "b.collapsed", jvm: "17" });
  await expect.poll(() => till.hoverText("class ^Till"), EVENTUALLY).toContain("JDK 17");
  await expect(load("missing.jfr")).rejects.toThrow();
  await hover().toContain("Seen in 7 samples");
});

test("a load says how much matched, and a profile of another program is not used", async () => {
  const { client, till, folder, load } = await openTill(() => OUR_CLIENT);
  const message = () => expect.poll(() => client.received("window/showMessage").at(-1)?.message, EVENTUALLY);
  writeFileSync(path.join(folder, "b.collapsed"), "Till.serve 7\nother.Engine.run 3\n");
  await load("b.collapsed");
  await message().toBe("OOPredictor: These sources match 7 of the profile's 10 samples.");
  writeFileSync(path.join(folder, "c.collapsed"), "other.Engine.run 3\n");
  await load("c.collapsed");
  await message().toContain("not used: of its 3 samples, none is in these sources. Its busiest class is other.Engine.");
  expect(await till.hoverText("Object ^receipt")).not.toContain("as measured");
});
