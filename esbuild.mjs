import { build } from "esbuild";
import { buildRecorder } from "./server/recorder/build.mjs";

const node = { platform: "node", format: "cjs", target: "node20" };
const bundles = [
  { ...node, entry: "client/src/extension.ts", outfile: "client/dist/extension.js", external: ["vscode"] },
  { ...node, entry: "server/src/cli/main.ts", outfile: "server/dist/cli.js", banner: { js: "#!/usr/bin/env node" } },
  { ...node, entry: "server/src/lsp/main.ts", outfile: "server/dist/server.js" },
  { ...node, entry: "server/src/workspace/worker.ts", outfile: "server/dist/worker.js" },
  {
    platform: "browser",
    format: "iife",
    target: "es2022",
    entry: "webview/src/main.ts",
    outfile: "webview/dist/panel.js",
  },
];

await Promise.all(
  bundles.map(({ entry, ...options }) =>
    build({ entryPoints: [entry], bundle: true, minifyWhitespace: true, logLevel: "warning", ...options }),
  ),
);

buildRecorder();
