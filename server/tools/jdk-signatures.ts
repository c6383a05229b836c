/** Writes the JDK's signatures from the JDK at JAVA_HOME: `npm run jdk-signatures`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";
import { JDK_SIGNATURES } from "../src/installation";
import type { JdkIndex } from "../src/workspace/libraries/jdk-format";
import { type JdkApi, readJdkApi } from "./jdk-api";
import { packClass } from "./pack-class";

/** The newest Java that the analysis knows. An older JDK would silently drop API. */
const JDK_RELEASE = 25;

function releaseOf(javaHome: string): number {
  return Number(/^JAVA_VERSION="(\d+)/m.exec(readFileSync(path.join(javaHome, "release"), "utf8"))?.[1]);
}

function extractApi(javaHome: string): JdkApi {
  const image = mkdtempSync(path.join(os.tmpdir(), "jdk-image-"));
  try {
    const modules = path.join(javaHome, "lib", "modules");
    execFileSync(path.join(javaHome, "bin", "jimage"), ["extract", "--dir", image, modules], { stdio: "inherit" });
    return readJdkApi(image);
  } finally {
    rmSync(image, { recursive: true });
  }
}

const javaHome = process.env.JAVA_HOME;
if (!javaHome || releaseOf(javaHome) !== JDK_RELEASE) {
  console.error(`Set JAVA_HOME to a JDK ${JDK_RELEASE}.`);
  process.exit(1);
}
const { modules, classes } = extractApi(javaHome);
const index: JdkIndex = { modules, classes: classes.map(({ name }) => name) };
const lines = Buffer.from([index, ...classes.map(packClass)].map((line) => `${JSON.stringify(line)}\n`).join(""));
const compressed = brotliCompressSync(lines);
writeFileSync(JDK_SIGNATURES, compressed);
console.log(`${classes.length} classes: ${lines.length} bytes, ${compressed.length} compressed`);
