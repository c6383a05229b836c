/** Runs the analyses that a recording is compared with. */
import type { Problem } from "../protocol/report";
import type { Recording } from "../profile/recording";
import type { Predictions } from "../verify/verification";
import { analyzeBatch, methodsOf, type BatchOptions, type BatchResult } from "./batch";

export interface AnalysedSources extends Predictions {
  /** The depth of `withCalls`. The paper's model follows no calls, whatever was asked for. */
  depth: number;
  fileCount: number;
  problems: Problem[];
}

/** `inputs` are absolute paths. Only the methods of classes that ran are predicted. */
export async function predictionsFor(
  recording: Recording,
  inputs: string[],
  options: BatchOptions,
): Promise<AnalysedSources> {
  const classesThatRan = new Set(recording.methods.filter(({ calls }) => calls > 0).map((method) => method.class));
  const isWanted = (className: string): boolean => classesThatRan.has(className);
  // Traces hold reference fields only.
  const analyzeAt = (depth: number): Promise<BatchResult> =>
    analyzeBatch(inputs, { ...options, isWanted, settings: { ...options.settings, fields: "references", depth } });

  const depth = options.settings.model === "paper" ? 0 : options.settings.depth;
  const result = await analyzeAt(depth);
  const withCalls = [...methodsOf(result)];
  const own = depth === 0 ? withCalls : [...methodsOf(await analyzeAt(0))];
  return { own, withCalls, depth, classes: result.classes, fileCount: result.fileCount, problems: result.problems };
}
