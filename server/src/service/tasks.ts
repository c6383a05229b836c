/** What a worker can be asked, and how it answers. */
import { type Model, modelOf } from "../odds/model";
import type { Heap } from "../profile/heap";
import type { Profile } from "../profile/recording";
import { LATEST_RELEASE } from "../protocol/jvm";
import { DEFAULT_SETTINGS, type Settings } from "../protocol/settings";
import { type Analysis, type AnalysisInput, FileAnalyzer } from "./file-analyzer";
import { Queries, type StoredSummary } from "./queries";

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

export function createJobRunner(model: Model = modelOf()): (job: Job) => unknown {
  const analyzer = new FileAnalyzer(NO_CONFIGURATION.input, model);
  const queries = new Queries(DEFAULT_SETTINGS, model, analyzer);
  let holdsDeclarations = false;
  return ({ task, args, configuration, texts, summaries }) => {
    if (configuration.input) analyzer.configure(configuration.input);
    if (configuration.settings) queries.settings = configuration.settings;
    if ("profile" in configuration) queries.setProfile(configuration.profile);
    if ("heap" in configuration) queries.setHeap(configuration.heap);
    for (const [file, text] of texts) analyzer.setText(file, text);
    for (const [file, text] of texts) if (text === undefined) queries.close(file);
    for (const [file, summary] of summaries) queries.setSummary(file, summary);
    holdsDeclarations ||= task === "analyze";
    if (task === "analyze") return analyzer.analyze(args[0] as string);
    if (holdsDeclarations && (task === "print" || task === "ranking" || args.length === 0)) {
      // Indexing is over, and its memory is better spent on summaries.
      analyzer.configure();
      holdsDeclarations = false;
    }
    return (queries[task] as (...args: unknown[]) => unknown)(...args);
  };
}
