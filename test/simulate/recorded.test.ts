import { readFileSync } from "node:fs";
import path from "node:path";
import { inflateSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { readObjects } from "../../server/src/profile/objects/read";
import { withHeapSections } from "../../server/src/profile/recordings/read";
import { CHAIN_AT, HOT_SPOTS, PROFILE_COMMANDS } from "../../server/src/protocol/messages";
import { MACHINES, ORDERS, PLACEMENTS, SIMULATION } from "../../server/src/protocol/simulation";
import { memoryTimeOf } from "../../server/src/service/replays";
import { Replayer } from "../../server/src/simulate/replayer";
import { chargeRecorded } from "../../server/src/simulate/simulate";
import { project } from "../cli/run";
import { expectNoSecret } from "../heap/secret";
import { folderWith, OUR_CLIENT, startClient, uriOf } from "../lsp/client";
import { compile, jdks, recordCommand, run, scratchFolder } from "../recorder/support";

const fileOf = (name: string) => path.join(import.meta.dirname, "programs", `${name}.java`);
const textOf = (name: string) => readFileSync(fileOf(name), "utf8");
const lineOf = (name: string, comment: string) =>
  1 +
  textOf(name)
    .split("\n")
    .findIndex((line) => line.endsWith(`// ${comment}`));

describe.skipIf(jdks.length === 0)("a recording of objects", () => {
  const scratch = scratchFolder();
  const java = (jdk, ...args: string[]) => [jdk.java, "-XX:TieredStopAtLevel=1", "-cp", scratch, ...args];
  function record(name: string, command: string[], ...options: string[]) {
    const file = path.join(scratch, `${name}.recording`);
    return { file, ...run(recordCommand(file, command, ["--objects", ...options])) };
  }
  const shop = (layout: string, rounds: number) =>
    record(layout, java(jdks[0], "-Xmn200m", "Shop", layout, String(rounds)), "--from", "Shop#work");
  /** By `Class.field`: what the line with that comment was charged. */
  function chargedTo(file: string, name: string) {
    const { sites } = chargeRecorded(new Replayer(readObjects(file), MACHINES.default), new Set([name]));
    return (comment: string) =>
      Object.fromEntries(
        sites.filter(({ line }) => line === lineOf(name, comment)).map((site) => [`${site.class}.${site.field}`, site]),
      );
  }
  let far: string;
  beforeAll(() => {
    compile(jdks[0], scratch, ["Shop", "Awkward", "Phases", "Waits"].map(fileOf));
    far = shop("far", 2).file;
  });

  test("counts each access from the method on, and charges the JDK's to the calling line", () => {
    const on = chargedTo(far, "Shop");
    const counts = Object.entries(on("chase")).map(([field, { accesses }]) => `${field} ${accesses}`);
    expect(counts.sort()).toEqual([
      "Shop$Item.price 40000",
      "Shop$Item[].[] 40000",
      "Shop$Price.cents 40000",
      "Shop$Shelf.items 40000",
    ]);
    expect(on("library")["java.util.HashMap$Node.hash"]).toMatchObject({ accesses: 2000, library: true });
    expect(on("static")["Shop.visits"].accesses).toBe(4000);
    // Each price is on a line of its own. The first round finds it in memory, and the second in the shared cache.
    expect(on("chase")["Shop$Price.cents"].misses).toBeGreaterThan(19_000);
    expect(on("chase")["Shop$Item.price"].misses).toBeLessThan(100);
  });

  test("overlaps the misses whose indexes don't depend on each other", () => {
    const on = chargedTo(record("waits", java(jdks[0], "Waits"), "--from", "Waits#work").file, "Waits");
    const eighthsOfMiss = (comment: string) => Math.round(on(comment)["int[].[]"].cost / 1000 / (190 / 8));
    expect(["independent", "search"].map(eighthsOfMiss)).toEqual([1, 1]);
    expect(["by a local", "by a field", "by a test", "by a call"].map(eighthsOfMiss)).toEqual([8, 8, 8, 8]);
    expect(eighthsOfMiss("amid arithmetic")).toBe(8);
  });

  test("holds no value, and no exact index", () => {
    withHeapSections(far, ({ heap, objects }) =>
      [heap, objects].forEach((section) => expectNoSecret(inflateSync(section))),
    );
    const { graph, window } = readObjects(far);
    const isItems = (site: number) =>
      graph.types[window.targets[window.sites[site].target].type].name === "Shop$Item[]";
    // Eight references share 32 bytes.
    expect(new Set(window.index.filter((_, at) => isItems(window.site[at]))).size).toBeOneOf([2500, 2501]);
  });

  test.each(jdks.map((jdk) => [jdk.version, jdk]))(
    "leaves a short, awkward run as it is, on JDK %s",
    (version, jdk) => {
      const command = java(jdk, "-Xverify:all", "Awkward");
      const { file, status, stdout, stderr } = record(version, command);
      expect({ status, stdout, stderr: stderr.replace(/^oopredict: .*\n/gm, "") }).toEqual(run(command));
      expect(readObjects(file).window).toMatchObject({ start: "run", endsRun: true, leadIn: 0 });
      const on = chargedTo(file, "Awkward");
      expect(on("copy")["long[].[]"].accesses).toBe(200);
      expect(on("handle")["Awkward.handled"].accesses).toBe(300);
      expect(on("atomic")["java.util.concurrent.atomic.AtomicLong.value"].accesses).toBe(200);
      expect(on("inner")["long[].[]"].accesses).toBe(100);
      expect(on("other thread")["Awkward.left"]).toMatchObject({ accesses: 50, transfers: 50 });
      expect(on("out of bounds")).toEqual({});
    },
  );

  test("lies late in the run", () => {
    // The run must outlast two windows and the first one's dump, on a busy machine too.
    const { file } = record("late", java(jdks.at(-1), "Phases", "1", "4000"), "--window", "100k");
    expect(readObjects(file).window).toMatchObject({ start: "late", leadIn: 50_000 });
    expect(chargedTo(file, "Phases")("late")["byte[].[]"].accesses).toBeGreaterThan(1_000);
  });

  test("shrinks in a small heap, whose garbage it would keep alive", () => {
    const { status, stdout, stderr } = record(
      "small",
      java(jdks[0], "-Xmx24m", "Phases", "20000", "600"),
      "--from",
      "Phases#main",
    );
    expect([status, stdout]).toEqual([0, "0\n"]);
    expect(stderr).toMatch(/the heap had no room for the whole window, so it shrank to [\d,]+ accesses/);
  });

  test("is simulated as JSON, text and HTML", () => {
    const { run: oopredict, at } = project({ "Shop.java": textOf("Shop") });
    const simulate = (...options: string[]) => oopredict("simulate", ".", "--recording", far, ...options).stdout;
    const { sites, orders, numa, cost, accesses } = JSON.parse(simulate("--format", "json"));
    expect(sites[0]).toMatchObject({
      class: "Shop$Price",
      field: "cents",
      file: at("Shop.java"),
      line: lineOf("Shop", "chase"),
    });
    expect(accesses).toBeGreaterThan(160_000);
    expect(orders.map(({ order }) => order)).toEqual(ORDERS);
    expect(orders[0].cost).toBe(cost);
    expect(numa.map(({ placement }) => placement)).toEqual(PLACEMENTS);
    expect(simulate()).toMatch(/^Simulated, not measured[^]*Shop\.java:22 +Price\.cents[^]*UseNUMA/);
    expect(simulate("--format", "html").match(/<svg/g)).toHaveLength(4);
  });

  test("is named by simulate when a recording lacks it", () => {
    const old = path.join(import.meta.dirname, "../recorder/fixtures/version-1.recording");
    const { status, stderr } = project({ "A.java": "class A {}" }).run("simulate", ".", "--recording", old);
    expect([status, stderr]).toEqual([1, expect.stringContaining("oopredict record --objects")]);
  });

  test("is compared with another for the same work", async () => {
    expect(await memoryTimeOf(far, far)).toSatisfy(({ before, after }) => before === after);
    const { before, after, unit } = await memoryTimeOf(far, shop("near", 6).file);
    expect(unit).toMatch(/of Shop\./);
    expect(before / after).toBeGreaterThan(3);
  });

  test("shows in the editor, and moves with its lines", async () => {
    const folder = folderWith({ "Shop.java": textOf("Shop") });
    const { connection, open } = await startClient({ ...OUR_CLIENT, rootUri: uriOf(folder) });
    const uri = uriOf(folder, "Shop.java");
    const document = open(textOf("Shop"), uri);
    const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
    const marked = async () =>
      (await connection.sendRequest("textDocument/inlayHint", { textDocument: { uri }, range })).map(
        ({ position }) => position.line + 1,
      );
    expect(await marked()).toEqual([]);
    expect((await connection.sendRequest(SIMULATION, {})).empty).toContain("record --objects");

    const loaded = connection.sendRequest("workspace/executeCommand", {
      command: PROFILE_COMMANDS.load,
      arguments: [far],
    });
    // The panel waits for a load, and doesn't say meanwhile that there is no run.
    const { simulation } = await connection.sendRequest(SIMULATION, {});
    await loaded;
    const [chase, library] = ["chase", "library"].map((comment) => lineOf("Shop", comment));
    expect(await marked()).toEqual([chase, library]);
    expect(await document.hoverText("price.^cents;")).toMatch(/Simulated: (49|50)% of these accesses miss/);
    const { method } = await document.view(CHAIN_AT, "^lookUp(Map");
    expect(
      method.states.flatMap(({ accesses }) => accesses).find(({ field }) => field === "hash").misses.rate,
    ).toBeGreaterThan(0.3);
    const { spots } = await connection.sendRequest(HOT_SPOTS, {});
    expect(spots.misses[0]).toMatchObject({ file: uri, line: chase });
    expect(spots.chases.map(({ name }) => name).slice(0, 2)).toEqual(["total", "lookUp"]);
    expect(simulation.sites[0]).toMatchObject({
      file: uri,
      line: chase,
    });

    document.replace("class Shop {", "\n\nclass Shop {");
    expect(await marked()).toEqual([chase + 2, library + 2]);
    document.replace("shelf.items[at].price.cents", "at");
    expect(await marked()).toEqual([library + 2]);
  });
});
