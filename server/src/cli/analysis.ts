/** What the commands that analyse sources share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { existsSync } from "node:fs";
import path from "node:path";
import { CACHE_LINES, DEFAULT_JVM, JVMS } from "../protocol/jvm";
import type { Problem } from "../protocol/report";
import { DEFAULT_SETTINGS, MAX_DEPTH, MODELS } from "../protocol/settings";
import type { ReportOptions } from "../service/report";
import { isFile } from "../host/files";
import { readProjectSettings, readSettings } from "../project/settings";
import { plain, progressMeter, shortPath, UsageError } from "./terminal";

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(text);
}

function parseDepth(text: string): number {
  if (parseCount(text) > MAX_DEPTH) throw new InvalidArgumentError(`It can be at most ${MAX_DEPTH}.`);
  return Number(text);
}

function parseShare(text: string): number {
  if (!/^(0?\.\d+|0|1|1\.0+)$/.test(text)) throw new InvalidArgumentError("It must be a number from 0 to 1.");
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
    .option(
      "--warn-below <share>",
      "call a method hard to predict below this predictability",
      parseShare,
      DEFAULT_SETTINGS.warnBelow,
    )
    .option("--profile <file>", "predict with a recording, a .jfr file or collapsed stacks")
    .option("--classpath <paths>", "jars and class folders, separated as in java -cp")
    .option("--no-cache", "neither read nor write the cache");
}

export function withJvmOptions(command: Command): Command {
  return command
    .addOption(new Option("--jvm <jvm>", "the HotSpot to lay objects out for").choices(JVMS).default(DEFAULT_JVM.jvm))
    .addOption(
      new Option("--cache-line <bytes>", "of the processor that runs the program; Apple's have 128")
        .choices(CACHE_LINES.map(String))
        .default(DEFAULT_JVM.cacheLine),
    )
    .option("--no-compressed-oops", "references take 8 bytes, as with -XX:-UseCompressedOops, ZGC or a 32 GB heap")
    .option("--no-restrict-contended", "@Contended counts outside the JDK, as with -XX:-RestrictContended");
}

/** Returns them as absolute paths. */
export function requireExisting(paths: string[]): string[] {
  const missing = paths.find((each) => !existsSync(each));
  if (missing !== undefined) throw new UsageError(`no such file or folder: ${missing}`);
  return paths.map((each) => path.resolve(each));
}

/** Options override the project file, which overrides the defaults. `inputs` are absolute paths. */
export function reportOptions(command: Command, inputs: string[]): ReportOptions {
  const project = readProjectSettings(inputs.map((input) => (isFile(input) ? path.dirname(input) : input)));
  if (project.problems.length > 0) throw new UsageError(project.problems.map(describeProblem).join("\n"));
  const { cache, classpath, disable, ...options } = command.opts<Record<string, unknown>>();
  const given = Object.entries(options).filter(([name]) => command.getOptionValueSource(name) === "cli");
  const written = {
    ...Object.fromEntries(given),
    disabledRules: disable,
    classpath: (classpath as string | undefined)?.split(path.delimiter),
  };
  const settings = { ...DEFAULT_SETTINGS, ...project.settings, ...readSettings(written, [process.cwd()]).settings };
  if (settings.profile !== undefined) requireExisting([shortPath(settings.profile)]);
  return { settings, useCache: cache === true, onProgress: progressMeter() };
}

function describeProblem({ file, line, message }: Problem): string {
  return plain(`${shortPath(file)}:${line}: ${message}`);
}

export function printProblems(problems: Problem[]): void {
  for (const problem of problems) console.error(describeProblem(problem));
}
