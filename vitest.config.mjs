import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // Many tests wait for a server or an editor, and loading the parser for each file would add minutes.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    isolate: false,
  },
});
