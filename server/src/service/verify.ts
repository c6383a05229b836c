/** Runs the analyses that a recording is compared with. */
import type { Problem } from "../protocol/report";
import type { Recording } from "../profile/recording";
import { scoredFields } from "../verify/steps";
import type { Predictions } from "../verify/verification";
import { type ReportOptions, withReport } from "./report";

export interface AnalysedSources extends Predictions {
  /** The depth of `withCalls`. The paper's model follows no calls, whatever was asked for. */
  depth: number;
  fileCount: number;
  problems: Problem[];
}

/** `inputs` are absolute paths. Only the methods of classes that ran are predicted. */
export function predictionsFor(
  recording: Recording,
  inputs: string[],
  options: ReportOptions,
): Promise<AnalysedSources> {
  const classesThatRan = new Set(recording.methods.filter(({ calls }) => calls > 0).map((method) => method.class));
  const fields = scoredFields(options.settings.fields, recording);
  const settings = { ...options.settings, fields };
  const depth = settings.model === "paper" ? 0 : settings.depth;
  return withReport(inputs, { ...options, settings }, async (report) => {
    const fileCount = await report.index();
    const classes = await report.classes();
    const wanted = classes.filter(({ name }) => classesThatRan.has(name));
    const withCalls = await report.methods(wanted);
    const problems = report.problems();
    report.service.configure(inputs, { ...settings, depth: 0 });
    const own = depth === 0 ? withCalls : await report.methods(wanted);
    return { fields, own, withCalls, depth, classes, fileCount, problems };
  });
}
