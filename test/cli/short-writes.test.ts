/** A disk that fills up, as a limit on the size of files stands in for it. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { cliPath, projectRoot } from "../../server/tools/support/tools";
import { project } from "./run";

const EXAMPLE = path.join(projectRoot, "docs/example");

describe.skipIf(process.platform === "win32")("with room for 512 bytes", () => {
  const limited = ({ root, cache }, args: string[], redirect = "> out") =>
    spawnSync("sh", ["-c", `ulimit -f 1; exec "$@" ${redirect}`, "sh", process.execPath, cliPath, ...args], {
      cwd: root,
      env: { ...process.env, OOPREDICT_CACHE_DIR: cache },
      encoding: "utf8",
    });
  const INCOMPLETE = {
    status: 1,
    stderr: expect.stringMatching(/(^|\n)oopredict: the output is incomplete: .*\n$/),
  };

  test.for(["text", "json", "dot", "sarif", "html"])("analyze fails to print %s", (format) => {
    expect(limited(project({}), ["analyze", EXAMPLE, "--format", format])).toMatchObject(INCOMPLETE);
  });

  test("verify and --help fail too", () => {
    const recorder = path.join(projectRoot, "test/recorder");
    const recording = path.join(recorder, "fixtures/version-1.recording");
    const verify = ["verify", path.join(recorder, "programs/Traced.java"), "--recording", recording];
    expect(limited(project({}), verify)).toMatchObject(INCOMPLETE);
    expect(limited(project({}), ["analyze", "--help"])).toMatchObject(INCOMPLETE);
  });

  test("a cache that can't be written costs nothing, and leaves no part of an entry", () => {
    const folder = project({});
    expect(limited(folder, ["analyze", EXAMPLE], "")).toMatchObject({
      status: 0,
      stderr: expect.not.stringContaining("oopredict"),
    });
    expect(readdirSync(folder.cache).filter((name) => !name.endsWith(".oopredict-cache"))).toEqual([]);
  });
});

test("a run that only reads the cache still clears what a killed write left", () => {
  const { cache, at, analyze, root } = project({
    "A.java": "class A {}",
    "dies.cjs": 'require("node:fs").renameSync = () => process.kill(process.pid, "SIGKILL");',
  });
  analyze(".");
  const whole = readdirSync(cache);
  const env = { ...process.env, OOPREDICT_CACHE_DIR: cache };
  spawnSync(process.execPath, ["-r", at("dies.cjs"), cliPath, "analyze", ".", "--depth", "1"], { cwd: root, env });
  expect(readdirSync(cache).length).toBeGreaterThan(whole.length);
  analyze(".");
  expect(readdirSync(cache)).toEqual(whole);
});
