import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildRecorder } from "./server/recorder/build.mjs";

const node = { platform: "node", format: "cjs", target: "node20" };
const browser = { platform: "browser", format: "iife", target: "es2022" };
const bundles = [
  { ...node, entry: "client/src/extension.ts", outfile: "client/dist/extension.js", external: ["vscode"] },
  { ...node, entry: "server/src/cli/main.ts", outfile: "server/dist/cli.js", banner: { js: "#!/usr/bin/env node" } },
  { ...node, entry: "server/src/lsp/main.ts", outfile: "server/dist/server.js" },
  { ...node, entry: "server/src/service/worker.ts", outfile: "server/dist/worker.js" },
  { ...browser, entry: "webview/src/editor.ts", outfile: "webview/dist/panel.js" },
  { ...browser, entry: "webview/src/report/main.ts", outfile: "webview/dist/report.js" },
];

await Promise.all(
  bundles.map(({ entry, ...options }) =>
    build({ entryPoints: [entry], bundle: true, minifyWhitespace: true, logLevel: "warning", ...options }),
  ),
);

// A project file takes the manifest's settings, but for those that only an editor has.
const { properties } = JSON.parse(readFileSync("package.json", "utf8")).contributes.configuration;
const shared = Object.entries(properties)
  .map(([name, schema]) => [name.replace("oopredictor.", ""), schema])
  .filter(([name]) => name !== "hovers" && name !== "lenses");
const schema = {
  type: "object",
  properties: { $schema: { type: "string" }, ...Object.fromEntries(shared) },
  additionalProperties: false,
  allowComments: true,
  allowTrailingCommas: true,
};
writeFileSync("client/dist/project.schema.json", JSON.stringify(schema));

buildRecorder();
