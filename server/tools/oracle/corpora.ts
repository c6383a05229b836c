/** Turns a corpus's name into sources on disk. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { fetchLibrary, LIBRARIES } from "../support/libraries";
import { jdkModuleSources } from "../support/sources";
import { cacheRoot, type Jdk, projectRoot } from "../support/tools";

export interface Corpus {
  name: string;
  sources: string;
  classpath: string[];
  javacOptions: string[];
  /** Where its class files, bytecode listing, report and details go. */
  workFolder: string;
}

const JDK_MODULE = /^(java|jdk)\.[a-z.]+$/;

export const DEFAULT_CORPORA = [
  "small",
  "java.base",
  ...Object.keys(LIBRARIES).filter((name) => !LIBRARIES[name].heldOut),
];

function corpus(name: string, sources: string, classpath: string[] = [], javacOptions: string[] = []): Corpus {
  const lombok = classpath.find((jar) => path.basename(jar).startsWith("lombok-"));
  const processing = lombok ? ["-processorpath", lombok] : ["-proc:none"];
  const workFolder = path.join(cacheRoot, "oracle", name);
  return { name, sources, classpath, javacOptions: [...processing, ...javacOptions], workFolder };
}

export const SMALL_CORPUS = corpus("small", path.join(projectRoot, "test/oracle/corpus"));

/** `name` is `small`, a library, a module of the JDK or a folder. Only a folder takes `classpath`. */
export function findCorpus(name: string, jdk: Jdk, classpath: string[] = []): Corpus {
  if (name === "small") return SMALL_CORPUS;
  if (Object.hasOwn(LIBRARIES, name)) {
    const { sources, dependencies } = fetchLibrary(LIBRARIES[name]);
    return corpus(name, sources, dependencies);
  }
  if (JDK_MODULE.test(name)) {
    const sources = jdkModuleSources(jdk, name);
    return corpus(name, sources, [], ["--patch-module", `${name}=${sources}`]);
  }
  if (!existsSync(name)) {
    throw new Error(`"${name}" is no folder, JDK module or corpus (small, ${Object.keys(LIBRARIES).join(", ")}).`);
  }
  const folder = path.resolve(name);
  const suffix = createHash("sha256").update(folder).digest("hex").slice(0, 6);
  return corpus(`${path.basename(folder)}-${suffix}`, folder, classpath);
}
