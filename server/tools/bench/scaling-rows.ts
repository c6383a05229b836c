/** Ten times the input should cost about ten times as much, whichever way it grows. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { type Bench, emptyFolder, type Figure, medianOfRuns, timeAnalysis } from "./measure";

interface Shape {
  files: number;
  methodsPerFile: number;
  branchesPerMethod: number;
}

const GROWTH = 10;
const ALLOWED_COST = 12;
const SMALLEST: Shape = { files: 1, methodsPerFile: 1, branchesPerMethod: 1 };
/** Each is big enough to stand out from the time that starting takes. */
const SERIES: { work: string; shape: Shape; grows: keyof Shape }[] = [
  { work: "files", shape: { files: 100, methodsPerFile: 10, branchesPerMethod: 5 }, grows: "files" },
  {
    work: "methods in one file",
    shape: { files: 1, methodsPerFile: 400, branchesPerMethod: 5 },
    grows: "methodsPerFile",
  },
  {
    work: "branches in a method",
    shape: { files: 1, methodsPerFile: 20, branchesPerMethod: 50 },
    grows: "branchesPerMethod",
  },
];

function repeated(times: number, line: (index: number) => string): string {
  return Array.from({ length: times }, (_, index) => line(index)).join("\n");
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

function timeShape(bench: Bench, shape: Shape): number {
  const sources = emptyFolder(bench);
  for (let file = 0; file < shape.files; file++) {
    writeFileSync(path.join(sources, `C${file}.java`), classSource(file, shape));
  }
  return medianOfRuns(bench, () => timeAnalysis(bench, sources, emptyFolder(bench)).ms);
}

export function scaling(bench: Bench): Figure[] {
  // Left in, the fixed cost would hide growth that is worse than linear.
  const startUp = timeShape(bench, SMALLEST);
  return SERIES.map(({ work, shape, grows }) => ({
    work: `${GROWTH * shape[grows]} ${work}, less start-up`,
    value: timeShape(bench, { ...shape, [grows]: GROWTH * shape[grows] }) - startUp,
    unit: "ms",
    // Noise can make a small input faster than the smallest.
    yardstick: { name: `${shape[grows]} of them`, value: Math.max(1, timeShape(bench, shape) - startUp) },
    target: ALLOWED_COST,
  }));
}
