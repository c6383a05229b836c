/** The files of a workspace and what each can see. Plain data, so that it can be sent to workers. */
import { greatest } from "d3-array";
import type { Problem } from "../protocol/report";
import type { LombokConfig } from "../symbols/lombok/config";
import { isWithin } from "../host/files";

export interface Project {
  modules: Module[];
  problems: Problem[];
}

/** Paths are absolute. File lists are sorted, and no file is in two modules. */
export interface Module {
  /** Its classes stand for those of the JDK, and have their ids. */
  isModel?: boolean;
  root: string;
  /** The Java files to analyse. */
  sources: string[];
  /** Java files that only serve to resolve names: generated sources, and the neighbours of a file given alone. */
  supportingSources: string[];
  /** Indexes of the modules that it depends on, nearest first. A class name is looked up in these before the rest. */
  dependencies: number[];
  /** Jars and class folders, in lookup order. */
  classpath: string[];
  /** What the build files say of compiling. Of those whose folders hold a file, the innermost counts. */
  compilations?: Compilation[];
  /** For each folder with Java files in which a `lombok.config` sets something. */
  lombok?: Record<string, LombokConfig>;
}

/** Versions are feature releases, such as 8 or 17, and are absent where the build doesn't say. */
export interface Compilation {
  folder: string;
  /** The version that the class files are for. */
  target?: number;
  /** The version of javac. */
  compiler?: number;
}

export function compilationOf({ compilations = [] }: Module, file: string): Compilation | undefined {
  const around = compilations.filter(({ folder }) => isWithin(file, folder));
  return greatest(around, ({ folder }) => folder.length);
}
