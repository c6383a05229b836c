/** `npm run bench:recorder [-- --jdk 25 --runs 3 h2 rhino]`: how much slower the corpus runs under `oopredict record`. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { geometricMean, median } from "simple-statistics";
import { readRecording } from "../../src/profile/recordings/read";
import { corpusPrograms, javaCommand } from "../corpus/programs";
import { cliPath, requireJdk } from "../support/tools";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    jdk: { type: "string", default: "17" },
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "1" },
  },
});

function run([program, ...args]: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const result = spawnSync(program, args, { encoding: "utf8" });
  if (result.status !== 0) throw new Error(`${program} failed:\n${result.stderr}`);
  return { seconds: (performance.now() - start) / 1000, output: result.stdout };
}

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

const jdk = requireJdk(Number(values.jdk));
const folder = mkdtempSync(path.join(tmpdir(), "oopredict-bench-"));
const file = path.join(folder, "run.recording");
const slowdowns: number[] = [];
try {
  console.log(`JDK ${jdk.version}, ${cpus().length} × ${cpus()[0].model}, median of ${values.runs}\n`);
  row("Program", "Plain", "Recorded", "Slowdown", "Methods run", "File", "Reading it");
  row("---", ...Array<string>(6).fill("---:"));
  for (const program of corpusPrograms(positionals)) {
    const command = javaCommand(program, jdk, "a", Number(values.scale));
    // In turns, so that both meet the same load on the machine.
    const pairs = Array.from({ length: Number(values.runs) }, () => ({
      plain: run(command),
      recorded: run([process.execPath, cliPath, "record", "--output", file, "--", ...command]),
    }));
    if (pairs.some(({ plain, recorded }) => plain.output !== recorded.output)) {
      throw new Error(`Recording changed the output of ${program.name}.`);
    }
    const plain = median(pairs.map((pair) => pair.plain.seconds));
    const recorded = median(pairs.map((pair) => pair.recorded.seconds));
    slowdowns.push(recorded / plain);
    const start = performance.now();
    const { methods } = readRecording(file);
    const readMs = performance.now() - start;
    row(
      program.name,
      `${plain.toFixed(1)} s`,
      `${recorded.toFixed(1)} s`,
      `${(recorded / plain).toFixed(2)}×`,
      methods.filter((method) => method.calls > 0).length,
      `${Math.round(statSync(file).size / 1024)} KB`,
      `${Math.round(readMs)} ms`,
    );
  }
  row("**Geometric mean**", "", "", `**${geometricMean(slowdowns).toFixed(2)}×**`, "", "", "");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
