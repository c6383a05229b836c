/** The analyser's side of the comparison, through the built command line. */
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Report } from "../../src/protocol/report";
import { cliPath } from "../support/tools";
import type { Corpus } from "./corpora";

/** The report, with absolute file names. It stays in the work folder as `report.json`. */
export function analyse(corpus: Corpus): Report {
  const args = [
    cliPath,
    "analyze",
    corpus.sources,
    "--format",
    "json",
    "--fields",
    "memory",
    "--depth",
    "0",
    "--no-cache",
  ];
  if (corpus.classpath.length > 0) args.push("--classpath", corpus.classpath.join(path.delimiter));
  mkdirSync(corpus.workFolder, { recursive: true });
  const reportFile = path.join(corpus.workFolder, "report.json");
  const output = openSync(reportFile, "w");
  const run = spawnSync(process.execPath, args, { cwd: corpus.sources, stdio: ["ignore", output, "inherit"] });
  closeSync(output);

  // A report that lists problems is still worth scoring, whatever the exit status.
  const json = readFileSync(reportFile, "utf8");
  if (run.signal || json === "")
    throw new Error(`The analyser failed on ${corpus.name} (${run.signal ?? run.status}).`);
  const report = JSON.parse(json) as Report;
  for (const item of [...report.methods, ...report.problems]) item.file = path.resolve(corpus.sources, item.file);
  return report;
}
