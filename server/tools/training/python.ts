import { execFileSync } from "node:child_process";
import path from "node:path";
import { projectRoot, requireFromCondaForge } from "../support/tools";

/** Runs a task of `fit.py`, with LightGBM from conda-forge. */
export function fit<Result>(task: "odds" | "calibration", job: object): Result {
  const python = requireFromCondaForge("lightgbm", "bin/python");
  const output = execFileSync(python, [path.join(projectRoot, "server/tools/training/fit.py")], {
    input: JSON.stringify({ task, ...job }),
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: ["pipe", "pipe", "inherit"],
  });
  return JSON.parse(output) as Result;
}

/** The rows to learn from for each model: one without each program, then one with all. */
export function trainingSets(programs: string[], programOfRow: string[]): number[][] {
  return [...programs, undefined].map((heldOut) =>
    [...programOfRow.keys()].filter((row) => programOfRow[row] !== heldOut),
  );
}
