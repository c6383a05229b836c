/** Which files a workspace holds: those under its roots, and open files from elsewhere. */
import { path } from "../host/paths";
import type { Problem } from "../protocol/report";
import { discoverProject, type DiscoveryOptions } from "../project/discover";
import { identityOf, statOf } from "../host/files";
import type { Module } from "../project/project";

export interface Contents {
  modules: Module[];
  /** The modules as they would be with no file open from outside the roots. */
  rootModules: Module[];
  /** Each path by itself, so that one copy of it can serve. */
  sources: Map<string, string>;
  supporting: Set<string>;
  problems: Problem[];
}

export const NO_CONTENTS: Contents = {
  modules: [],
  rootModules: [],
  sources: new Map(),
  supporting: new Set(),
  problems: [],
};

export async function discoverContents(
  roots: string[],
  openFiles: string[],
  options: DiscoveryOptions,
): Promise<Contents> {
  const underRoots = await discoverProject(roots, options);
  const found = new Set(
    underRoots.modules.flatMap(({ sources, supportingSources }) => [...sources, ...supportingSources]),
  );
  const loose = openFiles.filter((file) => path.isAbsolute(file) && !found.has(file) && statOf(file));
  const { modules, problems } = loose.length > 0 ? await discoverProject([...roots, ...loose], options) : underRoots;
  return {
    modules,
    rootModules: underRoots.modules,
    sources: new Map(modules.flatMap(({ sources }) => sources.map((file) => [file, file] as const))),
    supporting: new Set(modules.flatMap(({ supportingSources }) => supportingSources)),
    problems,
  };
}

/** The path under which the contents hold the same file. */
export function otherPathTo(file: string, { sources, supporting }: Contents): string | undefined {
  const identity = identityOf(file);
  return [...sources.keys(), ...supporting].find((each) => identityOf(each) === identity);
}
