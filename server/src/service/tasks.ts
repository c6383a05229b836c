/** What a worker can be asked. */
import type { Heap } from "../profile/heap";
import type { Profile } from "../profile/recording";
import { LATEST_RELEASE } from "../protocol/jvm";
import { DEFAULT_SETTINGS, type Settings } from "../protocol/settings";
import type { Analysis, AnalysisInput } from "./file-analyzer";
import type { Queries, StoredSummary } from "./queries";

export interface Configuration {
  input: AnalysisInput;
  settings: Settings;
  profile: Profile | undefined;
  heap: Heap | undefined;
}

export const NO_CONFIGURATION: Configuration = {
  input: { modules: [], model: DEFAULT_SETTINGS.model, release: LATEST_RELEASE },
  settings: DEFAULT_SETTINGS,
  profile: undefined,
  heap: undefined,
};

/** These read every summary, and need no argument. */
export type ProgramTask =
  "classes" | "figures" | "advice" | "ranking" | "profileMatch" | "heapQuestion" | "memory" | "sourceFacts";

export interface Tasks extends Pick<
  Queries,
  ProgramTask | "predict" | "predictChanged" | "print" | "followers" | "foldedPaths" | "fixes" | "uses" | "missingLines"
> {
  analyze(file: string): Analysis;
}

/** With it comes what has changed since the worker's last job. */
export interface Job {
  task: keyof Tasks;
  args: unknown[];
  configuration: Partial<Configuration>;
  /** A file with no text is to be read from disk again. */
  texts: [file: string, text: string | undefined][];
  summaries: [file: string, summary: StoredSummary | undefined][];
}
