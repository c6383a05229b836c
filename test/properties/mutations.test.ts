/** Whatever is done to a Java file, the analysis ends, and blames the file and never itself. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { FileReport } from "../../server/src/protocol/report";
import { parseFile } from "../../server/src/syntax/parse";
import { accessesOf, analyzeAllFields } from "../chains/describe";
import { startSession } from "../fixtures/workspace";
import { javaFilesIn } from "../../server/tools/support/sources";
import { projectRoot } from "../../server/tools/support/tools";
import { runs } from "./java-methods";

const sources = ["fixtures", "oracle/corpus"]
  .flatMap((folder) => javaFilesIn(`${projectRoot}/test/${folder}`))
  .map((file) => readFileSync(file, "utf8").replace(/^ *\/\/>.*\n/gm, ""));

const INSERTED = `{ } ( ) [ ] < > ; , . : ? = -> :: @ " ' """ /* */ // \\ \\u class enum record interface new this super
  case default switch yield when var final static extends instanceof else try catch break return int void _ 0x 1e \0`;

const mutation = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 1, 1, 2, 5, 30, Infinity),
  // A number stands for one of the file's own words, which more often gets past the parser.
  inserted: fc.oneof(fc.constantFrom("", "\n", ...INSERTED.split(/\s+/)), fc.nat()),
});
type Mutation = typeof mutation extends fc.Arbitrary<infer Value> ? Value : never;

function mutate(text: string, { at, removed, inserted }: Mutation): string {
  const pieces = text.match(/\w+\s*|\W\s*/g) ?? [""];
  const piece = typeof inserted === "number" ? pieces[inserted % pieces.length] : `${inserted} `;
  return pieces.toSpliced(at % pieces.length, removed, piece).join("");
}

const source = fc.noBias(fc.nat(sources.length - 1)).map((index) => sources[index]);
const mutations = fc.array(fc.noBias(mutation), { minLength: 1, maxLength: 3 });

function expectSound(text: string, { methods, problems }: Pick<FileReport, "methods" | "problems">): void {
  expect(problems.filter(({ kind }) => kind === "internal" || kind === "file")).toEqual([]);
  const lines = text.split(/\r\n?|\n/);
  const outside = [...problems, ...methods.flatMap(accessesOf)].filter(
    ({ line, column, length }) => !(column >= 1 && length >= 0 && column - 1 + length <= lines[line - 1].length),
  );
  expect(outside).toEqual([]);
}

test("mutated and truncated Java gives no internal problem, and no position outside the text", () => {
  const mutated = fc.tuple(source, mutations).map(([text, all]) => all.reduce(mutate, text));
  const property = fc.property(mutated, (text) => expectSound(text, analyzeAllFields(text)));
  fc.assert(property, runs(600));
});

test("nor do the stale members that mutations leave in an open document", async () => {
  const { session } = startSession([]);
  const file = "untitled:T";
  const property = fc.asyncProperty(source, mutations, async (original, all) => {
    session.close(file);
    for (let count = 0; count <= all.length; count++) {
      const text = all.slice(0, count).reduce(mutate, original);
      session.setText(file, text);
      expectSound(text, (await session.report(file))!);
    }
  });
  await fc.assert(property, runs(100));
});

test("a parse that reuses the one before finds what a fresh one finds", () => {
  const property = fc.property(source, mutations, (original, all) => {
    const options = { stem: "T", withBodies: true };
    let previous = parseFile(original, options).memory;
    for (const text of [...all.map((each) => mutate(original, each)), original]) {
      const [fresh, reusing] = [parseFile(text, options), parseFile(text, { ...options, previous })];
      previous = reusing.memory;
      // A broken member differs on purpose: it keeps its last good version.
      if (fresh.problems.length > 0) continue;
      expect(reusing.problems).toEqual([]);
      expect(JSON.stringify(reusing.unit)).toBe(JSON.stringify(fresh.unit));
    }
  });
  fc.assert(property, runs(300));
});
