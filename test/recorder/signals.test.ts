/** Each signal reaches the recorded command once, whoever it was sent to. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect, it } from "vitest";
import { jdks, recordCommand, scratchFolder } from "./support";

const folder = scratchFolder();
const ECHOES = `
  for (const signal of ["SIGINT", "SIGQUIT", "SIGHUP", "SIGTERM"]) process.on(signal, () => console.log(signal));
  process.stdin.on("end", () => process.exit()).resume();
  console.log("ready");`;

it.skipIf(jdks.length === 0 || process.platform === "win32")("from a terminal, or sent to us alone", async () => {
  const [node, ...args] = recordCommand(path.join(folder, "a.recording"), [process.execPath, "-e", ECHOES]);
  const child = spawn(node, args, { detached: true, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  try {
    expect(await next()).toBe("ready");
    // A terminal signals its foreground process group.
    const [group, alone] = [-child.pid, child.pid];
    for (const signal of ["SIGINT", "SIGINT", "SIGQUIT", "SIGHUP"]) {
      for (const target of [group, alone]) {
        process.kill(target, signal);
        expect(await next()).toBe(signal);
        // This one is passed on after any repeat of the first.
        process.kill(alone, "SIGTERM");
        expect(await next()).toBe("SIGTERM");
      }
    }
  } finally {
    child.stdin.end();
  }
  await once(child, "exit");
  expect(await next()).toBeUndefined();
});
