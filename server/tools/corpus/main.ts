/** `npm run corpus`: downloads, runs and records the corpus. */
import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, statSync } from "node:fs";
import path from "node:path";
import { Option, program } from "commander";
import { cliPath, type Jdk, requireJdk } from "../support/tools";
import { corpusPrograms, type Input, INPUTS, javaCommand, LESSON_NAMES, type Program, PROGRAM_NAMES } from "./programs";

interface Options {
  input?: Input;
  jdk: number;
  scale: number;
}

function record(subject: Program, jdk: Jdk, input: Input, scale: number): void {
  const file = subject.recordings[input];
  // An interrupted run must not leave half a recording to be scored.
  const unfinished = `${file}.${process.pid}`;
  mkdirSync(path.dirname(file), { recursive: true });
  const includes = subject.include.flatMap((name) => ["--include", name]);
  const command = ["record", "--output", unfinished, ...includes, "--", ...javaCommand(subject, jdk, input, scale)];
  const output = execFileSync(process.execPath, [cliPath, ...command], { encoding: "utf8", stdio: "pipe" });
  renameSync(unfinished, file);
  console.log(`${path.relative(".", file)}: ${Math.round(statSync(file).size / 1024)} KB, ${output.trim()}`);
}

function run(names: string[], { input, jdk, scale }: Options): void {
  try {
    const java = requireJdk(jdk);
    const subjects = corpusPrograms(names.length > 0 ? names : [...PROGRAM_NAMES, ...LESSON_NAMES]);
    for (const subject of subjects)
      for (const each of subject.inputs) if (!input || each === input) record(subject, java, each, scale);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

program
  .name("npm run corpus --")
  .description("Downloads real programs into .cache/corpus/, and records their runs.")
  .argument("[program...]", `${[...PROGRAM_NAMES, ...LESSON_NAMES].join(", ")} (default: all)`)
  .addOption(new Option("--input <input>", "only this input").choices(INPUTS))
  .option("--jdk <version>", "the JDK to run them on", Number, 17)
  .option("--scale <factor>", "how much work each run does", Number, 1)
  .action(run)
  .parse();
