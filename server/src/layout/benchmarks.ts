/** The benchmarks that JMH would run, with what they inherit. */
import type { Benchmark, ForkArguments, JmhClass } from "../flow/sketch/terms";
import type { Program } from "../index/program";
import type { MethodSummary } from "../index/summary";

export interface BenchmarkRun extends Pick<Benchmark, "parameters" | "group"> {
  /** The class that it is run on, which may have inherited the method. */
  classId: string;
  method: MethodSummary;
  /** Several threads run it. */
  isMany: boolean;
  jvmArguments: string[];
}

/** Those that have JMH's annotations, of a class and then of its superclasses. */
export function annotatedIn(program: Program, classId: string): MethodSummary[] {
  const inFile = (file: string): MethodSummary[] =>
    program.memo(annotatedIn, file, () => program.summaryOf(file)!.methods.filter(({ sketch }) => sketch.jmh));
  return (program.classById(classId)?.ancestors ?? []).flatMap((id) => {
    const file = program.classById(id)?.file;
    return file === undefined ? [] : inFile(file).filter((method) => method.classId === id);
  });
}

function classesOf(program: Program, classId: string): JmhClass[] {
  return annotatedIn(program, classId).flatMap(({ sketch: { jmh } }) => (jmh!.kind === "class" ? jmh! : []));
}

/** Absent if the class is no `@State`. */
export function scopeOf(program: Program, classId: string): JmhClass["scope"] {
  return classesOf(program, classId).find(({ scope }) => scope)?.scope;
}

function benchmarksOf(program: Program, classId: string): BenchmarkRun[] {
  return annotatedIn(program, classId).flatMap((method) => {
    const { jmh } = method.sketch;
    if (jmh?.kind !== "benchmark" || jmh.groupThreads === 0) return [];
    const { parameters, group, groupThreads = 1 } = jmh;
    // Each option comes from the nearest annotation that sets it.
    const levels = [jmh, ...classesOf(program, classId)];
    const listOf = (name: keyof ForkArguments): string[] => levels.find(({ fork }) => fork[name])?.fork[name] ?? [];
    const jvmArguments = [...listOf("jvmArgsPrepend"), ...listOf("jvmArgs"), ...listOf("jvmArgsAppend")];
    const isThreaded = levels.find((level) => level.isThreaded !== undefined)?.isThreaded ?? false;
    const isMany = groupThreads > 1 || (group === undefined && isThreaded);
    return { classId, method, parameters, group, isMany, jvmArguments };
  });
}

export function benchmarksIn(program: Program, file: string): BenchmarkRun[] {
  return program.memo(benchmarksIn, file, () =>
    program.indexOf(file)!.classes.flatMap(({ id, isAbstract }) => (isAbstract ? [] : benchmarksOf(program, id))),
  );
}
