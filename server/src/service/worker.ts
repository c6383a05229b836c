/** A worker thread's entry point. It answers each job once, in order. */
import { parentPort } from "node:worker_threads";
import { modelOf } from "../odds/model";
import { DEFAULT_SETTINGS } from "../protocol/settings";
import { Engine } from "./engine/engine";
import { Predictor } from "./engine/predictor";
import type { Answer, Configuration, Job, Tasks } from "./workers/messages";

const model = modelOf();
const initial: Configuration = { modules: [], settings: DEFAULT_SETTINGS };
const engine = new Engine(initial, model);
const predictor = new Predictor(initial, model);

const tasks: Tasks = {
  analyze(file) {
    const { analysis, summary } = engine.analyze(file);
    predictor.setSummary(file, analysis.summary, engine.isOpen(file) ? summary : undefined);
    // Only an editor looks methods up by their place. They are in the summary too.
    if (!engine.isOpen(file)) analysis.outline.methods = [];
    return analysis;
  },
  predict: (file, choice) => predictor.predict(file, choice),
  predictAsJson(file, choice) {
    const { methods, problems } = predictor.predict(file, choice);
    return { json: new TextEncoder().encode(JSON.stringify(methods)), problems };
  },
  followers: (file, position) => predictor.followers(file, position),
  foldedPaths: (file, position) => predictor.foldedPaths(file, position),
  findings: () => predictor.findings((file) => engine.textOf(file)),
  sharing: () => predictor.sharing(),
  layouts: (file) => predictor.layouts(file),
  uses: (files, field) => predictor.uses(files, field),
  hotSpots: () => predictor.hotSpots(),
  classFigures: () => predictor.classFigures(),
};

function answer({ task, args, configuration, texts, summaries }: Job): Answer<unknown> {
  try {
    if (configuration) engine.configure((predictor.configuration = configuration));
    for (const [file, text] of texts) engine.setText(file, text);
    for (const [file, summary] of summaries) predictor.setSummary(file, summary);
    return { result: (tasks[task] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { error: `Not analysed: ${error instanceof Error ? error.message : String(error)}` };
  }
}

parentPort!.on("message", (job: Job) => parentPort!.postMessage(answer(job)));
