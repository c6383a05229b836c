import ignore, { type Ignore } from "ignore";
import { ancestorsOf, childPath, statOf, textOrEmpty } from "../host/files";
import { path } from "../host/paths";
import type { Has } from "./markers";

/** The `.gitignore` files that apply in a folder, innermost first. */
export type IgnoreRules = readonly { folder: string; patterns: Ignore }[];

/** The rules that reach `start` from above: from the top of its repository or, outside any, of its project. */
export function rulesAbove(start: string, projectRoot: string): IgnoreRules {
  const ancestors = ancestorsOf(start);
  const repository = ancestors.findIndex((folder) => statOf(path.join(folder, ".git")));
  const top = repository >= 0 ? repository : ancestors.indexOf(projectRoot);
  return ancestors.slice(1, top + 1).map(readRules);
}

export function rulesInside(folder: string, has: Has, outer: IgnoreRules): IgnoreRules {
  // A file that ignores a folder which is entered all the same would go on to ignore everything in it.
  const inherited = has(".git") ? [] : outer.filter((rules) => !verdict(rules, folder, true).ignored);
  return has(".gitignore") ? [readRules(folder), ...inherited] : inherited;
}

export function isIgnored(file: string, isFolder: boolean, allRules: IgnoreRules): boolean {
  for (const rules of allRules) {
    const { ignored, unignored } = verdict(rules, file, isFolder);
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readRules(folder: string): IgnoreRules[number] {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
  return { folder, patterns: patterns.add(textOrEmpty(path.join(folder, ".gitignore"))) };
}

function verdict({ folder, patterns }: IgnoreRules[number], file: string, isFolder: boolean): ignore.TestResult {
  const relative = file.slice(childPath(folder, "").length).replaceAll(path.sep, "/");
  return patterns.test(isFolder ? `${relative}/` : relative);
}
