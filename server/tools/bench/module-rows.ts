/** The command line on a whole module. */
import { median } from "simple-statistics";
import { DEFAULT_SETTINGS } from "../../src/protocol/settings";
import { jdkModuleSources } from "../support/sources";
import { javacYardstick } from "./javac";
import { type Bench, emptyFolder, type Figure, medianOfRuns, timeAnalysis } from "./measure";

const MODULE = "java.xml";

function againstJavac(bench: Bench, work: string, target: number, measure: () => number): Figure[] {
  const value = medianOfRuns(bench, measure);
  const yardstick = javacYardstick(bench, MODULE);
  return [{ work, value, unit: "ms", yardstick, target }];
}

export function cold(bench: Bench): Figure[] {
  const sources = jdkModuleSources(bench.jdk, MODULE);
  return againstJavac(bench, `${MODULE}, empty cache`, 1, () => timeAnalysis(bench, sources, emptyFolder(bench)).ms);
}

export function calls(bench: Bench): Figure[] {
  const sources = jdkModuleSources(bench.jdk, MODULE);
  const time = (depth: number): number => timeAnalysis(bench, sources, emptyFolder(bench), depth).ms;
  const pairs = Array.from({ length: bench.runs }, () => ({ own: time(0), withCalls: time(DEFAULT_SETTINGS.depth) }));
  const yardstick = { name: "depth 0", value: median(pairs.map(({ own }) => own)) };
  const value = median(pairs.map(({ withCalls }) => withCalls));
  return [{ work: `${MODULE} at the default depth`, value, unit: "ms", yardstick, target: 1.5 }];
}

export function warm(bench: Bench): Figure[] {
  const sources = jdkModuleSources(bench.jdk, MODULE);
  const cache = emptyFolder(bench);
  const first = timeAnalysis(bench, sources, cache);
  return againstJavac(bench, `${MODULE} again, unchanged`, 0.25, () => {
    const again = timeAnalysis(bench, sources, cache);
    if (again.json !== first.json) throw new Error("The report from the cache differs from the first one.");
    return again.ms;
  });
}
