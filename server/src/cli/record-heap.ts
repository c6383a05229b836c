/** `record --heap`: the dumps that the JVMs leave hold the program's secrets, so they must not outlast the run. */
import { spawn } from "node:child_process";
import path from "node:path";
import { greatest } from "d3-array";
import { entriesOrNone, statOf } from "../host/files";
import { removeTemporary, temporaryFolder } from "../host/temporary";
import { readDump } from "../profile/heaps/dump";
import { encodeHeap } from "../profile/heaps/section";
import { progressMeter, say } from "./terminal";

/** A JVM gives its dump this ending once it is whole. */
const WHOLE = ".whole";
/** Each dump follows a collection of our own, so the one that the JVM then skips is no loss. */
export const DUMP_WARNINGS = ["OpenJDK", "Java HotSpot(TM)"].map(
  (vendor) => `${vendor} 64-Bit Server VM warning: GC locker is held; pre-heapdump GC was skipped`,
);
/** Its input ends when we do, even by SIGKILL. */
const REMOVER = `process.stdin.resume().on("close", () =>
  require("node:fs").rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 20 }))`;

export interface DumpFolder {
  /** Only the user can open it. */
  path: string;
  remove: () => void;
}

export function createDumpFolder(): DumpFolder {
  const folder = temporaryFolder();
  // In a process group of its own, so that what kills ours spares it.
  const remover = spawn(process.execPath, ["-e", REMOVER, folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  // Without it, the next run clears what a killed one left.
  for (const emitter of [remover, remover.stdin]) emitter.on("error", () => {});
  return {
    path: folder,
    remove() {
      removeTemporary(folder);
      remover.stdin.end();
    },
  };
}

/** Of the JVM whose heap was largest, as a section of a recording. If there is none, it says why. */
export async function takeHeap(folder: string): Promise<Buffer | undefined> {
  const dumps = entriesOrNone(folder).flatMap(({ name }) => (name.endsWith(WHOLE) ? path.join(folder, name) : []));
  const largest = greatest(dumps, (file) => statOf(file)?.size ?? 0);
  if (largest === undefined) return void say("no JVM left a heap dump, so the recording has no heap");
  if (dumps.length > 1) say(`of the heaps of ${dumps.length} JVMs, the largest is kept`);
  const progress = progressMeter();
  try {
    return encodeHeap(await readDump(largest, (share) => progress(Math.min(99, Math.floor(100 * share)), 100, "Read")));
  } catch (error) {
    return void say(`the recording has no heap: ${(error as Error).message}`);
  } finally {
    progress(100, 100, "Read");
  }
}
