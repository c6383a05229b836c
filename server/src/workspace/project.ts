/** The files of a workspace and what each can see. Plain data, so that it can be sent to workers. */
import type { Problem } from "../protocol/report";

export interface Project {
  modules: Module[];
  problems: Problem[];
}

/** Paths are absolute. File lists are sorted, and no file is in two modules. */
export interface Module {
  root: string;
  /** The Java files to analyse. */
  sources: string[];
  /** Java files that only serve to resolve names: generated sources, and the neighbours of a file given alone. */
  supportingSources: string[];
  /** Indexes of the modules that it depends on, nearest first. A class name is looked up in these before the rest. */
  dependencies: number[];
  /** Jars and class folders, in lookup order. */
  classpath: string[];
}
