/** The language server, with `java.base` as its workspace and `TreeMap.java` open. */
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pidusage from "pidusage";
import { median, quantile } from "simple-statistics";
import { jdkModuleSources } from "../support/sources";
import { javacYardstick } from "./javac";
import { type Bench, emptyFolder, type Figure } from "./measure";
import { type Server, withServer } from "./server";
import { TreeMapEditor } from "./tree-map-editor";

const MODULE = "java.base";
const TREE_MAP = "java/util/TreeMap.java";
/** A fast typist's pace. Edits with no pause would starve the indexing that they are meant to compete with. */
const KEYSTROKE_MS = 100;
const SAMPLE_EVERY_MS = 100;
const INDEXING_BEGINS_WITHIN_MS = 60_000;
const EDITS_AFTER_INDEXING = 200;
const ENDURANCE_EDITS = 5000;
const SETTLE_MS = 25_000;
const IDLE_MS = 10_000;
const MEMORY_LIMIT_MB = 800;
/** "Flat" and "no CPU", with room for the garbage collector and the clock's resolution. */
const FLAT_GROWTH = 1.1;
const IDLE_CPU_PERCENT = 0.5;

const treeMapFile = (bench: Bench): string => path.join(jdkModuleSources(bench.jdk, MODULE), TREE_MAP);
const residentMb = async ({ pid }: Server): Promise<number> => (await pidusage(pid)).memory / 1e6;

/** Starts a server with an empty cache, and hands it over after its first hover. */
function withTreeMapOpen<T>(bench: Bench, work: (server: Server, editor: TreeMapEditor) => Promise<T>): Promise<T> {
  return withServer(jdkModuleSources(bench.jdk, MODULE), emptyFolder(bench), async (server) => {
    const editor = new TreeMapEditor(server.connection, treeMapFile(bench));
    await editor.openAndHover();
    return work(server, editor);
  });
}

async function inTurn<T>(times: number, measure: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < times) results.push(await measure());
  return results;
}

/** At least one sample. */
async function sampleWhileIndexing(server: Server, pauseMs: number, sample: () => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  do {
    if (server.indexing === "not begun" && performance.now() - server.startedAt > INDEXING_BEGINS_WITHIN_MS) {
      throw new Error("The server has shown no indexing progress.");
    }
    samples.push(await sample());
    await sleep(pauseMs);
  } while (server.indexing !== "done");
  return samples;
}

export async function start(bench: Bench): Promise<Figure[]> {
  const times = await inTurn(bench.runs, () =>
    withTreeMapOpen(bench, async (server) => performance.now() - server.startedAt),
  );
  const yardstick = javacYardstick(bench, MODULE, TREE_MAP);
  return [{ work: "Server start to first hover", value: median(times), unit: "ms", yardstick, target: 2 }];
}

export async function edit(bench: Bench): Promise<Figure[]> {
  const runs = await inTurn(bench.runs, () =>
    withTreeMapOpen(bench, async (server, editor) => ({
      during: await sampleWhileIndexing(server, KEYSTROKE_MS, () => editor.editAndHover()),
      // The pause lets debounced work, such as diagnostics, compete as it would in an editor.
      after: await inTurn(EDITS_AFTER_INDEXING, () => sleep(KEYSTROKE_MS).then(() => editor.editAndHover())),
    })),
  );
  const yardstick = javacYardstick(bench, MODULE, TREE_MAP);
  return (["during", "after"] as const).map((phase) => ({
    work: `Edit to hover ${phase} indexing, 95th percentile of ${median(runs.map((run) => run[phase].length))}`,
    value: median(runs.map((run) => quantile(run[phase], 0.95))),
    unit: "ms",
    yardstick,
    target: 0.08,
  }));
}

async function idleCpuPercent({ pid }: Server): Promise<number> {
  const before = await pidusage(pid);
  await sleep(IDLE_MS);
  const after = await pidusage(pid);
  return (100 * (after.ctime - before.ctime)) / IDLE_MS;
}

const size = (work: string, value: number): Figure => ({ work, value, unit: "MB", target: MEMORY_LIMIT_MB });

/** Sizes through indexing, and through the advice that follows it. */
async function sizesUntilSettled(
  server: Server,
): Promise<{ indexing: number[]; advising: number[]; indexedAfter: number }> {
  const indexing = await sampleWhileIndexing(server, SAMPLE_EVERY_MS, () => residentMb(server));
  const indexedAfter = performance.now() - server.startedAt;
  const advising = await inTurn(SETTLE_MS / SAMPLE_EVERY_MS, () =>
    sleep(SAMPLE_EVERY_MS).then(() => residentMb(server)),
  );
  return { indexing, advising, indexedAfter };
}

/** One run only: a busy machine hardly changes it. */
export function memory(bench: Bench): Promise<Figure[]> {
  return withTreeMapOpen<Figure[]>(bench, async (server) => {
    const { indexing, advising, indexedAfter } = await sizesUntilSettled(server);
    return [
      { work: `Server start to ${MODULE} fully analysed`, value: indexedAfter, unit: "ms" },
      size("Resident memory, peak while indexing", Math.max(...indexing)),
      size("Resident memory, peak while advice is worked out", Math.max(...advising)),
      size("Resident memory, settled", advising.at(-1)!),
      { work: "CPU when idle", value: await idleCpuPercent(server), unit: "% of a core", target: IDLE_CPU_PERCENT },
    ];
  }).finally(() => pidusage.clear());
}

export function endurance(bench: Bench): Promise<Figure[]> {
  return withTreeMapOpen<Figure[]>(bench, async (server, editor) => {
    await sizesUntilSettled(server);
    const whileEditing = await inTurn(ENDURANCE_EDITS, () => editor.editAndHover().then(() => residentMb(server)));
    const fifth = ENDURANCE_EDITS / 5;
    return [
      size(`Resident memory, peak over ${ENDURANCE_EDITS} edits`, Math.max(...whileEditing)),
      {
        work: `Resident memory, median of the last ${fifth} edits`,
        value: median(whileEditing.slice(-fifth)),
        unit: "MB",
        yardstick: { name: `first ${fifth}`, value: median(whileEditing.slice(0, fifth)) },
        target: FLAT_GROWTH,
      },
    ];
  }).finally(() => pidusage.clear());
}
