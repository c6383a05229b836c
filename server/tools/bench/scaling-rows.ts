/** Ten times the input should cost about ten times as much, whichever way it grows. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import { type Bench, emptyFolder, type Figure, repeat, shared } from "./measure";
import { analyze } from "./product";

interface Shape {
  files: number;
  methodsPerFile: number;
  branchesPerMethod: number;
}

const GROWTH = 10;
const MAX_GROWTH = { ms: 12, MB: 10 };
const SMALLEST: Shape = { files: 1, methodsPerFile: 1, branchesPerMethod: 1 };
/** Each is big enough to stand out from what starting takes. */
const SERIES: Record<keyof Shape, { work: string; shape: Shape }> = {
  files: { work: "files", shape: { files: 100, methodsPerFile: 10, branchesPerMethod: 5 } },
  methodsPerFile: { work: "methods in one file", shape: { files: 1, methodsPerFile: 400, branchesPerMethod: 5 } },
  branchesPerMethod: { work: "branches in a method", shape: { files: 1, methodsPerFile: 20, branchesPerMethod: 50 } },
};

function repeated(times: number, line: (index: number) => string): string {
  return repeat(times, line).join("\n");
}

/** No two methods have the same text, and each class refers to the next. */
function classSource(file: number, shape: Shape): string {
  const branches = (method: number): string =>
    repeated(shape.branchesPerMethod, (branch) => `    if (size > ${file + method + branch}) left = peer.right;`);
  return `class C${file} {
  int size;
  Object left, right;
  C${(file + 1) % shape.files} peer;
${repeated(shape.methodsPerFile, (method) => `  void m${file}_${method}() {\n${branches(method)}\n  }`)}
}
`;
}

const costOf = shared((bench, shape: Shape): Record<keyof typeof MAX_GROWTH, number> => {
  const sources = emptyFolder(bench);
  for (let file = 0; file < shape.files; file++) {
    writeFileSync(path.join(sources, `C${file}.java`), classSource(file, shape));
  }
  const runs = repeat(bench.runs, () => analyze(bench, [sources]));
  return { ms: median(runs.map(({ ms }) => ms)), MB: median(runs.map(({ peakMb }) => peakMb)) };
});

function growth(bench: Bench, grows: keyof Shape, unit: keyof typeof MAX_GROWTH): Figure {
  const { work, shape } = SERIES[grows];
  // Left in, the fixed cost would hide time that is worse than linear. Memory's fixed part grows in steps, with workers.
  const startUp = unit === "ms" ? costOf(bench, SMALLEST).ms : 0;
  const ownCost = (of: Shape): number => costOf(bench, of)[unit] - startUp;
  return {
    work: `${GROWTH * shape[grows]} ${work}, ${unit === "ms" ? "time less start-up" : "peak memory"}`,
    value: ownCost({ ...shape, [grows]: GROWTH * shape[grows] }),
    unit,
    // Noise can make a small input cheaper than the smallest.
    yardstick: { name: `${shape[grows]} of them`, value: Math.max(1, ownCost(shape)) },
    target: MAX_GROWTH[unit],
  };
}

export function files(bench: Bench): Figure[] {
  return [growth(bench, "files", "ms"), growth(bench, "files", "MB")];
}

export function members(bench: Bench): Figure[] {
  return [growth(bench, "methodsPerFile", "ms"), growth(bench, "branchesPerMethod", "ms")];
}
