/** The language server, with `java.base` as its workspace and `TreeMap.java` open. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pidusage from "pidusage";
import { median, quantile } from "simple-statistics";
import { jdkModuleSources } from "../support/sources";
import { javacYardstick } from "./javac";
import { type Bench, emptyFolder, type Figure, MAX_MEMORY_MB, shared } from "./measure";
import { cacheFolder, emptyCache } from "./product";
import { type Server, type ServerRun, withServer } from "./server";
import { TreeMapEditor } from "./tree-map-editor";

const MODULE = "java.base";
const TREE_MAP = "java/util/TreeMap.java";
/** A fast typist's pace. Edits with no pause would starve the indexing that they are meant to compete with. */
const KEYSTROKE_MS = 100;
const EDITS_AFTER_INDEXING = 100;
const ENDURANCE_EDITS = 5000;
/** V8 tidies its heap some seconds after the work ends. */
const SETTLE_MS = 15_000;
const IDLE_MS = 10_000;
/** "Flat" and "no CPU", with room for the garbage collector and the clock's resolution. */
const MAX_GROWTH = 1.1;
const MAX_IDLE_CPU_PERCENT = 0.5;
const COLLAPSED_STACKS = `java/util/TreeMap.get;java/util/TreeMap.getEntry 600
java/util/HashMap.get;java/util/HashMap.getNode 300
java/util/ArrayList.add;java/util/ArrayList.grow 100
`;

type Work<Result> = (server: Server, editor: TreeMapEditor) => Promise<Result>;

/** Hands a new server over after its first hover. */
function withTreeMapOpen<Result>(bench: Bench, cache: string, work: Work<Result>): Promise<ServerRun<Result>> {
  const sources = jdkModuleSources(bench.jdk, MODULE);
  return withServer(bench, sources, cache, async (server) => {
    const editor = new TreeMapEditor(server.connection, path.join(sources, TREE_MAP));
    await editor.openAndHover();
    return work(server, editor);
  });
}

/** The first server to use this cache fills it, and saves the others that time. */
async function whenSideBarIsWhole<Result>(bench: Bench, work: Work<Result>): Promise<Result> {
  const { result } = await withTreeMapOpen(bench, cacheFolder(bench, "editor"), async (server, editor) => {
    await server.wholeSideBar();
    return work(server, editor);
  });
  return result;
}

async function inTurn<Result>(times: number, measure: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < times) results.push(await measure());
  return results;
}

export async function start(bench: Bench): Promise<Figure[]> {
  const runs = await inTurn(bench.runs, () =>
    withTreeMapOpen(bench, emptyCache(bench), (server) => Promise.resolve(server.ageMs())),
  );
  const value = median(runs.map(({ result }) => result));
  const yardstick = javacYardstick(bench, MODULE, TREE_MAP);
  return [{ work: "Server start to first hover", value, unit: "ms", yardstick, target: 2 }];
}

async function typeThroughIndexing(
  server: Server,
  editor: TreeMapEditor,
): Promise<Record<"during" | "after", number[]>> {
  // The pause lets debounced work, such as diagnostics, compete as it would in an editor.
  const keystroke = (): Promise<number> => sleep(KEYSTROKE_MS).then(() => editor.editAndHover());
  const during: number[] = [];
  do during.push(await keystroke());
  while (!(await server.isIndexed()));
  return { during, after: await inTurn(EDITS_AFTER_INDEXING, keystroke) };
}

export async function hover(bench: Bench): Promise<Figure[]> {
  const runs = await inTurn(bench.runs, () => withTreeMapOpen(bench, emptyCache(bench), typeThroughIndexing));
  const yardstick = javacYardstick(bench, MODULE, TREE_MAP);
  return (["during", "after"] as const).map((phase) => {
    const times = runs.map(({ result }) => result[phase]);
    return {
      work: `Edit to hover ${phase} indexing, 95th percentile of ${median(times.map(({ length }) => length))}`,
      value: median(times.map((each) => quantile(each, 0.95))),
      unit: "ms",
      yardstick,
      target: 0.04,
    };
  });
}

/** Nothing is typed: that would slow the first time, and so flatter the second. */
function open(bench: Bench, cache: string): Promise<ServerRun<number>> {
  return withTreeMapOpen(bench, cache, (server) => server.wholeSideBar().then(() => server.ageMs()));
}

const openings = shared((bench) =>
  inTurn(bench.runs, async () => {
    const cache = emptyCache(bench, "editor");
    return { first: await open(bench, cache), again: await open(bench, cache) };
  }),
);

export async function reopen(bench: Bench): Promise<Figure[]> {
  const runs = await openings(bench);
  const value = median(runs.map(({ again }) => again.result));
  const yardstick = { name: "first time", value: median(runs.map(({ first }) => first.result)) };
  return [{ work: `Reopening ${MODULE} until the side bar is whole`, value, unit: "ms", yardstick, target: 0.15 }];
}

const memory = (work: string, value: number): Figure => ({ work, value, unit: "MB", target: MAX_MEMORY_MB });

export async function editorMemory(bench: Bench): Promise<Figure[]> {
  const peaks = (await openings(bench)).map(({ first, again }) => Math.max(first.peakMb, again.peakMb));
  return [memory(`${MODULE}, peak memory of the editor`, median(peaks))];
}

/** One run: it is a count. */
export function profile(bench: Bench): Promise<Figure[]> {
  const file = path.join(emptyFolder(bench), "run.collapsed");
  writeFileSync(file, COLLAPSED_STACKS);
  return whenSideBarIsWhole<Figure[]>(bench, async (server) => {
    const before = await server.parsedFiles();
    await server.loadProfile(file);
    await server.wholeSideBar();
    const value = (await server.parsedFiles()) - before;
    return [{ work: "Loading a profile, parsed again", value, unit: "files", target: 0 }];
  });
}

export function idle(bench: Bench): Promise<Figure[]> {
  return whenSideBarIsWhole<Figure[]>(bench, async (server, editor) => {
    // Whatever an edit starts must come to rest too.
    await editor.editAndHover();
    await server.wholeSideBar();
    await sleep(SETTLE_MS);
    const before = await pidusage(server.pid);
    await sleep(IDLE_MS);
    const value = (100 * ((await pidusage(server.pid)).ctime - before.ctime)) / IDLE_MS;
    return [{ work: "CPU when idle, one run", value, unit: "% of a core", target: MAX_IDLE_CPU_PERCENT }];
  }).finally(() => pidusage.clear());
}

export function endurance(bench: Bench): Promise<Figure[]> {
  return whenSideBarIsWhole<Figure[]>(bench, async ({ pid }, editor) => {
    const sizes = await inTurn(ENDURANCE_EDITS, async () => {
      await editor.editAndHover();
      return (await pidusage(pid)).memory / 1e6;
    });
    const fifth = ENDURANCE_EDITS / 5;
    return [
      memory(`Peak memory over ${ENDURANCE_EDITS} edits, one run`, Math.max(...sizes)),
      {
        work: `Memory, median of the last ${fifth} edits`,
        value: median(sizes.slice(-fifth)),
        unit: "MB",
        yardstick: { name: `first ${fifth}`, value: median(sizes.slice(0, fifth)) },
        target: MAX_GROWTH,
      },
    ];
  }).finally(() => pidusage.clear());
}
