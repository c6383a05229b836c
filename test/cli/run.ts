import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import type { Report } from "../../server/src/protocol/report";
import { temporaryFolder, type Files } from "../fixtures/workspace";
import { cliPath } from "../../server/tools/support/tools";

/** A folder in which to run the built command, with a cache of its own. */
export function project(files: Files) {
  const folder = temporaryFolder(files);
  const cache = temporaryFolder().root;
  const env = { ...process.env, OOPREDICT_CACHE_DIR: cache };
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [cliPath, ...args], { cwd: folder.root, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  /** What a run that must succeed prints. */
  const analyze = (...args: string[]): string => {
    const { status, stdout, stderr } = run("analyze", "--model", "paper", "--depth", "0", ...args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const report = (...args: string[]): Report => JSON.parse(analyze("--format", "json", ...args));
  return { ...folder, cache, run, analyze, report };
}
