/** `oopredict analyze`. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Settings } from "../protocol/settings";
import { analyzeBatch, type BatchResult } from "../workspace/batch";
import { formatDot } from "./format-dot";
import { formatText } from "./format-text";
import { select, type Selection } from "./select";
import { plain, print, progressMeter, shortPath, UsageError } from "./terminal";

function* formatJson({ methodsJson, classes, problems }: BatchResult): Generator<string> {
  yield '{"version":1,"methods":[';
  let separator = "";
  for (const array of methodsJson.filter((json) => json !== "[]")) {
    yield separator + array.slice(1, -1);
    separator = ",";
  }
  yield '],"classes":[';
  for (const [index, each] of classes.entries()) yield (index > 0 ? "," : "") + JSON.stringify(each);
  yield `],"findings":[],"problems":${JSON.stringify(problems)}}\n`;
}

export const FORMATS = { text: formatText, json: formatJson, dot: formatDot };

interface AnalyzeOptions extends Selection, Omit<Settings, "classpath"> {
  format: keyof typeof FORMATS;
  classpath?: string;
  cache: boolean;
}

export async function analyze(paths: string[], options: AnalyzeOptions): Promise<void> {
  const missing = paths.find((each) => !existsSync(each));
  if (missing !== undefined) throw new UsageError(`no such file or folder: ${missing}`);
  const classpath = (options.classpath ?? "")
    .split(path.delimiter)
    .filter(Boolean)
    .map((entry) => path.resolve(entry));
  const all = await analyzeBatch(
    paths.map((each) => path.resolve(each)),
    {
      settings: { fields: options.fields, model: options.model, depth: options.depth, classpath },
      useCache: options.cache,
      onProgress: progressMeter(),
    },
  );
  if (options.format !== "json" || all.fileCount === 0) {
    for (const { file, line, message } of all.problems) console.error(plain(`${shortPath(file)}:${line}: ${message}`));
  }
  if (all.fileCount === 0) throw new UsageError(`no Java file in ${paths.join(", ")}`);
  await print(FORMATS[options.format](select(all, options), options));
}
