/** `npm run bench:rules [-- --jdk 17 --forks 1 SplitCold]`: what following each rule's advice gains, by JMH. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { fetchLibrary } from "../support/libraries";
import { javaFilesIn } from "../support/sources";
import { projectRoot, requireJdk } from "../support/tools";

interface Result {
  benchmark: string;
  params?: Record<string, string>;
  primaryMetric: { score: number; scoreError: number };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { jdk: { type: "string", default: "25" }, forks: { type: "string", default: "2" } },
});
const jdk = requireJdk(Number(values.jdk));
const jmh = fetchLibrary({ coordinates: "org.openjdk.jmh:jmh-generator-annprocess:1.37" });

function measure(folder: string): Result[] {
  const classpath = [folder, jmh.jar, ...jmh.dependencies].join(path.delimiter);
  const sources = javaFilesIn(path.join(projectRoot, "server/tools/bench/rules"));
  execFileSync(jdk.javac, ["-cp", classpath, "-processorpath", classpath, "-d", folder, ...sources]);
  const file = path.join(folder, "results.json");
  const options = `-bm avgt -tu ns -f ${values.forks} -wi 3 -w 200ms -i 8 -r 200ms -foe true -rf json`.split(" ");
  const command = [
    "org.openjdk.jmh.Main",
    ...options,
    "-jvmArgsAppend",
    "-Xms1g -Xmx1g -Xmn600m -XX:+UseG1GC -XX:+AlwaysPreTouch",
    "-rff",
    file,
  ];
  execFileSync(jdk.java, ["-cp", classpath, ...command, ...positionals], { stdio: ["ignore", 2, 2] });
  return JSON.parse(readFileSync(file, "utf8")) as Result[];
}

const nameOf = ({ benchmark, params = {} }: Result, side: string): string =>
  [benchmark.replace(/^rules\./, "").replace(side, ""), ...Object.values(params)].join(" ");
const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en-US");
const time = ({ primaryMetric: { score, scoreError } }: Result): string => `${figure(score)} ± ${figure(scoreError)}`;

const folder = mkdtempSync(path.join(tmpdir(), "oopredict-bench-"));
try {
  const results = measure(folder);
  console.log(`JDK ${jdk.version}, ${cpus().length} × ${cpus()[0].model}, ${values.forks} forks\n`);
  console.log("| Benchmark | Before, ns | After, ns | Times as fast |\n| --- | ---: | ---: | ---: |");
  for (const before of results.filter(({ benchmark }) => benchmark.endsWith("Before"))) {
    const after = results.find((each) => nameOf(each, "After") === nameOf(before, "Before"));
    if (!after) continue;
    const ratio = before.primaryMetric.score / after.primaryMetric.score;
    const [slow, quick] = [before, after].map(({ primaryMetric }) => primaryMetric);
    const mark = Math.abs(slow.score - quick.score) > slow.scoreError + quick.scoreError ? "**" : "";
    console.log(
      `| ${nameOf(before, "Before")} | ${time(before)} | ${time(after)} | ${mark}${ratio.toFixed(1)}${mark} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
