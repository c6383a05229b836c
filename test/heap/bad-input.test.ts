import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDump } from "../../server/src/profile/heaps/dump";
import { combineProfiles, openProfile, ProfileError } from "../../server/src/profile/load";
import { project } from "../cli/run";
import { temporaryFolder } from "../fixtures/workspace";
import { header, writeDump } from "./hprof";

const DUMP = writeDump({
  classes: [{ name: "other/Engine", references: ["parts"] }],
  objects: [{ class: "other/Engine", references: [1] }, { ints: 100 }],
});
const HISTOGRAM = `4711:
 num     #instances         #bytes  class name (module)
-------------------------------------------------------
   1:           300          14400  [B (java.base@25.0.3)
   2:            10            240  Shop$Item
   3:             5            120  Shop$Item
Total           315          14760
`;
const SHOP = { "Shop.java": "class Shop { static class Item { int[] sizes; long id; } }" };

async function refusalOf(content: Buffer | string) {
  const file = temporaryFolder().write("given", content);
  const error = await openProfile(file)
    .then(({ heap }) => heap?.kind === "dump" && readDump(file))
    .then(
      () => undefined,
      (error) => error,
    );
  if (error) expect(error).toBeInstanceOf(ProfileError);
  return error?.message.replace(file, "FILE");
}

test("a dump that is cut anywhere gives no figures", async () => {
  expect(await refusalOf(DUMP)).toBeUndefined();
  const ends = Array.from({ length: 50 }, (_, at) => DUMP.length - 1 - 14 * at).concat(DUMP.length - 9, 31, 20);
  for (const end of ends) expect(await refusalOf(DUMP.subarray(0, end)), `at ${end}`).toMatch(/^FILE is cut short/);
  expect(await refusalOf(gzipSync(DUMP).subarray(0, -20))).toMatch(/^FILE is cut short/);
});

test("a changed byte is refused as damage or does no harm, and never fails in another way", async () => {
  const refusals = [];
  for (let at = 31; at < DUMP.length; at += 5) refusals.push(await refusalOf(Buffer.from(DUMP).fill(0x77, at, at + 1)));
  expect(refusals.filter((each) => each && !/^FILE is (damaged: |cut short)/.test(each))).toEqual([]);
  expect(refusals).toContainEqual(expect.stringMatching(/^FILE is damaged: the record at byte \d+ makes no sense\.$/));
});

test.each([
  ["OpenJ9", Buffer.from("\0\x12portable heap dump\0\0\0\x06"), /an OpenJ9 heap dump \(\.phd\)/],
  ["Android", header("1.0.3", 4), /an Android heap dump/],
  ["a 32-bit JVM", header("1.0.2", 4), /32-bit JVM/],
  ["gzipped text", gzipSync("a;b 1\n"), /gzipped, but is not a heap dump/],
  ["a damaged gzip", gzipSync(DUMP).fill(0, 30, 40), /is damaged/],
  ["a histogram's head", HISTOGRAM.replace(/Total.*/, ""), /histogram that is cut short/],
  ["a histogram without a row", HISTOGRAM.replace(/ +3:.*\n/, ""), /don't add up/],
])("%s is refused with its cause", async (_, content, cause) => {
  expect(await refusalOf(content)).toMatch(cause);
});

test("the command ends with the cause, and prints nothing else", () => {
  const { status, stdout, stderr } = project({ ...SHOP, "a.hprof": DUMP.subarray(0, -30) }).run(
    "analyze",
    ".",
    "--profile",
    "a.hprof",
  );
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(/^oopredict: .*a\.hprof is cut short.*\n$/);
});

test("a dump of another program says so, and names its largest class", () => {
  const { stdout, stderr } = project({ ...SHOP, "a.hprof": DUMP }).run("analyze", ".", "--profile", "a.hprof");
  for (const text of [stdout, stderr]) expect(text).toMatch(/The heap is not used.*another program.*other\.Engine/);
  expect(stdout).not.toContain("Memory (");
});

test("a histogram counts a class over its loaders, also as PowerShell saves it", () => {
  const { report } = project({
    ...SHOP,
    "a.txt": Buffer.from(`\ufeff${HISTOGRAM.replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  const { classes, hotSpots } = report(".", "--profile", "a.txt");
  expect(classes.find(({ name }) => name === "Shop$Item")!.heap).toMatchObject({
    objects: 15,
    bytes: 360,
    countsOnly: true,
  });
  expect(hotSpots.memory).toMatchObject([{ class: "Shop$Item", bytes: 360 }]);
});

test("samples add up, and of several heaps the last dump counts", async () => {
  const { at } = temporaryFolder({ a: "A.f 3\n", b: "A.f 4\nA.g 1\n", c: DUMP, d: DUMP, e: HISTOGRAM });
  const { profile, heap, files } = combineProfiles(await Promise.all([..."abcde"].map(at).map(openProfile)));
  expect(profile!.methods).toMatchObject([
    { name: "f", count: 7 },
    { name: "g", count: 1 },
  ]);
  expect(heap!.file).toBe(at("d"));
  expect(files.map(({ usesRun, usesHeap }) => usesRun || usesHeap)).toEqual([true, true, false, true, false]);
});
