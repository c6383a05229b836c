/** What the commands that analyse sources share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { existsSync } from "node:fs";
import path from "node:path";
import { DEFAULT_JVM, JVMS, type JvmSettings } from "../protocol/jvm";
import type { Problem } from "../protocol/report";
import { DEFAULT_SETTINGS, MAX_DEPTH, MODELS, type Settings } from "../protocol/settings";
import type { BatchOptions } from "../workspace/batch";
import { plain, progressMeter, shortPath, UsageError } from "./terminal";

export interface AnalysisOptions extends Pick<Settings, "model" | "depth" | "profile">, Partial<JvmSettings> {
  fields?: Settings["fields"];
  classpath?: string;
  disable?: Settings["disabledRules"];
  cache: boolean;
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(text);
}

function parseDepth(text: string): number {
  if (parseCount(text) > MAX_DEPTH) throw new InvalidArgumentError(`It can be at most ${MAX_DEPTH}.`);
  return Number(text);
}

export function withAnalysisOptions(command: Command): Command {
  return command
    .showHelpAfterError("Run it with --help for its options.")
    .addOption(
      new Option("--model <model>", "ours, or the paper's, which follows no calls")
        .choices(MODELS)
        .default(DEFAULT_SETTINGS.model),
    )
    .option(
      "--depth <N>",
      "how many calls deep a chain follows; 0 is a method's own accesses",
      parseDepth,
      DEFAULT_SETTINGS.depth,
    )
    .option("--profile <file>", "predict with a recording, a .jfr file or collapsed stacks")
    .option("--classpath <paths>", "jars and class folders, separated as in java -cp")
    .option("--no-cache", "neither read nor write the cache");
}

export function withJvmOptions(command: Command): Command {
  return command
    .addOption(new Option("--jvm <jvm>", "the HotSpot to lay objects out for").choices(JVMS).default(DEFAULT_JVM.jvm))
    .option("--no-compressed-oops", "references take 8 bytes, as with -XX:-UseCompressedOops, ZGC or a 32 GB heap")
    .option("--no-restrict-contended", "@Contended counts outside the JDK, as with -XX:-RestrictContended");
}

/** Returns them as absolute paths. */
export function requireExisting(paths: string[]): string[] {
  const missing = paths.find((each) => !existsSync(each));
  if (missing !== undefined) throw new UsageError(`no such file or folder: ${missing}`);
  return paths.map((each) => path.resolve(each));
}

export function batchOptions({
  fields = DEFAULT_SETTINGS.fields,
  model,
  depth,
  jvm = DEFAULT_JVM.jvm,
  compressedOops = DEFAULT_JVM.compressedOops,
  restrictContended = DEFAULT_JVM.restrictContended,
  ...options
}: AnalysisOptions): BatchOptions {
  const classpath = (options.classpath?.split(path.delimiter) ?? []).filter(Boolean).map((each) => path.resolve(each));
  const [profile] = requireExisting(options.profile === undefined ? [] : [options.profile]);
  return {
    settings: {
      fields,
      model,
      depth,
      classpath,
      profile,
      disabledRules: options.disable ?? [],
      jvm,
      compressedOops,
      restrictContended,
    },
    useCache: options.cache,
    onProgress: progressMeter(),
  };
}

export function printProblems(problems: Problem[]): void {
  for (const { file, line, message } of problems) console.error(plain(`${shortPath(file)}:${line}: ${message}`));
}
