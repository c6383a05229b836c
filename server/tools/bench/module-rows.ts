/** The command line on whole modules of the JDK. */
import { createHash } from "node:crypto";
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { median, sum } from "simple-statistics";
import { globSync } from "tinyglobby";
import { jdkModuleSources } from "../support/sources";
import { javacYardstick } from "./javac";
import { type Bench, emptyFolder, type Figure, MAX_MEMORY_MB, medianOfRuns, repeat, shared } from "./measure";
import { analyze, type CommandRun, emptyCache } from "./product";

interface Module {
  name: string;
  /** The method that is selected and edited: a long one, with calls into much of the module. */
  class: string;
  method: string;
  /** Matches up to where its body opens. */
  header: RegExp;
  /** Edits read them in turn, so that each changes the chain. */
  fields: string[];
}

const XML: Module = {
  name: "java.xml",
  class: "com.sun.org.apache.xerces.internal.impl.XMLDocumentFragmentScannerImpl",
  method: "scanStartElement",
  header: /^ {4}protected boolean scanStartElement\(\)[^{]*\{/m,
  fields: ["fDocumentHandler", "fEntityStore"],
};
const COMPILER: Module = {
  name: "jdk.compiler",
  class: "com.sun.tools.javac.comp.Attr",
  method: "visitApply",
  header: /^ {4}public void visitApply\([^{]*\{/m,
  fields: ["rs", "chk"],
};
const MODULES = [XML, COMPILER];

const LARGE_MODULES = ["java.base", "java.desktop", "java.xml", "jdk.compiler"];
const FORMATS = ["text", "json", "dot", "sarif", "html"];
const MAX_LARGE_MEMORY_MB = 2000;
const MAX_CACHE_MB = 1000;

/** A copy of a module's sources, with the cache and the output that its last analysis left. */
interface Checkout {
  sources: string;
  cache: string;
  digest?: string;
}

const checkoutOf = shared((bench, module: string): Checkout => {
  const sources = path.join(emptyFolder(bench), module);
  cpSync(jdkModuleSources(bench.jdk, module), sources, { recursive: true });
  return { sources, cache: emptyCache(bench, module) };
});

function analyzeCheckout(bench: Bench, checkout: Checkout): CommandRun & { hasChanged: boolean } {
  const run = analyze(bench, [checkout.sources], checkout.cache);
  const before = checkout.digest;
  checkout.digest = createHash("sha256").update(readFileSync(run.outputFile)).digest("hex");
  return { ...run, hasChanged: checkout.digest !== before };
}

/** It takes over from the cold runs, if there were any. */
function analysedCheckout(bench: Bench, module: string): Checkout {
  const checkout = checkoutOf(bench, module);
  if (checkout.digest === undefined) analyzeCheckout(bench, checkout);
  return checkout;
}

function againstJavac(bench: Bench, module: string, work: string, target: number, value: number): Figure {
  return { work: `${module} ${work}`, value, unit: "ms", yardstick: javacYardstick(bench, module), target };
}

export function cold(bench: Bench): Figure[] {
  return MODULES.map(({ name }) => {
    const checkout = checkoutOf(bench, name);
    const ms = medianOfRuns(bench, () => {
      checkout.cache = emptyCache(bench, name);
      return analyzeCheckout(bench, checkout).ms;
    });
    return againstJavac(bench, name, "from cold", 1, ms);
  });
}

export function json(bench: Bench): Figure[] {
  const args = [jdkModuleSources(bench.jdk, XML.name), "--format", "json"];
  const ms = medianOfRuns(bench, () => analyze(bench, args).ms);
  return [againstJavac(bench, XML.name, "from cold, as JSON", 1, ms)];
}

export function method(bench: Bench): Figure[] {
  return MODULES.map((module) => {
    const args = [jdkModuleSources(bench.jdk, module.name), "--method", `${module.class}#${module.method}`];
    const ms = medianOfRuns(bench, () => analyze(bench, args).ms);
    return againstJavac(bench, module.name, "from cold, --method", 0.3, ms);
  });
}

export function unchanged(bench: Bench): Figure[] {
  return MODULES.map(({ name }) => {
    const checkout = analysedCheckout(bench, name);
    const ms = medianOfRuns(bench, () => {
      const again = analyzeCheckout(bench, checkout);
      if (again.hasChanged) throw new Error(`The report on ${name} from the cache differs from the one before.`);
      return again.ms;
    });
    return againstJavac(bench, name, "again, unchanged", 0.15, ms);
  });
}

export function edited(bench: Bench): Figure[] {
  return MODULES.map(({ name, class: owner, method: edited, header, fields }) => {
    const checkout = analysedCheckout(bench, name);
    // The summary need not change, so the method's own chain tells whether the timed run took in the edit.
    const chain = (): string =>
      readFileSync(
        analyze(bench, [checkout.sources, "--method", `${owner}#${edited}`], checkout.cache).outputFile,
        "utf8",
      );
    let before = chain();
    const file = path.join(checkout.sources, `${owner.replaceAll(".", "/")}.java`);
    const ms = medianOfRuns(bench, (run) => {
      // The new line moves all the code below it.
      const statement = `\nObject probe${run} = ${fields[run % fields.length]};`;
      writeFileSync(file, readFileSync(file, "utf8").replace(header, `$&${statement}`));
      const again = analyzeCheckout(bench, checkout);
      const after = chain();
      if (after === before) throw new Error(`The report on ${name} does not show the edit of ${owner}.`);
      before = after;
      return again.ms;
    });
    return againstJavac(bench, name, "again, one body edited", 0.15, ms);
  });
}

export function commandMemory(bench: Bench): Figure[] {
  const runs = repeat(bench.runs, () => analyze(bench, [jdkModuleSources(bench.jdk, "java.base")]));
  const peak = median(runs.map(({ peakMb }) => peakMb));
  return [
    { work: "java.base from cold", value: median(runs.map(({ ms }) => ms)), unit: "ms" },
    { work: "java.base, peak memory of the command line", value: peak, unit: "MB", target: MAX_MEMORY_MB },
  ];
}

function sizeMb(folder: string): number {
  return sum(globSync("**", { cwd: folder, absolute: true, dot: true }).map((file) => statSync(file).size)) / 1e6;
}

/** One run of each format, from cold: each takes minutes. */
export function large(bench: Bench): Figure[] {
  const sources = LARGE_MODULES.map((module) => jdkModuleSources(bench.jdk, module));
  const cacheSizes: number[] = [];
  const figures = FORMATS.flatMap((format): Figure[] => {
    const cache = emptyCache(bench);
    const { ms, peakMb } = analyze(bench, [...sources, "--all", "--format", format], cache);
    console.error(`  ${format}: ${Math.round(ms / 1000)} s, ${Math.round(peakMb)} MB`);
    cacheSizes.push(sizeMb(cache));
    const work = `Four modules as ${format}, one run`;
    return [
      { work, value: ms, unit: "ms" },
      { work: `${work}, peak memory`, value: peakMb, unit: "MB", target: MAX_LARGE_MEMORY_MB },
    ];
  });
  const value = Math.max(...cacheSizes);
  return [...figures, { work: "Four modules, the largest cache after it", value, unit: "MB", target: MAX_CACHE_MB }];
}
