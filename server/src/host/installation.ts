import { readdirSync } from "node:fs";
import path from "node:path";

// This file runs from `server/src/host` in tests and from `server/dist` when bundled.
const serverFolder = path.join(__dirname, path.basename(__dirname) === "dist" ? ".." : "../..");

export const WORKER_SCRIPT: string = path.join(serverFolder, "dist", "worker.js");
export const HEAP_WORKER_SCRIPT: string = path.join(serverFolder, "dist", "heap-worker.js");
export const REPLAY_WORKER_SCRIPT: string = path.join(serverFolder, "dist", "replay-worker.js");
export const JDK_SIGNATURES: string = path.join(serverFolder, "data", "jdk-signatures.br");
export const RECORDER_JAR: string = path.join(serverFolder, "dist", "oopredict-recorder.jar");
export const RULE_PAGES: string = path.join(serverFolder, "..", "docs", "rules");
/** With the endings `.js` and `.css`. */
export const REPORT_BUNDLE: string = path.join(serverFolder, "..", "webview", "dist", "report");

/** The models of the JDK's classes. */
export function modelFiles(): string[] {
  const folder = path.join(serverFolder, "data", "jdk");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".java"));
  return names.sort().map((name) => path.join(folder, name));
}
