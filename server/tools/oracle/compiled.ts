/** javac's side of the comparison. */
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Position } from "../../src/protocol/report";
import { javaFilesIn } from "../support/sources";
import { type Jdk, projectRoot } from "../support/tools";
import type { Corpus } from "./corpora";

export interface CompiledMethod {
  class: string;
  name: string;
  /** Erased, without those that javac adds to constructors. */
  parameters: string[];
  file: string;
  /** The first and last line that has code. */
  line: number;
  endLine: number;
  /** Lambdas only. */
  arrow?: Position;
  /** No branch and no handler. */
  straight: boolean;
  /** In bytecode order, each like `get java.util.TreeMap.root`. */
  accesses: string[];
}

const LISTER = path.join(projectRoot, "server/tools/oracle/bytecode");
const JAVAC_INTERNALS = ["api", "util"].map(
  (name) => `--add-exports=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`,
);

function fingerprint(corpus: Corpus, files: string[], jdk: Jdk): string {
  const hash = createHash("sha256").update(JSON.stringify([jdk.version, corpus, files]));
  const configs = readdirSync(corpus.sources, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".config"))
    .map((name) => path.join(corpus.sources, name));
  for (const file of [...javaFilesIn(LISTER), ...files, ...configs]) hash.update(readFileSync(file));
  return hash.digest("hex");
}

function compileAndList(corpus: Corpus, files: string[], jdk: Jdk, listing: string): void {
  process.stderr.write(`Compiling ${corpus.name} (${files.length} files) with javac ${jdk.version}\n`);
  const classes = path.join(corpus.workFolder, "classes");
  const fileList = path.join(corpus.workFolder, "files.txt");
  rmSync(classes, { recursive: true, force: true });
  mkdirSync(classes, { recursive: true });
  writeFileSync(fileList, files.join("\n"));
  // An empty class path would mean the current folder.
  const classpath = [classes, ...corpus.classpath].join(path.delimiter);
  const lister = [...JAVAC_INTERNALS, "-XX:+UseSerialGC", path.join(LISTER, "ListAccesses.java")];
  const run = spawnSync(jdk.java, [...lister, fileList, listing, classpath, "-d", classes, ...corpus.javacOptions], {
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(`javac could not compile ${corpus.name}:\n${run.error ?? run.stderr}`);
}

/** Compiles only when the sources, the JDK or the lister have changed. */
export function compiledMethods(corpus: Corpus, jdk: Jdk): CompiledMethod[] {
  const files = javaFilesIn(corpus.sources);
  if (files.length === 0) throw new Error(`${corpus.sources} has no Java files.`);
  const listing = path.join(corpus.workFolder, "bytecode.json");
  const stamp = path.join(corpus.workFolder, "bytecode.sha256");
  const wanted = fingerprint(corpus, files, jdk);
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    rmSync(stamp, { force: true });
    compileAndList(corpus, files, jdk, listing);
    writeFileSync(stamp, wanted);
  }
  return JSON.parse(readFileSync(listing, "utf8")) as CompiledMethod[];
}
