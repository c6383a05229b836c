/** How a worker answers. The main thread never imports it: setting up the parser would slow every start. */
import { type Model, modelOf } from "../odds/model";
import { DEFAULT_SETTINGS } from "../protocol/settings";
import { FileAnalyzer } from "./file-analyzer";
import { Queries } from "./queries";
import { type Job, NO_CONFIGURATION } from "./tasks";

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
