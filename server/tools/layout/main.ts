/** `npm run oracle:layout`: scores sizes and offsets against running JVMs. */
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import Table from "cli-table3";
import { Option, program } from "commander";
import { globSync } from "tinyglobby";
import { DEFAULT_JVM, JVMS, type JvmSettings, releaseOf } from "../../src/protocol/jvm";
import { DEFAULT_SETTINGS } from "../../src/protocol/settings";
import { analyzeFolder } from "../support/analyze";
import { type Corpus, findCorpus } from "../oracle/corpora";
import { javaFilesIn } from "../support/sources";
import { type Jdk, requireJdk } from "../support/tools";
import { compareLayouts, type Score } from "./compare";
import { compileWithPrinter, realLayouts } from "./real";

const TARGET = 0.995;
/** jlink generates these as it builds a JDK, so they have no source. */
const GENERATED = /BoundMethodHandle\$Species_(?!L\.)|SystemModules\$/;
const COLUMNS = ["Corpus", "JVM", "Classes", "Size right", "Fields", "Offset and size right", "Details"];

/** The class files, as relative paths: a module's are the JDK's own, and a library is compiled by that JDK. */
function compile({ name, sources, classpath, javacOptions }: Corpus, jdk: Jdk, classes: string): string[] {
  rmSync(classes, { recursive: true, force: true });
  mkdirSync(classes, { recursive: true });
  if (javacOptions.includes("--patch-module")) {
    compileWithPrinter(jdk, classes);
    const image = [path.join(jdk.home, "bin/jimage"), path.join(jdk.home, "lib/modules")];
    const listing = execFileSync(image[0], ["list", image[1]], { encoding: "utf8", maxBuffer: Infinity });
    const [ofModule] = listing.split(new RegExp(`^Module: ${name}\\s`, "m"))[1].split("Module: ");
    return ofModule.split(/\s+/).filter((file) => !GENERATED.test(file));
  }
  const fileList = path.join(classes, "files.txt");
  writeFileSync(
    fileList,
    javaFilesIn(sources)
      .map((file) => JSON.stringify(file))
      .join("\n"),
  );
  compileWithPrinter(jdk, classes, ["-cp", [classes, ...classpath].join(path.delimiter), `@${fileList}`]);
  return globSync("**/*.class", { cwd: classes, ignore: ["RealLayouts.class"] });
}

async function scoreOf(corpus: Corpus, jdk: Jdk, jvm: JvmSettings): Promise<Score> {
  const classes = path.join(corpus.workFolder, "layout-classes");
  const names = compile(corpus, jdk, classes)
    .filter((file) => file.endsWith(".class") && !file.endsWith("-info.class"))
    .map((file) => file.slice(0, -".class".length).replaceAll("/", "."));
  const settings = { ...DEFAULT_SETTINGS, ...jvm, model: "paper" as const, classpath: corpus.classpath };
  const report = await analyzeFolder(corpus.sources, { settings });
  return compareLayouts(realLayouts(jdk, jvm, [classes, ...corpus.classpath], names), report.classes);
}

async function run(names: string[], options: { jvm: JvmSettings["jvm"][]; compressedOops: boolean }): Promise<void> {
  const table = new Table({ head: COLUMNS, style: { head: [], border: [], compact: true } });
  // Rounded down, so that 100% means all.
  const percent = (part: number, whole: number): string => `${(Math.floor((part / whole) * 1e4) / 100).toFixed(2)}%`;
  for (const name of names) {
    for (const jvm of options.jvm) {
      const jdk = requireJdk(releaseOf({ jvm }), { withSources: true });
      const corpus = findCorpus(name, jdk);
      const score = await scoreOf(corpus, jdk, { ...DEFAULT_JVM, jvm, compressedOops: options.compressedOops });
      const { classes, rightSizes, fields, rightFields, differences } = score;
      const details = path.join(corpus.workFolder, `layout-${jvm}.txt`);
      writeFileSync(details, differences.map((line) => `${line}\n`).join(""));
      if (rightFields < TARGET * fields) process.exitCode = 1;
      const figures = [classes, percent(rightSizes, classes), fields, percent(rightFields, fields)];
      table.push([corpus.name, jvm.replace(/^\d+/, jdk.version), ...figures, path.relative(".", details)]);
    }
  }
  console.log(table.toString());
}

void program
  .name("npm run oracle:layout --")
  .description(`Compares sizes and offsets with running JVMs. Fails below ${TARGET * 100}% of the fields.`)
  .argument("[corpus...]", "as for npm run oracle", ["java.base", "guava", "jgit"])
  .addOption(new Option("--jvm <jvm...>").choices(JVMS).default(JVMS))
  .option("--no-compressed-oops", "with 8-byte references")
  .action(run)
  .parseAsync();
