/** Writes the JDK's signatures: `npm run jdk-signatures -- <home of JDK 25> <of 21> <of 17>`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";
import { JDK_SIGNATURES } from "../src/host/installation";
import { LATEST_RELEASE, type Release } from "../src/protocol/jvm";
import type { JdkIndex } from "../src/project/libraries/jdk-format";
import { addEarlierRelease, type JdkApi, readJdkApi } from "./jdk-api";
import { packClass } from "./pack-class";

/** The API is the latest's. The others tell only what their objects hold. */
const RELEASES: Release[] = [LATEST_RELEASE, 21, 17];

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

const homes = process.argv.slice(2);
if (homes.map(releaseOf).join() !== RELEASES.join()) {
  console.error(`Give the homes of JDK ${RELEASES.join(", ")}, in this order.`);
  process.exit(1);
}
const [api, ...earlier] = homes.map(extractApi);
earlier.forEach((each, index) => addEarlierRelease(api, RELEASES[index + 1], each));
const { modules, classes } = api;
const index: JdkIndex = { modules, classes: classes.map(({ name }) => name) };
const lines = Buffer.from([index, ...classes.map(packClass)].map((line) => `${JSON.stringify(line)}\n`).join(""));
const compressed = brotliCompressSync(lines);
writeFileSync(JDK_SIGNATURES, compressed);
console.log(`${classes.length} classes: ${lines.length} bytes, ${compressed.length} compressed`);
