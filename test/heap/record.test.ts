import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { inflateSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { readHeapSection } from "../../server/src/profile/recordings/read";
import { compileFolder, ZOO } from "../../server/tools/heap/dumps";
import { project } from "../cli/run";
import { temporaryFolder } from "../fixtures/workspace";
import { compile, jdks, recordCommand, run, scratchFolder, writeSource } from "../recorder/support";
import { expectNoSecret } from "./secret";

/** Its peak is in a local variable, and long gone at the exit. */
const PEAK = `class Peak {
  static class Row { long[] cells = new long[100]; }
  static int work() throws Exception {
    java.util.List<Row> rows = new java.util.ArrayList<>();
    for (int at = 0; at < 20_000; at++) rows.add(new Row());
    for (int at = 0; at < 100; at++) Thread.sleep(10);
    return rows.size();
  }
  public static void main(String[] args) throws Exception {
    System.out.println(work());
    for (int at = 0; at < 100; at++) { new Row(); Thread.sleep(1); }
  }
}`;

describe.skipIf(jdks.length === 0)("record --heap", () => {
  const scratch = scratchFolder();
  beforeAll(() => {
    compileFolder(jdks[0], ZOO, scratch);
    compile(jdks[0], scratch, [writeSource(scratch, "Peak.java", PEAK)]);
  });
  const dumpsIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => /\.(hprof|whole)/.test(name));

  test.each(jdks.map((jdk, at) => [jdk.version, at === 0 ? "-XX:+UseG1GC" : "-XX:+DisableExplicitGC", jdk]))(
    "keeps the peak of a short run on JDK %s %s",
    (_, option, jdk) => {
      const { at, report } = project({ "Peak.java": PEAK });
      const { status, stdout, stderr } = run(
        recordCommand(at("a"), [jdk.java, option, "-cp", scratch, "Peak"], ["--heap"]),
      );
      expect([status, stdout]).toEqual([0, "20000\n"]);
      expect(stderr).toMatch(/^oopredict: recorded \d+ methods and the heap/m);
      const { classes, hotSpots, basis } = report(".", "--profile", "a");
      const { objects, ownedBytes } = classes.find(({ name }) => name === "Peak$Row")!.heap!;
      expect(objects).toBeGreaterThan(19_500);
      // One may be under construction.
      expect(objects - ownedBytes / 816).toBeOneOf([0, 1]);
      expect(hotSpots.memory[0]).toMatchObject({ class: "Peak$Row", field: "cells" });
      expect(basis.run!.matched).toBe(3);
    },
  );

  test("keeps no secret and no dump", () => {
    const [{ at, report }, temporary] = [project({}), temporaryFolder().root];
    const command = recordCommand(at("a"), [jdks[0].java, "-cp", scratch, "zoo.Zoo", "exit"], ["--heap"]);
    const { status, stderr } = run(command, { env: { ...process.env, TMPDIR: temporary } });
    expect(status).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
    expect(report(ZOO, "--profile", "a").classes.find(({ name }) => name === "zoo.Zoo$Safe")!.heap!.objects).toBe(1);
    for (const bytes of [Buffer.from(stderr), readFileSync(at("a")), inflateSync(readHeapSection(at("a"))!)])
      expectNoSecret(bytes);
  });

  test.skipIf(process.platform === "win32")("keeps its dump private, and loses it even to SIGKILL", async () => {
    const { root, at } = temporaryFolder();
    const [node, ...args] = recordCommand(at("a"), [jdks[0].java, "-cp", scratch, "zoo.Zoo"], ["--heap"]);
    const child = spawn(node, args, {
      env: { ...process.env, TMPDIR: root },
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    try {
      await expect.poll(() => dumpsIn(root), { timeout: 60_000 }).not.toEqual([]);
      const folders = readdirSync(root).map((name) => statSync(path.join(root, name)).mode & 0o777);
      expect(new Set(folders)).toEqual(new Set([0o700]));
    } finally {
      process.kill(-child.pid!, "SIGKILL");
      await once(child, "exit");
    }
    await expect.poll(() => dumpsIn(root), { timeout: 60_000 }).toEqual([]);
  });
});
