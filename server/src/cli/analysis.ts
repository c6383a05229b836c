/** What the commands that analyse sources share. */
import type { Command } from "commander";
import { existsSync } from "node:fs";
import path from "node:path";
import type { Problem } from "../protocol/report";
import { DEFAULT_SETTINGS, profileFiles } from "../protocol/settings";
import type { Basis } from "../protocol/profile-match";
import type { ProgramReport, ReportOptions } from "../service/report";
import { isFile } from "../host/files";
import { readProjectSettings, readSettings } from "../project/settings";
import { plain } from "../present/methods";
import { progressMeter, shortPath, UsageError } from "./terminal";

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
  requireExisting(profileFiles(settings).map(shortPath));
  return { settings, useCache: cache === true, onProgress: progressMeter() };
}

/** `paths` are as the user gave them. */
export async function indexSources(report: ProgramReport, paths: string[]): Promise<Basis> {
  if ((await report.index()) > 0) return (await report.service.basis())!;
  printProblems(report.problems());
  throw new UsageError(`no Java file in ${paths.join(", ")}`);
}

function describeProblem({ file, line, message }: Problem): string {
  return plain(`${shortPath(file)}:${line}: ${message}`);
}

export function printProblems(problems: Problem[]): void {
  for (const problem of problems) console.error(describeProblem(problem));
}
