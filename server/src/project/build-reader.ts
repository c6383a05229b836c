/** What is asked of each build tool's files, and what reading them takes. */
import type { Problem } from "../protocol/report";
import type { Compilation } from "./project";
import type { PomReader } from "./maven/pom";
import type { ModuleFolder, Needs } from "./modules";
import type { Trust } from "./trust";

export interface BuildContext extends Trust {
  readPom: PomReader;
  problems: Problem[];
}

/** Where a module keeps what, and how it is compiled. */
export interface SourceSets {
  sourceFolders: string[];
  resourceFolders: string[];
  compilations: Compilation[];
}

export interface BuildReader {
  needsOf: (module: ModuleFolder) => Needs;
  sourceSetsOf: (module: ModuleFolder) => SourceSets;
}

/** 8 from `1.8` or `8`, 17 from `17.0.2`. */
export function featureRelease(version: string | undefined): number | undefined {
  const feature = /^(?:1\.)?(\d+)(?:\.\d+)*$/.exec(version?.trim() ?? "")?.[1];
  return feature === undefined ? undefined : Number(feature);
}
