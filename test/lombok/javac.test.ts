import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Report } from "../../server/src/protocol/report";
import { analyse } from "../../server/tools/oracle/analysed";
import { compare } from "../../server/tools/oracle/compare";
import { compiledMethods } from "../../server/tools/oracle/compiled";
import { type Corpus, findCorpus } from "../../server/tools/oracle/corpora";
import { detailsOf } from "../../server/tools/oracle/details";
import { fetchLibrary, LIBRARIES } from "../../server/tools/support/libraries";
import { MissingToolError, projectRoot, requireJdk, toolOrSkip } from "../../server/tools/support/tools";

/** The jars of a library that is built with Lombok. They include Jackson, for `@Jacksonized`. Guava is for `useGuava`. */
function requireLombok(): string[] {
  try {
    return [...fetchLibrary(LIBRARIES.telegram).dependencies, fetchLibrary(LIBRARIES.guava).jar];
  } catch (error) {
    if (error instanceof MissingToolError) throw error;
    throw new MissingToolError(`Lombok's jar (${String(error)})`, "npm run oracle -- --prepare telegram");
  }
}

const tools = toolOrSkip("The comparison with Lombok", () => ({ jdk: requireJdk(25), jars: requireLombok() }));

describe.skipIf(!tools).each([
  ["code that uses Lombok", "fixture", 150],
  ["code under lombok.config files", "configured", 80],
])("%s", (_, folder, atLeast) => {
  let corpus: Corpus;
  let report: Report;
  beforeAll(() => {
    corpus = findCorpus(path.join(projectRoot, "test/lombok", folder), tools!.jdk, tools!.jars);
    report = analyse(corpus);
  });

  test("resolves in full", () => {
    expect(report.problems).toEqual([]);
    expect(report.methods.flatMap(({ unknowns }) => unknowns)).toEqual([]);
  });

  test("agrees with javac", () => {
    const { scored, disagreements } = compare(compiledMethods(corpus, tools!.jdk), report);
    expect(scored).toBeGreaterThan(atLeast);
    expect(disagreements.length, `\n${detailsOf(disagreements)}\n`).toBe(0);
  });
});
