import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { require } from "tsx/cjs/api";
import { buildRecorder } from "./server/recorder/build.mjs";

const node = { platform: "node", format: "cjs", target: "node20" };
const browser = { platform: "browser", format: "iife", target: "es2022" };
const bundles = [
  { ...node, entry: "client/src/extension.ts", outfile: "client/dist/extension.js", external: ["vscode"] },
  { ...node, entry: "server/src/cli/main.ts", outfile: "server/dist/cli.js", banner: { js: "#!/usr/bin/env node" } },
  { ...node, entry: "server/src/lsp/main.ts", outfile: "server/dist/server.js" },
  { ...node, entry: "server/src/service/worker.ts", outfile: "server/dist/worker.js" },
  { ...node, entry: "server/src/service/heap-worker.ts", outfile: "server/dist/heap-worker.js" },
  { ...node, entry: "server/src/service/replay-worker.ts", outfile: "server/dist/replay-worker.js" },
  { ...browser, entry: "webview/src/simulation/main.ts", outfile: "webview/dist/simulation.js" },
  { ...browser, entry: "webview/src/editor.ts", outfile: "webview/dist/panel.js" },
  { ...browser, entry: "webview/src/report/main.ts", outfile: "webview/dist/report.js" },
];

await Promise.all(
  bundles.map(({ entry, ...options }) =>
    build({ entryPoints: [entry], bundle: true, minifyWhitespace: true, logLevel: "warning", ...options }),
  ),
);

const { PROJECT_SCHEMA } = require("./server/tools/settings-schemas.ts", import.meta.url);
writeFileSync("client/dist/project.schema.json", JSON.stringify(PROJECT_SCHEMA));

buildRecorder();
