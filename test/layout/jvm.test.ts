/** Sizes and offsets against running JVMs. */
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { DEFAULT_JVM, type JvmSettings } from "../../server/src/protocol/jvm";
import { scratchFolder } from "../libraries/compiled";
import { analyzeSources } from "../../server/tools/support/analyze";
import { requireJdk, toolOrSkip } from "../../server/tools/support/tools";
import { randomClasses } from "./random-classes";
import { compileWithPrinter, realLayouts } from "../../server/tools/layout/real";

const SEED = Number(process.env.LAYOUT_SEED ?? 6);
const source = randomClasses(SEED, Number(process.env.LAYOUT_HIERARCHIES ?? 40));
const scratch = scratchFolder();

const OTHER_FLAGS = { compressedOops: false, restrictContended: false };
const RUNS: [number, Partial<JvmSettings>[]][] = [
  // On 17, the interface that reports layouts widens the header when references are wide, which no usual run does.
  [17, [{ jvm: "17" }, { jvm: "17", restrictContended: false }]],
  [21, [{ jvm: "21", ...OTHER_FLAGS }]],
  [
    25,
    [{}, OTHER_FLAGS, { jvm: "25-compact", restrictContended: false }, { jvm: "25-compact", compressedOops: false }],
  ],
];

const listing = ({ name, size }, fields) =>
  `${name} ${size}: ${fields.map((each) => `${each.class}.${each.name}@${each.offset}`).join(" ")}`;
const reported = (report) => listing(report, report.layout?.slots.filter(({ kind }) => kind === "field") ?? []);
const real = (layout) =>
  listing(
    layout,
    layout.fields.toSorted((a, b) => a.offset - b.offset),
  );

describe.each(RUNS)("on JDK %i", (release, variants) => {
  const jdk = toolOrSkip(`The layouts on JDK ${release}`, () => requireJdk(release));
  const classes = path.join(scratch, String(release));
  let names;

  beforeAll(() => {
    if (!jdk) return;
    mkdirSync(classes);
    writeFileSync(path.join(classes, "T.java"), source);
    compileWithPrinter(jdk, classes, [path.join(classes, "T.java")]);
    names = readdirSync(classes).flatMap((file) => /^(H.*)\.class$/.exec(file)?.[1] ?? []);
  });

  test.skipIf(!jdk).each(variants)("random classes are laid out as by HotSpot with %o", (variant) => {
    const jvm = { ...DEFAULT_JVM, ...variant };
    const layouts = realLayouts(jdk, jvm, [classes], names);
    expect(layouts).toHaveLength(names.length);
    const reports = new Map(analyzeSources(source, jvm).classes.map((report) => [report.name, reported(report)]));
    for (const layout of layouts) expect(reports.get(layout.name)).toBe(real(layout));

    // As a library: a subclass with no fields shows what was read from the class files.
    const bases = layouts.filter(({ name }) => /(L\d|Inner)$/.test(name));
    const heirs = bases.map(({ name }, index) => `abstract class Heir${index} extends ${name.replace("$", ".")} {}`);
    const fromLibrary = analyzeSources(heirs.join("\n"), { ...jvm, classpath: [classes] }).classes;
    expect(
      fromLibrary.map((report, index) => reported({ ...report, name: bases[index].name, size: bases[index].size })),
    ).toEqual(bases.map(real));
  });
});
