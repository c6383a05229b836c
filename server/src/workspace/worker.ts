/** A worker thread's entry point. It answers each job with one analysis, in order. */
import { parentPort } from "node:worker_threads";
import { DEFAULT_SETTINGS } from "../protocol/settings";
import { Engine } from "./engine/engine";
import type { Analysis, Job } from "./workers/messages";

const engine = new Engine([], DEFAULT_SETTINGS);

parentPort!.on("message", ({ file, detail, configuration, texts }: Job) => {
  if (configuration) engine.configure(configuration.modules, configuration.settings);
  for (const [changed, text] of texts) engine.setText(changed, text);
  const analysis: Analysis = engine.analyze(file, detail);
  if (detail === "report") analysis.methodsJson = JSON.stringify(analysis.report.methods.splice(0));
  parentPort!.postMessage(analysis);
});
