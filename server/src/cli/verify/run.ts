/** `oopredict verify`. */
import type { Command } from "commander";
import type { Recording } from "../../profile/recording";
import { scorePredictions, type Verification } from "../../verify/verification";
import { readRecording } from "../../profile/recordings/read";
import { predictionsFor } from "../../service/verify";
import { reportOptions, printProblems, requireExisting } from "../analysis";
import { plain } from "../../present/methods";
import { print, say, shortPath, UsageError } from "../terminal";
import { formatHtml } from "./format-html";
import { formatText } from "./format-text";
import type { VerifyReport } from "./tables";

const MAX_CLASSES_NAMED = 3;

export const FORMATS = {
  text: formatText,
  json: (report: VerifyReport): string => `${JSON.stringify(report)}\n`,
  html: formatHtml,
};

interface VerifyOptions {
  recording: string;
  format: keyof typeof FORMATS;
  minCalls?: number;
}

function nothingInCommon({ methods }: Recording, file: string): string {
  const ran = methods.filter(({ calls }) => calls > 0).sort((a, b) => b.calls - a.calls);
  if (ran.length === 0) return `no method ran in ${file}. Was it recorded with the right --include?`;
  const classes = [...new Set(ran.map((method) => method.class))];
  const named = classes.slice(0, MAX_CLASSES_NAMED).join(", ") + (classes.length > MAX_CLASSES_NAMED ? ", …" : "");
  return plain(`${file} and these sources have no method in common. Give the sources of what ran: ${named}`);
}

function whyNoScores({ coverage, minCalls, fields }: Verification): string {
  const accessed = fields === "memory" ? "memory" : "a reference field";
  if (coverage.edited + coverage.unresolved === coverage.matched) return "all differ from the code that ran";
  if (coverage.edited > 0) return `those that access ${accessed} were edited, call one that was, or ran too rarely`;
  return `none ${minCalls > 1 ? `that ran ${minCalls} times or more ` : ""}accesses ${accessed}`;
}

export async function verify(paths: string[], options: VerifyOptions, command: Command): Promise<void> {
  const inputs = requireExisting(paths);
  requireExisting([options.recording]);
  const recording = readRecording(options.recording);
  const batch = reportOptions(command, inputs);
  const { model, profile } = batch.settings;
  if (batch.settings.fields === "memory" && !recording.hasMemory)
    say(`${options.recording} is of version 1, which has reference fields only. Record again to score all memory.`);
  const analysed = await predictionsFor(recording, inputs, batch);
  printProblems(analysed.problems);
  if (analysed.fileCount === 0) throw new UsageError(`no Java file in ${paths.join(", ")}`);

  const verification = scorePredictions(recording, analysed, options.minCalls);
  if (verification.coverage.matched === 0) throw new UsageError(nothingInCommon(recording, options.recording));
  if (verification.methods.length === 0) say(`no method to score: ${whyNoScores(verification)}`);
  const context = {
    recording: options.recording,
    partial: recording.partial,
    model,
    depth: analysed.depth,
    profile: profile === undefined ? null : [profile].flat().map(shortPath).join(", "),
  };
  await print([FORMATS[options.format]({ version: 1, ...context, ...verification })]);
}
