/** `record --heap`: the dumps that the JVMs leave hold the program's secrets, so they must not outlast the run. */
import { spawn } from "node:child_process";
import path from "node:path";
import { greatest, groups, sum } from "d3-array";
import { measureHeap, questionWithoutSources } from "../heap/figures";
import { entriesOrNone, statOf } from "../host/files";
import { removeTemporary, temporaryFolder } from "../host/temporary";
import { readDump } from "../profile/heaps/dump";
import type { HeapGraph } from "../profile/heaps/graph";
import { encodeHeap } from "../profile/heaps/section";
import type { HeapSections } from "../profile/recordings/heap-part";
import { progressMeter, say } from "./terminal";

/** A JVM gives a dump this ending once it is whole. Its peak has only the JVM's name before it, and others a number too. */
const WHOLE = ".whole";
/** Beside a larger dump, those that its JVM made while it had little data are not worth reading. */
const MAX_COMPARED_BYTES = 64e6;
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

/** A log gets none: beside the program's own lines, all of ours start with `oopredict:`. */
export function readingMeter(): ReturnType<typeof progressMeter> {
  return process.stderr.isTTY ? progressMeter() : () => {};
}

/** The objects of classes outside the JDK, and what their fields own. */
function programBytes(graph: HeapGraph): number {
  const { classes } = measureHeap(graph, questionWithoutSources(graph));
  return sum(
    classes.values(),
    ({ bytes, fields, statics }) => bytes + sum([...fields, ...statics], ({ heap }) => heap.ownedBytes),
  );
}

/** Of the JVM whose heap was largest, as a part of a recording. If there is none, it says why. */
export async function takeHeap(folder: string): Promise<HeapSections | undefined> {
  const names = entriesOrNone(folder).flatMap(({ name }) => (name.endsWith(WHOLE) ? name : []));
  const sizeOf = (name: string): number => statOf(path.join(folder, name))?.size ?? 0;
  const largest = greatest(names, sizeOf);
  if (largest === undefined) return void say("no JVM left a heap dump, so the recording has no heap");
  const jvms = groups(names, (name) => name.split(".")[0]).map(([, own]) => own);
  if (jvms.length > 1) say(`of the heaps of ${jvms.length} JVMs, the largest is kept`);
  const peak = largest.split(".")[0] + WHOLE;
  const dumps = sizeOf(largest) > MAX_COMPARED_BYTES ? [peak] : jvms.find((own) => own.includes(largest))!;
  const progress = readingMeter();
  try {
    let best: { graph: HeapGraph; bytes: number } | undefined;
    for (const [done, name] of dumps.entries()) {
      const onProgress = (share: number): void =>
        progress(Math.floor((99 * (done + share)) / dumps.length), 100, "Read");
      const graph = await readDump(path.join(folder, name), onProgress);
      const bytes = dumps.length > 1 ? programBytes(graph) : 0;
      if (!best || bytes > best.bytes) best = { graph, bytes };
    }
    return { heap: encodeHeap(best!.graph) };
  } catch (error) {
    return void say(`the recording has no heap: ${(error as Error).message}`);
  } finally {
    progress(100, 100, "Read");
  }
}
