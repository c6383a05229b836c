/**
 * Checks the `//>` comments in `fixtures/chains` and `fixtures/calls`, all worked out by hand.
 *
 *     //> a → b= 14/15 | exit 1/15; b= → a     the chain of the method above
 *     //> visits: a 15; b= 14                  another facet of it, from `describe.ts`
 *     //> of Node#<init>                       from here on, this method or class
 */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { type Analyzed, analyzeSources } from "../../server/tools/support/analyze";
import { projectRoot } from "../../server/tools/support/tools";
import { CLASS_FACETS, METHOD_FACETS, methodNamed, PAPER } from "./describe";

/** The default model's odds are learned, so its fixtures give each branch a hint. */
const SETTINGS = { chains: PAPER, calls: { model: "default", depth: 3, fields: "references" } } as const;

const fixtures = Object.entries(SETTINGS).flatMap(([name, settings]) => {
  const folder = path.join(projectRoot, "test/fixtures", name);
  return readdirSync(folder).map((file) => [file, folder, settings] as const);
});

/** Works out `14/15` and `0.999*0.001`, and puts edges and lines in one order. */
function normalized(lines: string[]): string[] {
  const product = (text: string): number =>
    text.split("*").reduce(
      (all, factor) =>
        all *
        factor
          .split("/")
          .map(Number)
          .reduce((a, b) => a / b),
      1,
    );
  return lines
    .map((line) => line.replace(/(?<=^| )\d[\d.*/e-]*(?= |$)/g, (text) => `${+product(text).toPrecision(7)}`))
    .map((line) => line.replace(/(?<=^[^%]+ → ).*/, (edges) => edges.split(" | ").sort().join(" | ")))
    .sort();
}

/** By subject and facet. */
function expectations(source: string, { methods }: Analyzed): Map<string, string[]> {
  const found = new Map<string, string[]>();
  let subject = "";
  source.split(/\r?\n/).forEach((line, index) => {
    const declared = methods.find(({ kind, nameSpan }) => kind !== "lambda" && nameSpan?.line === index + 1);
    if (declared) subject = `${declared.class}#${declared.name}`;
    const [, facet = "chain", text] = /\/\/> (?:(\w+): ?)?(.*)/.exec(line) ?? [];
    if (text === undefined) return;
    const key = `${subject} ${facet}`;
    if (text.startsWith("of ")) subject = text.slice(3);
    else found.set(key, [...(found.get(key) ?? []), ...text.split("; ").filter(Boolean)]);
  });
  return found;
}

describe.each(fixtures)("%s", (file, folder, settings) => {
  const source = readFileSync(path.join(folder, file), "utf8");
  const analyzed = analyzeSources({ [file]: source }, settings);

  test("has no problem", () => expect(analyzed.problems).toEqual([]));

  test.each([...expectations(source, analyzed)])("%s", (key, expected) => {
    const [subject, facet] = key.split(" ");
    const actual = subject.includes("#")
      ? METHOD_FACETS[facet](methodNamed(analyzed, subject))
      : CLASS_FACETS[facet](analyzed.classes.find(({ name }) => name === subject)!);
    expect(normalized(actual)).toEqual(normalized(expected));
  });
});
