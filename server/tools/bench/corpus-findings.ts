/** `npm run bench:corpus-findings [-- --no-heap antlr …]`: lists the findings on the corpus, each with a recording and a heap. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { DEFAULT_SETTINGS } from "../../src/protocol/settings";
import { withReport } from "../../src/service/report";
import { corpusProgram, javaCommand, LESSON_NAMES, type Program, PROGRAM_NAMES } from "../corpus/programs";
import { cliPath, requireJdk } from "../support/tools";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-heap": { type: "boolean" } } });

/** The workloads keep what they build, so a part of their usual work fills a heap. */
const SCALE = 0.2;

function recordingOf(program: Program): string {
  const file = program.recordings.a.replace(/\.recording$/, "-heap.recording");
  const options = ["--heap", "--output", file, ...program.include.flatMap((name) => ["--include", name])];
  if (existsSync(file)) return file;
  const [java, ...rest] = javaCommand(program, requireJdk(17), "a", SCALE);
  execFileSync(process.execPath, [cliPath, "record", ...options, "--", java, "-Dkeep=true", ...rest], {
    stdio: "pipe",
  });
  return file;
}

async function main(): Promise<void> {
  let total = 0;
  for (const name of positionals.length > 0 ? positionals : [...PROGRAM_NAMES, ...LESSON_NAMES]) {
    const program = corpusProgram(name);
    const profile = values["no-heap"] ? [] : [recordingOf(program)];
    const settings = { ...DEFAULT_SETTINGS, classpath: program.classpath, profile };
    const { findings, leads } = await withReport([program.sources], { settings }, (report) =>
      report.index().then(() => report.advice()),
    );
    console.log(`${name}: ${findings.length} findings, ${leads.length} leads`);
    for (const { rule, file, line, message, fix, obstacle } of findings)
      console.log(`  ${path.relative(program.sources, file)}:${line}: ${rule}: ${message} [${fix?.title ?? obstacle}]`);
    total += findings.length;
  }
  console.log(`In all: ${total} findings`);
}

void main();
