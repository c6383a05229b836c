/** The JVM that lays out a benchmark's classes is the one that JMH forks, with the flags of `@Fork`. */
import type { Program } from "../index/program";
import type { JvmSettings } from "../protocol/jvm";
import { type BenchmarkRun, benchmarksIn, scopeOf } from "./benchmarks";

type Flags = Partial<JvmSettings>;

/** Of two flags on one option, HotSpot heeds the later. */
function flagsOf({ jvmArguments }: BenchmarkRun, { jvm }: JvmSettings): Flags {
  const flags: Flags = {};
  for (const argument of jvmArguments) {
    const [, sign, name] = /^-XX:([+-])(\w+)$/.exec(argument) ?? [];
    const isOn = sign === "+";
    if (name === "RestrictContended") flags.restrictContended = isOn;
    if (name === "UseCompressedOops") flags.compressedOops = isOn;
    if (name === "UseCompactObjectHeaders") flags.jvm = isOn ? "25-compact" : jvm === "25-compact" ? "25" : jvm;
  }
  return jvmArguments.includes("-XX:+UseZGC") ? { ...flags, compressedOops: false } : flags;
}

/** The benchmarks that take it as a state, or else those of its file. */
function runsWith(program: Program, classId: string, file: string): BenchmarkRun[] {
  const near = benchmarksIn(program, file);
  if (!scopeOf(program, classId)) return near;
  const takesIt = (run: BenchmarkRun): boolean => run.classId === classId || run.parameters.includes(classId);
  // Looking further unpacks every summary.
  const all = near.some(takesIt) ? near : program.files().flatMap((each) => benchmarksIn(program, each));
  return all.filter(takesIt);
}

/** `chosen` itself, unless all the benchmarks that use the class agree on a flag. */
export function forkedJvm(program: Program, classId: string, chosen: JvmSettings): JvmSettings {
  const file = program.classById(classId)?.file;
  const all = file === undefined ? [] : runsWith(program, classId, file).map((run) => flagsOf(run, chosen));
  const agreed = Object.entries(all.at(0) ?? {}).filter(([name, value]) =>
    all.every((flags) => flags[name as keyof Flags] === value),
  );
  return agreed.length === 0 ? chosen : { ...chosen, ...Object.fromEntries(agreed) };
}
