/** The corpus: real programs at pinned versions, each driven by a workload in `workloads/`. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import path from "node:path";
import { fetchLibrary, LIBRARIES, type Library } from "../support/libraries";
import { cacheRoot, type Jdk, projectRoot } from "../support/tools";

/** Input b differs from a in its data and in its operations, and c only in its data. */
export const INPUTS = ["a", "b", "c"] as const;
export type Input = (typeof INPUTS)[number];

interface Subject extends Library {
  /** The packages that are recorded. */
  include: string[];
}

const SUBJECTS: Record<string, Subject> = {
  caffeine: { coordinates: "com.github.ben-manes.caffeine:caffeine:3.2.2", include: ["com.github.benmanes.caffeine"] },
  commonmark: { coordinates: "org.commonmark:commonmark:0.24.0", include: ["org.commonmark"] },
  compress: { coordinates: "org.apache.commons:commons-compress:1.27.1", include: ["org.apache.commons.compress"] },
  gson: { coordinates: "com.google.code.gson:gson:2.11.0", include: ["com.google.gson"] },
  guava: { ...LIBRARIES.guava, include: ["com.google.common"] },
  h2: { coordinates: "com.h2database:h2:2.3.232", include: ["org.h2"] },
  jackson: { ...LIBRARIES.jackson, include: ["com.fasterxml.jackson.databind"] },
  jgrapht: { coordinates: "org.jgrapht:jgrapht-core:1.5.2", include: ["org.jgrapht"] },
  jsoup: { coordinates: "org.jsoup:jsoup:1.18.3", include: ["org.jsoup"] },
  // The last line of Lucene that runs on JDK 17.
  lucene: { coordinates: "org.apache.lucene:lucene-core:9.12.1", include: ["org.apache.lucene"] },
  math: { coordinates: "org.apache.commons:commons-math3:3.6.1", include: ["org.apache.commons.math3"] },
  rhino: { coordinates: "org.mozilla:rhino:1.7.15", include: ["org.mozilla"] },
};

/** The branch odds learn from these too, but they are never scored. Their workloads have only the first input. */
const LESSONS: Record<string, Subject> = {
  antlr: { coordinates: "org.antlr:antlr4:4.13.2", include: ["org.antlr.v4"] },
  asm: { coordinates: "org.ow2.asm:asm:9.7.1", include: ["org.objectweb.asm"] },
  collections: {
    coordinates: "org.apache.commons:commons-collections4:4.4",
    include: ["org.apache.commons.collections4"],
  },
  ecj: { coordinates: "org.eclipse.jdt:ecj:3.37.0", include: ["org.eclipse.jdt"] },
  freemarker: { coordinates: "org.freemarker:freemarker:2.3.34", include: ["freemarker"] },
  hsqldb: { coordinates: "org.hsqldb:hsqldb:2.7.4", include: ["org.hsqldb"] },
  javaparser: { coordinates: "com.github.javaparser:javaparser-core:3.26.4", include: ["com.github.javaparser"] },
  joda: { coordinates: "joda-time:joda-time:2.13.0", include: ["org.joda.time"] },
  jts: { coordinates: "org.locationtech.jts:jts-core:1.20.0", include: ["org.locationtech.jts"] },
  protobuf: { coordinates: "com.google.protobuf:protobuf-java:3.25.5", include: ["com.google.protobuf"] },
  re2j: { coordinates: "com.google.re2j:re2j:1.8", include: ["com.google.re2j"] },
  roaring: { coordinates: "org.roaringbitmap:RoaringBitmap:1.3.0", include: ["org.roaringbitmap"] },
  rxjava: { coordinates: "io.reactivex.rxjava3:rxjava:3.1.10", include: ["io.reactivex.rxjava3"] },
  saxon: { coordinates: "net.sf.saxon:Saxon-HE:12.5", include: ["net.sf.saxon"] },
  snakeyaml: { coordinates: "org.yaml:snakeyaml:2.3", include: ["org.yaml.snakeyaml"] },
  woodstox: { coordinates: "com.fasterxml.woodstox:woodstox-core:7.1.0", include: ["com.ctc.wstx"] },
};

export const PROGRAM_NAMES: string[] = Object.keys(SUBJECTS);
export const LESSON_NAMES: string[] = Object.keys(LESSONS);

export interface Program extends Subject {
  name: string;
  /** The folder of its sources. */
  sources: string;
  /** What its sources depend on: `settings.classpath` for an analysis. */
  classpath: string[];
  jar: string;
  inputs: readonly Input[];
  /** Where `npm run corpus` puts the recording of each input. */
  recordings: Record<Input, string>;
}

const corpusRoot = path.join(cacheRoot, "corpus");

/** Downloads it on first use. */
export function corpusProgram(name: string): Program {
  const subjects = { ...SUBJECTS, ...LESSONS };
  if (!Object.hasOwn(subjects, name))
    throw new Error(`No program '${name}'. There are: ${Object.keys(subjects).join(", ")}`);
  const { sources, jar, dependencies } = fetchLibrary(subjects[name]);
  const inputs = name in LESSONS ? INPUTS.slice(0, 1) : INPUTS;
  const recording = (input: Input): string => path.join(corpusRoot, "recordings", `${name}-${input}.recording`);
  const recordings = { a: recording("a"), b: recording("b"), c: recording("c") };
  return { ...subjects[name], name, sources, classpath: dependencies, jar, inputs, recordings };
}

/** The named programs, or all of them if none is named. */
export function corpusPrograms(names: string[] = []): Program[] {
  return (names.length > 0 ? names : PROGRAM_NAMES).map(corpusProgram);
}

/** Compiles the workload if it has changed, and gives the command that runs it. Scale 1 takes a few seconds. */
export function javaCommand(program: Program, jdk: Jdk, input: Input, scale = 1): string[] {
  const mainClass = `${program.name[0].toUpperCase()}${program.name.slice(1)}Workload`;
  const classes = path.join(corpusRoot, "workloads", program.name);
  const classpath = [classes, program.jar, ...program.classpath].join(path.delimiter);
  const own =
    program.name in LESSONS
      ? [`training/workloads/${mainClass}`, "training/workloads/Lesson"]
      : [`corpus/workloads/${mainClass}`];
  const files = [...own, "corpus/workloads/Workload"].map((name) =>
    path.join(projectRoot, "server/tools", `${name}.java`),
  );
  const compiled = path.join(classes, "workloads", `${mainClass}.class`);
  if (!existsSync(compiled) || files.some((file) => statSync(file).mtimeMs > statSync(compiled).mtimeMs)) {
    mkdirSync(classes, { recursive: true });
    const options = ["--release", "17", "-encoding", "UTF-8", "-proc:none", "-cp", classpath, "-d", classes];
    execFileSync(jdk.javac, [...options, ...files], { stdio: "pipe" });
  }
  return [jdk.java, "-Xmx1g", "-cp", classpath, `workloads.${mainClass}`, input, String(scale)];
}
