import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { type Recording, STEP_FIELD, STEP_PUT } from "../../server/src/profile/recording";
import { readRecording } from "../../server/src/profile/recordings/read";
import { cliPath, type Jdk, requireJdk, requireProgram, toolOrSkip } from "../../server/tools/support/tools";

/** The JDKs to test on: none without Maven, since the recorder is then not built. */
export const jdks = [17, 25].flatMap(
  (feature) =>
    toolOrSkip(`The recorder on JDK ${feature}`, () => {
      requireProgram("mvn", "apt-get install maven");
      return requireJdk(feature);
    }) ?? [],
);

/** A folder that lasts as long as the test file. Its name has a space and a comma, as a user's may. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "my files, "));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const program = (name: string) => path.join(import.meta.dirname, "programs", `${name}.java`);

export function writeSource(folder: string, name: string, text: string) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

export function compile(jdk: Jdk, classes: string, files: string[], release = 11) {
  const options = ["-J-XX:TieredStopAtLevel=1", "-Xlint:-options", "--release", String(release), "-d", classes];
  execFileSync(jdk.javac, [...options, ...files], { stdio: "pipe" });
}

export function run([command, ...args]: string[], options: Parameters<typeof spawnSync>[2] = {}) {
  const { status, stdout, stderr } = spawnSync(command, args, { ...options, encoding: "latin1" });
  return { status, stdout, stderr };
}

export const recordCommand = (output: string, command: string[], options: string[] = []) => [
  ...[process.execPath, cliPath, "record", "--output", output, ...options],
  ...["--", ...command],
];

let recordings = 0;

/** Runs the command under `oopredict record`. `stderr` is the program's, and `messages` are the recorder's. */
export function record(folder: string, command: string[], options: string[] = [], input = "") {
  const file = path.join(folder, `run ${++recordings}.recording`);
  const { stderr, ...result } = run(recordCommand(file, command, options), { input });
  const ours = /oopredict: .*\n/g;
  return {
    result: { ...result, stderr: stderr.replace(ours, "") },
    messages: stderr.match(ours)?.join("") ?? "",
    recording: readRecording(file),
  };
}

export function methodOf(recording: Recording, name: string) {
  const found = recording.methods.filter((method) => `${method.class}.${method.name}` === name);
  if (found.length !== 1) throw new Error(`${found.length} methods are called ${name}`);
  return found[0];
}

/** Each trace as `a b= return`: a read of `a`, then a write of `b`. Sorted, as their order means nothing. */
export function tracesOf(recording: Recording, name: string, which: "steps" | "own" = "steps", memory = false) {
  const text = (step: number) => {
    const field = recording.fields[Math.floor(step / STEP_FIELD)];
    return (field.kind === "element" ? field.class : field.name) + (step & STEP_PUT ? "=" : "");
  };
  return methodOf(recording, name)
    .traces.map((trace) => (memory && trace.memory) || trace)
    .map((trace) => [...trace[which].map(text), which === "own" ? trace.ownEnd : trace.end].join(" "))
    .sort();
}

export function affinityOf({ fields, affinity }: Recording) {
  return Object.fromEntries(
    affinity.map(({ a, b, count }) => [[fields[a].name, fields[b].name].sort().join(" "), count]),
  );
}
