/** `npm run oracle:heap`: the objects and bytes that we read from a dump, against `jcmd GC.class_histogram`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Report } from "../../src/protocol/report";
import { cliPath, requireJdk } from "../support/tools";
import { bothCounts, compileFolder, dumpProgram, ZOO } from "./dumps";

const COLLECTORS = ["-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseSerialGC", "-XX:+UseZGC"];
const COMPACT = "-XX:+UseCompactObjectHeaders";
const WIDE = "-XX:-UseCompressedOops";
const ON_BOTH = [
  ...COLLECTORS.map((each) => [each]),
  [WIDE],
  ["-XX:ObjectAlignmentInBytes=16"],
  ["-XX:-UseCompressedClassPointers"],
];
const JVMS = [
  ...ON_BOTH.map((options) => ({ feature: 17, options })),
  ...[...ON_BOTH, ...COLLECTORS.map((each) => [each, COMPACT]), [COMPACT, WIDE]].map((options) => ({
    feature: 25,
    options,
  })),
];

async function main(): Promise<void> {
  const scratch = mkdtempSync(path.join(tmpdir(), "oopredict-heaps-"));
  try {
    compileFolder(requireJdk(17), ZOO, scratch);
    for (const [at, { feature, options }] of JVMS.entries()) {
      // Its warnings would be taken for the line that says it is ready.
      const java = ["-Xlog:disable", "-Xmx256m", ...options, "-cp", scratch, "zoo.Zoo"];
      const dumped = await dumpProgram(requireJdk(feature), java, path.join(scratch, `${at}.hprof`));
      const command = [
        cliPath,
        "analyze",
        ZOO,
        "--no-cache",
        "--depth",
        "0",
        "--format",
        "json",
        "--profile",
        dumped.dump,
      ];
      const report = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" })) as Report;
      const { ours, jvms } = bothCounts(report, dumped);
      const wrong = Object.keys(jvms).filter((name) => ours[name] !== jvms[name]);
      console.log(
        `JDK ${feature} ${options.join(" ")}: ${Object.keys(jvms).length - wrong.length} of ${Object.keys(jvms).length} classes equal`,
      );
      for (const name of wrong) console.log(`  ${name}: ${ours[name]}, but the JVM has ${jvms[name]}`);
      if (wrong.length > 0) process.exitCode = 1;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

void main();
