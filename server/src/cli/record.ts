/** `oopredict record`: runs a command with the recorder in its JVMs, and merges what they wrote. */
import { existsSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { RECORDER_JAR } from "../host/installation";
import { removeTemporary, temporaryFolder } from "../host/temporary";
import type { HeapSections } from "../profile/recordings/heap-part";
import { adaptToGradle } from "./record-gradle";
import { createDumpFolder, DUMP_WARNINGS, takeHeap } from "./record-heap";
import { type AgentOptions, recordingEnvironment, unrecordedJvms } from "./record-jvms";
import { DEFAULT_WINDOW, parseMethod, parseWindow, takeObjects } from "./record-objects";
import { runCommand } from "./record-process";
import { checkOutput, saveRun } from "./record-save";
import { say, UsageError } from "./terminal";

interface RecordOptions extends Pick<AgentOptions, "include" | "threads"> {
  output: string;
  heap?: true;
  objects?: true;
  from?: string;
  window?: number;
}

const DEFAULT_OUTPUT = "oopredict.recording";

function addPackage(name: string, earlier: string[] = []): string[] {
  const bare = name.replace(/\.\**$/, "");
  if (!/^[\p{ID_Continue}$]+(\.[\p{ID_Continue}$]+)*$/u.test(bare)) {
    throw new InvalidArgumentError("Give a package, such as com.example.");
  }
  return [...earlier, bare];
}

async function record(given: string[], options: RecordOptions): Promise<void> {
  if (!existsSync(RECORDER_JAR)) {
    throw new UsageError(
      'This build has no recorder, which takes a JDK (11 or later) and Maven to build. Install them and run "npm run build".',
    );
  }
  const output = checkOutput(options.output);
  const folder = temporaryFolder();
  const { from, window: accesses = DEFAULT_WINDOW } = options;
  const objects = options.objects && { accesses, from };
  const dumps = (objects ?? options.heap) && createDumpFolder();
  let exitCode: number;
  let heap: HeapSections | undefined;
  try {
    const environment = recordingEnvironment(given[0], folder, { ...options, objects, dumpFolder: dumps?.path });
    const { command, env } = adaptToGradle(given, environment, folder);
    exitCode = await runCommand(command, env, dumps && DUMP_WARNINGS);
    heap = dumps && (await (objects ? takeObjects(dumps.path, from) : takeHeap(dumps.path)));
  } catch (error) {
    removeTemporary(folder);
    throw error;
  } finally {
    dumps?.remove();
  }
  const unrecorded = unrecordedJvms(folder);
  for (const note of unrecorded) say(note);
  const saved = saveRun({ folder, exitCode, heap, hasUnrecordedJvms: unrecorded.length > 0 }, output);
  process.exitCode = exitCode === 0 && !saved ? 1 : exitCode;
}

function ofObjects(flags: string, description: string): Option {
  return new Option(flags, description).implies({ objects: true });
}

export function recordCommand(): Command {
  return new Command("record")
    .description("run a command, and record the field accesses, calls and branches of every JVM that it starts")
    .usage("[options] -- <command...>")
    .argument("<command...>", "such as: java -jar app.jar, or: mvn test")
    .option("--output <file>", "where to save the recording", DEFAULT_OUTPUT)
    .option("--include <package>", "only this package and those below it; may be repeated", addPackage)
    .option("--heap", "also keep the shapes and sizes of the heap's objects, from near its peak of live data")
    .option("--objects", "also keep a window of loads and stores from late in the run, for `oopredict simulate`")
    .addOption(
      ofObjects("--from <Class#method>", "start that window at this method's first call").argParser(parseMethod),
    )
    .addOption(
      ofObjects("--window <accesses>", `the length of that window (default: ${DEFAULT_WINDOW})`).argParser(parseWindow),
    )
    .option("--threads", "check every access for the threads that share its object, which is far slower")
    .showHelpAfterError('Put "--" before the command. Run it with --help for its options.')
    .action(record);
}
