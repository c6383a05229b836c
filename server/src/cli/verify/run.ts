/** `oopredict verify`. */
import { existsSync } from "node:fs";
import path from "node:path";
import { DEFAULT_SETTINGS, type Settings } from "../../protocol/settings";
import type { Recording } from "../../recording/recording";
import { scorePredictions, type Verification } from "../../recording/verification";
import { ProfileError } from "../../workspace/profiles/load";
import { readRecording, RecordingError } from "../../workspace/recordings/read";
import { predictionsFor } from "../../workspace/verify";
import { plain, print, progressMeter, shortPath, UsageError } from "../terminal";
import { formatHtml } from "./format-html";
import { formatText } from "./format-text";
import type { VerifyReport } from "./tables";

const MOST_CLASSES_NAMED = 3;

export const FORMATS = {
  text: formatText,
  json: (report: VerifyReport): string => `${JSON.stringify(report)}\n`,
  html: formatHtml,
};

interface VerifyOptions extends Pick<Settings, "model" | "depth"> {
  recording: string;
  format: keyof typeof FORMATS;
  minCalls?: number;
  profile?: string;
  classpath?: string;
  cache: boolean;
}

function nothingInCommon({ methods }: Recording, file: string): string {
  const ran = methods.filter(({ calls }) => calls > 0).sort((a, b) => b.calls - a.calls);
  if (ran.length === 0) return `no method ran in ${file}. Was it recorded with the right --include?`;
  const classes = [...new Set(ran.map((method) => method.class))];
  const named = classes.slice(0, MOST_CLASSES_NAMED).join(", ") + (classes.length > MOST_CLASSES_NAMED ? ", …" : "");
  return plain(`${file} and these sources have no method in common. Give the sources of what ran: ${named}`);
}

function whyNoScores({ coverage, minCalls }: Verification): string {
  if (coverage.edited + coverage.unresolved === coverage.matched) return "all differ from the code that ran";
  return `none ${minCalls > 1 ? `that ran ${minCalls} times or more ` : ""}accesses a reference field`;
}

async function printScores(paths: string[], options: VerifyOptions): Promise<void> {
  const { model, depth, profile } = options;
  const missing = [...paths, options.recording, profile].find((each) => each !== undefined && !existsSync(each));
  if (missing !== undefined) throw new UsageError(`no such file or folder: ${missing}`);
  const recording = readRecording(options.recording);

  const classpath = (options.classpath?.split(path.delimiter) ?? []).filter(Boolean).map((each) => path.resolve(each));
  const settings = { ...DEFAULT_SETTINGS, model, depth, classpath, profile: profile && path.resolve(profile) };
  const inputs = paths.map((each) => path.resolve(each));
  const analysed = await predictionsFor(recording, inputs, {
    settings,
    useCache: options.cache,
    onProgress: progressMeter(),
  });
  for (const { file, line, message } of analysed.problems)
    console.error(plain(`${shortPath(file)}:${line}: ${message}`));
  if (analysed.fileCount === 0) throw new UsageError(`no Java file in ${paths.join(", ")}`);

  const verification = scorePredictions(recording, analysed, options.minCalls);
  if (verification.coverage.matched === 0) throw new UsageError(nothingInCommon(recording, options.recording));
  if (verification.methods.length === 0) console.error(`oopredict: no method to score: ${whyNoScores(verification)}`);
  const context = { recording: options.recording, partial: recording.partial, model, depth, profile: profile ?? null };
  await print([FORMATS[options.format]({ version: 1, ...context, ...verification })]);
}

export async function verify(paths: string[], options: VerifyOptions): Promise<void> {
  try {
    await printScores(paths, options);
  } catch (error) {
    throw error instanceof RecordingError || error instanceof ProfileError ? new UsageError(error.message) : error;
  }
}
