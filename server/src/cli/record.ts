/** `oopredict record`: runs a command with the recorder in its JVMs, and merges what they wrote. */
import { accessSync, constants, existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { RECORDER_JAR } from "../installation";
import type { Recording } from "../recording/recording";
import { mergeRecordings } from "../workspace/recordings/merge";
import { isRecording, readRecording } from "../workspace/recordings/read";
import { replaceFile, writeRecording } from "../workspace/recordings/write";
import { runWithJvmOptions } from "./record-process";
import { plain, shortPath, UsageError } from "./terminal";

interface RecordOptions {
  output: string;
  include?: string[];
  threads?: true;
}

const DEFAULT_OUTPUT = "oopredict.recording";
const SKIPPED_SHOWN = 10;
/** Probes make methods longer, and HotSpot would otherwise leave those past 8,000 bytes to its interpreter. */
const JIT_OPTIONS = ["-XX:-DontCompileHugeMethods"];

function addPackage(name: string, earlier: string[] = []): string[] {
  const bare = name.replace(/\.\**$/, "");
  if (!/^[\p{ID_Continue}$]+(\.[\p{ID_Continue}$]+)*$/u.test(bare)) {
    throw new InvalidArgumentError("Give a package, such as com.example.");
  }
  return [...earlier, bare];
}

/** Fails before the run rather than after it. Returns the file to replace, behind any link. */
function checkOutput(output: string): string {
  const existing = statSync(output, { throwIfNoEntry: false });
  if (existing && !(existing.isFile() && existing.size === 0) && !isRecording(output)) {
    throw new UsageError(`${output} exists and is not a recording. Choose another --output.`);
  }
  const file = existing ? realpathSync(output) : path.resolve(output);
  try {
    accessSync(path.dirname(file), constants.W_OK);
  } catch {
    throw new UsageError(`${path.dirname(file)} is not a folder that can be written to.`);
  }
  return file;
}

function agentOption(partsFolder: string, { include = [], threads }: RecordOptions): string {
  const escaped = (value: string): string => encodeURIComponent(value).replaceAll("'", "%27");
  const options = [`output=${escaped(partsFolder)}`, ...include.map((name) => `include=${escaped(name)}`)];
  if (threads) options.push("threads=all");
  return `-javaagent:${RECORDER_JAR}=${options.join(",")}`;
}

function say(message: string): void {
  console.error(`oopredict: ${plain(message)}`);
}

function report(recording: Recording, jvms: number, file: string): void {
  const { skipped, methods, partial } = recording;
  for (const entry of skipped.slice(0, SKIPPED_SHOWN)) say(`skipped ${entry.class}: ${entry.reason}`);
  if (skipped.length > SKIPPED_SHOWN) say(`skipped ${skipped.length - SKIPPED_SHOWN} more, named in the recording`);
  if (partial) say("a JVM was killed or is still running, so its part is its last snapshot");
  const ran = methods.filter((method) => method.calls > 0).length;
  const from = jvms > 1 ? ` from ${jvms} JVMs` : "";
  say(`recorded ${ran} ${ran === 1 ? "method" : "methods"}${from} in ${shortPath(file)}`);
}

/** A command that fails may have recorded next to nothing, so it never replaces an earlier recording. */
function destinationOf(output: string, exitCode: number): string {
  if (exitCode === 0 || !isRecording(output)) return checkOutput(output);
  const { dir, name, ext } = path.parse(output);
  say(`the command failed, so ${shortPath(output)} is left as it was`);
  return checkOutput(path.join(dir, `${name}.failed${ext}`));
}

/** Returns whether there was anything to save. */
function save(partsFolder: string, output: string, exitCode: number): boolean {
  const parts = readdirSync(partsFolder)
    .filter((name) => name.endsWith(".recording"))
    .sort()
    .map((name) => path.join(partsFolder, name));
  const recording = mergeRecordings(parts, (part) => readRecording(part, { traces: parts.length > 1 }));
  if (recording.methods.length === 0 && recording.skipped.length === 0) {
    say(
      parts.length === 0
        ? "nothing was recorded: no JVM ran to its end or its first snapshot. Maven's and Gradle's own count only with --include."
        : "nothing was recorded: the JVM loaded no class outside the JDK, or none that --include names.",
    );
    return false;
  }
  const file = destinationOf(output, exitCode);
  if (parts.length === 1) replaceFile(file, readFileSync(parts[0]));
  else writeRecording(file, recording);
  report(recording, parts.length, file);
  return true;
}

async function record(command: string[], options: RecordOptions): Promise<void> {
  if (!existsSync(RECORDER_JAR)) {
    throw new UsageError(
      'This build has no recorder, which takes a JDK (11 or later) and Maven to build. Install them and run "npm run build".',
    );
  }
  const output = checkOutput(options.output);
  const partsFolder = mkdtempSync(path.join(tmpdir(), "oopredict-record-"));
  try {
    const exitCode = await runWithJvmOptions(command, [agentOption(partsFolder, options), ...JIT_OPTIONS]);
    const saved = save(partsFolder, output, exitCode);
    process.exitCode = exitCode === 0 && !saved ? 1 : exitCode;
  } finally {
    rmSync(partsFolder, { recursive: true, force: true });
  }
}

export function recordCommand(): Command {
  return new Command("record")
    .description("run a command, and record the field accesses, calls and branches of every JVM that it starts")
    .usage("[options] -- <command...>")
    .argument("<command...>", "such as: java -jar app.jar, or: mvn test")
    .option("--output <file>", "where to save the recording", DEFAULT_OUTPUT)
    .option("--include <package>", "only this package and those below it; may be repeated", addPackage)
    .option("--threads", "check every access for the threads that share its object, which is far slower")
    .showHelpAfterError('Put "--" before the command. Run it with --help for its options.')
    .action(record);
}
