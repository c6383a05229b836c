/** The environment that gives each JVM of a command the recorder, and lets those that can't take it run without. */
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { RECORDER_JAR } from "../host/installation";
import { isFile, realPathOf, textOrEmpty } from "../host/files";

export interface AgentOptions {
  include?: string[];
  threads?: true;
  /** Where each JVM keeps a dump of its heap. */
  dumpFolder?: string;
  /** With it, the dump is of the end of a window of accesses. */
  objects?: { accesses: number; from?: string };
}

/** Probes make methods longer, and HotSpot would otherwise leave those past 8,000 bytes to its interpreter. */
const JIT_OPTIONS = ["-XX:-DontCompileHugeMethods"];
/** A JVM that runs unrecorded adds a line to it. Its standard error may be hidden, or be under test. */
const NOTES = "unrecorded.txt";
/** Built on Linux only, from server/recorder/src/main/c. */
const FALLBACK_FOLDER = path.join(path.dirname(RECORDER_JAR), "fallback");
/** From the folder of `java` or of a jlink launcher, then from that of a jpackage launcher on each system. */
const RUNTIME_FOLDERS = ["..", "../lib/runtime", "../runtime/Contents/Home", "runtime"];
const INSTRUMENT_LIBRARIES = ["lib/libinstrument.so", "lib/libinstrument.dylib", "bin/instrument.dll"];

function agentOption(folder: string, { include = [], threads, dumpFolder, objects }: AgentOptions): string {
  const escaped = (value: string): string => encodeURIComponent(value).replaceAll("'", "%27");
  const options = [`output=${escaped(folder)}`, ...include.map((name) => `include=${escaped(name)}`)];
  if (threads) options.push("threads=all");
  if (dumpFolder !== undefined) options.push(`${objects ? "objects" : "heap"}=${escaped(dumpFolder)}`);
  if (objects) options.push(`window=${objects.accesses}`);
  if (objects?.from !== undefined) options.push(`from=${escaped(objects.from)}`);
  return `-javaagent:${RECORDER_JAR}=${options.join(",")}`;
}

/** The runtime image that the program launches, if it is one that an agent would keep from starting. */
function imageWithoutInstrument(program: string): string | undefined {
  const searched = path.basename(program) === program ? (process.env.PATH ?? "").split(path.delimiter) : ["."];
  const names = process.platform === "win32" ? [`${program}.exe`, program] : [program];
  const file = searched.flatMap((folder) => names.map((name) => path.resolve(folder, name))).find(isFile);
  if (!file) return undefined;
  const folder = path.dirname(realPathOf(file));
  const image = RUNTIME_FOLDERS.map((each) => path.join(folder, each)).find((home) =>
    isFile(path.join(home, "lib/modules")),
  );
  return image && !INSTRUMENT_LIBRARIES.some((library) => isFile(path.join(image, library))) ? image : undefined;
}

/** `folder` takes each JVM's part of the recording. */
export function recordingEnvironment(program: string, folder: string, options: AgentOptions): NodeJS.ProcessEnv {
  const { env } = process;
  const notes = path.join(folder, NOTES);
  const image = imageWithoutInstrument(program);
  if (image) {
    writeFileSync(notes, `${image} ran unrecorded: it lacks the module java.instrument\n`);
    return env;
  }
  const added = [agentOption(folder, options), ...JIT_OPTIONS]
    .map((option) => (option.includes('"') ? `'${option}'` : `"${option}"`))
    .join(" ");
  return {
    ...env,
    JAVA_TOOL_OPTIONS: [added, env.JAVA_TOOL_OPTIONS].filter(Boolean).join(" "),
    OOPREDICT_NOTES: notes,
    ...(existsSync(FALLBACK_FOLDER) && {
      LD_LIBRARY_PATH: [env.LD_LIBRARY_PATH, FALLBACK_FOLDER].filter(Boolean).join(":"),
      OOPREDICT_ADDED_OPTIONS: added,
    }),
  };
}

/** A sentence for each runtime that ran unrecorded. */
export function unrecordedJvms(folder: string): string[] {
  return [...new Set(textOrEmpty(path.join(folder, NOTES)).split("\n").filter(Boolean))];
}
