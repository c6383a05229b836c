/** `npm run oracle`: scores the analyser against javac. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import Table from "cli-table3";
import { program } from "commander";
import { LIBRARIES } from "../support/libraries";
import { type Jdk, requireJdk } from "../support/tools";
import { analyse } from "./analysed";
import { compare } from "./compare";
import { compiledMethods } from "./compiled";
import { type Corpus, DEFAULT_CORPORA, findCorpus } from "./corpora";
import { detailsOf } from "./details";

const TARGET_AGREEMENT = 0.999;
const COLUMNS = ["Corpus", "Methods", "Order checked", "Agree", "Unresolved", "Wrong", "Problems", "Details"];

function scoreRow(corpus: Corpus, jdk: Jdk): (string | number)[] {
  const compiled = compiledMethods(corpus, jdk);
  const report = analyse(corpus);
  const { scored, ordered, disagreements } = compare(compiled, report);
  const details = path.join(corpus.workFolder, "details.txt");
  writeFileSync(details, detailsOf(disagreements));

  const agreement = scored === 0 ? 1 : (scored - disagreements.length) / scored;
  if (agreement < TARGET_AGREEMENT) process.exitCode = 1;
  // Rounded down, so that 100% means all.
  const percent = `${(Math.floor(agreement * 10_000) / 100).toFixed(2)}%`;
  const wrong = disagreements.filter(({ verdict }) => verdict === "wrong").length;
  const unresolved = disagreements.length - wrong;
  return [
    corpus.name,
    scored,
    ordered,
    percent,
    unresolved,
    wrong,
    report.problems.length,
    path.relative(".", details),
  ];
}

function run(names: string[], options: { classpath?: string; prepare?: true }): void {
  const jdk = requireJdk(25);
  const classpath = options.classpath?.split(path.delimiter).map((entry) => path.resolve(entry));
  const table = new Table({ head: COLUMNS, style: { head: [], border: [], compact: true } });
  for (const name of names) {
    try {
      const corpus = findCorpus(name, jdk, classpath);
      if (options.prepare) console.log(`${corpus.name}: ${compiledMethods(corpus, jdk).length} compiled methods`);
      else table.push(scoreRow(corpus, jdk));
    } catch (error) {
      console.error(error instanceof Error ? error.message : error);
      process.exitCode = 1;
    }
  }
  if (table.length > 0) console.log(`Methods that access memory, against javac ${jdk.version}\n${table.toString()}`);
}

program
  .name("npm run oracle --")
  .description(`Compares each method's accesses with javac's. Fails below ${TARGET_AGREEMENT * 100}% agreement.`)
  .argument("[corpus...]", `small, ${Object.keys(LIBRARIES).join(", ")}, a JDK module or a folder`, DEFAULT_CORPORA)
  .option("--classpath <paths>", "what a folder's sources depend on")
  .option("--prepare", "only download and compile")
  .action(run)
  .parse();
