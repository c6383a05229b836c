import { availableParallelism } from "node:os";
import path from "node:path";
import { defaultExclude, defineConfig } from "vitest/config";

/** `npm run test:quick`: short tests that need no network, JDK, browser or bundle. */
const quick = {
  include: [
    "test/{advice,chains,discovery,layout,lombok,oracle,syntax,syntaxes,threads,verify,webview}/*.test.ts",
    "test/lsp/chain-lines.test.ts",
    "test/properties/{bypass,edits}.test.ts",
    "test/service/{cache,cycles}.test.ts",
  ],
  exclude: [
    ...defaultExclude,
    "test/advice/{profile,publish-last,quick-fix,savings}.test.ts",
    "test/chains/unknown-calls.test.ts",
    "test/discovery/targets.test.ts",
    "test/layout/{cache-line,command,jvm}.test.ts",
    "test/{lombok,oracle}/javac.test.ts",
    "test/syntax/half-typed.test.ts",
    "test/threads/false-sharing.test.ts",
    "test/verify/{command,profiles}.test.ts",
  ],
  // None of them waits, and each worker loads the analysis anew.
  maxWorkers: Math.min(4, availableParallelism()),
};

/** `npm run test:large`: the HTML report of a real library, which takes a minute to make and to try. */
const LARGE = "test/report/large.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "large" ? LARGE : "test/**/*.test.ts"],
    exclude: mode === "large" ? defaultExclude : [...defaultExclude, LARGE],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // Many tests wait for a server or an editor, and loading the parser for each file would add minutes.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    isolate: false,
    unstubEnvs: true,
    // The servers that tests start must leave the user's own cache alone.
    env: { OOPREDICT_CACHE_DIR: path.resolve(".cache/tests") },
    ...(mode === "quick" && quick),
  },
}));
