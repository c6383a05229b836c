/** Real dumps of `Zoo`. `npm run oracle:heap` has every collector and layout. */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { bothCounts, compileFolder, dumpProgram, ZOO } from "../../server/tools/heap/dumps";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { project } from "../cli/run";
import { scratchFolder } from "../recorder/support";
import { expectNoSecret, SECRETS } from "./secret";

const jdks = toolOrSkip("Heap dumps of real JVMs", () => ({ 17: requireJdk(17), 25: requireJdk(25) }));

describe.skipIf(!jdks)("a real heap", () => {
  const scratch = scratchFolder();
  const source = readFileSync(path.join(ZOO, "Zoo.java"), "utf8");
  const zoo = (text = source) => project({ "Zoo.java": text });
  const dump = (feature, name, ...options) =>
    dumpProgram(jdks![feature], ["-Xmx256m", ...options, "-cp", scratch, "zoo.Zoo"], path.join(scratch, name));
  let plain;
  beforeAll(async () => {
    compileFolder(jdks![17], ZOO, scratch);
    plain = await dump(25, "plain.hprof", "-XX:+UseG1GC");
  });

  test.each([
    [17, "-XX:+UseZGC", "wide.hprof", { release: 17, header: 12, reference: 8 }, "--jvm 17 --no-compressed-oops"],
    [
      25,
      "-XX:+UseCompactObjectHeaders",
      "compact.hprof.gz",
      { release: 25, header: 8, reference: 4 },
      "--jvm 25-compact",
    ],
  ])("of JDK %i %s has the JVM's own counts, and tells its layout", async (feature, option, name, layout, options) => {
    const dumped = await dump(feature, name, option);
    const { status, stdout, stderr } = zoo().run("analyze", ".", "--format", "json", "--profile", dumped.dump);
    expect(status).toBe(0);
    const { ours, jvms } = bothCounts(JSON.parse(stdout), dumped);
    expect(ours).toEqual(jvms);
    expect(JSON.parse(stdout).basis.heap.layout).toMatchObject({ ...layout, alignment: 8 });
    expect(stderr).toContain(`use ${options}.`);
  });

  test("gives each field what arithmetic does", () => {
    const report = zoo().report(".", "--profile", plain.dump);
    const { ours, jvms } = bothCounts(report, plain);
    expect(ours).toEqual(jvms);
    expect(report.basis.heap!.layoutOptions).toBeUndefined();
    const classOf = (name) => report.classes.find((each) => each.name === `zoo.Zoo${name && "$"}${name}`)!;
    const fieldOf = (owner, name) => classOf(owner).fields.find((each) => each.name === name)!.heap!;

    // Each has a map of 48 bytes. 111 have a table of 16 slots and ten nodes. The JDK shares its small integers.
    const maps = 1111 * 48 + 111 * (16 + 16 * 4 + 10 * 32);
    expect(classOf("Trie").heap).toMatchObject({ objects: 1111, bytes: 1111 * 16, ownedBytes: maps });
    expect(report.hotSpots.memory[0]).toMatchObject({ class: "zoo.Zoo$Trie", field: "children", bytes: maps });
    expect(fieldOf("Trie", "children")).toMatchObject({
      ...{ nullShare: 0, ownedBytes: maps, emptyShare: 1000 / 1111 },
      contents: { largest: 10, sizes: [1000, 0, 0, 111, 0, 0], spareShare: 6 / 16, boxedShare: 0.5 },
      linked: { kind: "tree", count: 1, mean: (1 + 2 * 10 + 3 * 100 + 4 * 1000) / 1111, max: 4 },
    });

    const naps = 100 * 16 + 200 * 40;
    expect(fieldOf("Cat", "naps")).toMatchObject({ nullShare: 1 / 4, emptyShare: 1 / 3, ownedBytes: naps });
    expect(fieldOf("Cat", "shared")).toMatchObject({
      ownedBytes: 0,
      sharedShare: 1,
      targets: [{ class: "java.lang.String", share: 1 }],
    });
    expect(classOf("Cat").heap!.ownedBytes).toBe(naps + 400 * 32);
    expect(fieldOf("Animal", "tag")).toMatchObject({ holders: 500, ownedBytes: 500 * 32 });
    expect(classOf("Animal").heap).toMatchObject({ objects: 0, withSubclasses: 500 });
    expect(classOf("Names").heap!.parts).toMatchObject([
      { class: "java.util.ArrayList", field: "elementData", bytes: 56 },
    ]);
    expect(classOf("").heap!.parts).toContainEqual(
      expect.objectContaining({ field: "TABLE", isStatic: true, bytes: 8016 }),
    );

    expect(fieldOf("Link", "next").linked).toEqual({ kind: "list", count: 3, mean: 30, max: 60 });
    expect(fieldOf("Branch", "left").linked).toEqual({ kind: "tree", count: 1, mean: (1 + 4 + 12 + 32) / 15, max: 4 });
    expect(fieldOf("Branch", "parent").linked).toBeUndefined();
    const contents = classOf("Cage").fields.map(
      ({ name, heap }) => `${name} ${heap!.contents!.meanSize} ${heap!.contents!.boxedShare}`,
    );
    expect(contents).toEqual([
      "list 3 1",
      "linked 3 1",
      "set 3 1",
      "deque 3 1",
      "fixed 3 1",
      "sorted 3 0.5",
      "concurrent 3 0.5",
    ]);
  });

  test("as a histogram has the same counts", () => {
    const { ours, jvms } = bothCounts(zoo().report(".", "--profile", plain.histogram), plain);
    expect(ours).toEqual(jvms);
  });

  test("is summed up on one screen, with what has changed since marked", () => {
    const edited = zoo(source.replace("int[] naps;", "int[] naps, purrs;"));
    const text = edited.analyze(".", "--profile", plain.dump);
    expect(text.split("\n").length).toBeLessThanOrEqual(40);
    expect(text).toMatch(
      /^Memory \(measured\).*\n +98 KB +\d+% +Zoo\.Trie\.children +HashMap, 90% empty, 50% boxed +Zoo\.java:22$/m,
    );
    expect(text).toContain("Stale, as their fields have changed since the heap: Zoo.Cat.");
    expect(text).toMatch(/Zoo\.Cat +\(stale\) 400 objects/);
    expect(text).toMatch(/oopredict analyze \. --profile .*plain\.hprof' --class Zoo\.Trie$/m);
  });

  test("leaves its secrets in no output and no cache", () => {
    const dumped = readFileSync(plain.dump);
    expect(SECRETS.filter((secret) => dumped.includes(secret)).length).toBeGreaterThanOrEqual(3);
    const { analyze, cache } = zoo();
    for (const options of [
      ["--class", "Safe"],
      ["--format", "json"],
    ])
      expectNoSecret(Buffer.from(analyze(".", "--profile", plain.dump, ...options)));
    expect(readdirSync(cache).length).toBeGreaterThan(1);
    for (const name of readdirSync(cache)) expectNoSecret(readFileSync(path.join(cache, name)));
  });
});
