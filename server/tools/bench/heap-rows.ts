/** Large heap dumps, against JOL, which only counts their objects. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import type { Report } from "../../src/protocol/report";
import { compileFolder, dumpProgram } from "../heap/dumps";
import { cacheRoot, projectRoot, requireProgram } from "../support/tools";
import { type Bench, emptyFolder, type Figure, medianOfRuns, repeat, timeCommand } from "./measure";
import { analyze, type CommandRun, emptyCache } from "./product";

const SOURCES = path.join(projectRoot, "server/tools/bench/heap");
/** For a trial of the rows themselves: `OOPREDICT_BENCH_SCALE=0.01`. */
const SCALE = Number(process.env.OOPREDICT_BENCH_SCALE ?? 1);
const ENTRIES = { twoGb: 15_300_000, overFourGb: 33_000_000 };
const JOL_VERSION = "0.17";

function jol(): string {
  const folder = path.join(cacheRoot, "tools/jol");
  const jar = path.join(folder, `jol-cli-${JOL_VERSION}-full.jar`);
  const artifact = `-Dartifact=org.openjdk.jol:jol-cli:${JOL_VERSION}:jar:full`;
  const copy = ["--batch-mode", "--quiet", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy", artifact];
  if (!existsSync(jar))
    execFileSync(requireProgram("mvn", "apt-get install maven"), [...copy, `-DoutputDirectory=${folder}`]);
  return jar;
}

async function withDump(
  bench: Bench,
  entries: number,
  measure: (dump: string, check: (run: CommandRun) => CommandRun) => Figure[],
): Promise<Figure[]> {
  const [folder, count] = [emptyFolder(bench), Math.round(SCALE * entries)];
  compileFolder(bench.jdk, SOURCES, folder);
  const java = ["-Xmx6g", "-XX:+UseParallelGC", "-cp", folder, "Ledger", String(count)];
  const { dump } = await dumpProgram(bench.jdk, java, path.join(folder, "ledger.hprof"));
  // A map, its table, and for each entry a node of 32 bytes and two longs of 24.
  const owned = 48 + 16 + 4 * 2 ** Math.ceil(Math.log2(count / 0.75)) + 80 * count;
  const check = (run: CommandRun): CommandRun => {
    const [first] = (JSON.parse(readFileSync(run.outputFile, "utf8")) as Report).hotSpots.memory;
    if (first.bytes !== owned)
      throw new Error(`${first.label} owns ${first.bytes} bytes, where it should be ${owned}.`);
    return run;
  };
  try {
    return measure(dump, check);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const argumentsFor = (dump: string): string[] => [SOURCES, "--format", "json", "--profile", dump];
const sizeOf = (dump: string): { name: string; value: number } => ({
  name: "the dump",
  value: statSync(dump).size / 1e6,
});

export function heap(bench: Bench): Promise<Figure[]> {
  return withDump(bench, ENTRIES.twoGb, (dump, check) => {
    const stats = ["-jar", jol(), "heapdumpstats", dump];
    const counting = medianOfRuns(
      bench,
      () => timeCommand(bench.jdk.java, stats, path.join(bench.scratch, "output")).ms,
    );
    let cache = "";
    const runs = repeat(bench.runs, () => check(analyze(bench, argumentsFor(dump), (cache = emptyCache(bench)))));
    const [first, peak] = [median(runs.map(({ ms }) => ms)), median(runs.map(({ peakMb }) => peakMb))];
    const again = medianOfRuns(bench, () => check(analyze(bench, argumentsFor(dump), cache)).ms);
    return [
      {
        work: "A heap dump from cold",
        value: first,
        unit: "ms",
        yardstick: { name: "JOL", value: counting },
        target: 1.5,
      },
      { work: "A heap dump, peak memory", value: peak, unit: "MB", yardstick: sizeOf(dump), target: 0.5 },
      {
        work: "A heap dump again",
        value: again,
        unit: "ms",
        yardstick: { name: "from cold", value: first },
        target: 0.1,
      },
    ];
  });
}

export function heapOver4Gb(bench: Bench): Promise<Figure[]> {
  return withDump(bench, ENTRIES.overFourGb, (dump, check) => {
    const { ms, peakMb } = check(analyze(bench, argumentsFor(dump)));
    return [
      { work: "A dump of over 4 GB, one run", value: ms, unit: "ms" },
      { work: "A dump of over 4 GB, peak memory", value: peakMb, unit: "MB", yardstick: sizeOf(dump) },
    ];
  });
}
