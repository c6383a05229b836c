import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

// A server folder may import only the folders before it.
const layers = [
  ...["protocol", "present", "host", "syntax", "symbols", "jdk", "resolve", "flow", "odds", "index", "profile"],
  ...[
    "predict",
    "layout",
    "heap",
    "concurrency",
    "locality",
    "simulate",
    "advice",
    "refactor",
    "verify",
    "project",
    "service",
    "lsp",
    "cli",
  ],
];
const NODE_LAYERS = ["host", "lsp", "cli"];
const isBefore = (a, b) => layers.indexOf(a) < layers.indexOf(b);
const folder = (name, message) => ({ regex: `^(\\.\\./)+${name}/`, message });

function forbiddenImports(layer) {
  const patterns = layers
    .filter((other) => isBefore(layer, other))
    .map((other) => folder(other, "That is a later layer."));
  patterns.push({ regex: "^vscode$", message: "Only the client imports vscode." });
  if (layer !== "syntax") patterns.push({ regex: "^java-parser", message: "Only syntax/ knows java-parser." });
  if (!NODE_LAYERS.includes(layer)) {
    patterns.push({ regex: "^(node:|vscode-)", message: "Only host/ and the adapters know Node." });
    if (!["profile", "project", "service"].includes(layer))
      patterns.push(folder("host", "The analysis touches no files, workers or clocks."));
  }
  if (isBefore("flow", layer) && !["index", "refactor", "project", "service"].includes(layer)) {
    patterns.push(folder("(syntax|symbols|resolve)", "Nothing after flow/ sees the tree."));
  }
  return patterns;
}

export default defineConfig(
  { ignores: ["**/dist/", ".cache/", "server/recorder/target/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["{client,server,webview}/src/**/*.ts", "server/tools/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      eqeqeq: "error",
    },
  },
  layers.map((layer) => ({
    files: [`server/src/${layer}/**/*.ts`],
    rules: {
      "no-restricted-imports": ["error", { patterns: forbiddenImports(layer) }],
      "no-restricted-globals": NODE_LAYERS.includes(layer)
        ? "off"
        : ["error", "process", "performance", "Date", "setTimeout"],
    },
  })),
  {
    files: ["{client,webview}/src/**/*.ts"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex: "server/src/(?!(protocol|present)/)", message: "Only protocol/ and present/ are shared." },
          ],
        },
      ],
    },
  },
);
