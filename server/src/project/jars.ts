/** Jars that are named directly or kept in the project. */
import type { Problem } from "../protocol/report";
import { entriesOrNone, fileProblem, isSharedFolder, statOf } from "../host/files";
import { path } from "../host/paths";
import type { Trust } from "./trust";

const LIBRARY_FOLDERS = ["lib", "libs"];
const MAX_LIBRARY_DEPTH = 3;

/** As `java -cp` reads them: `dir/*` stands for the jars in `dir`. */
export function expandClasspath(entries: string[], problems: Problem[]): string[] {
  return entries
    .filter((entry) => entry !== "")
    .flatMap((entry) => {
      const isWildcard = path.basename(entry) === "*";
      const place = path.resolve(isWildcard ? path.dirname(entry) : entry);
      if (statOf(place)) return isWildcard ? jarsIn(place, 0) : [place];
      problems.push(fileProblem(place, "This class path entry does not exist."));
      return [];
    });
}

export function libraryJarsOf(root: string, mayOpen: Trust["mayOpen"]): string[] {
  return isSharedFolder(root)
    ? []
    : jarsUnder(
        LIBRARY_FOLDERS.map((name) => path.join(root, name)),
        mayOpen,
      );
}

export function jarsUnder(folders: string[], mayOpen: Trust["mayOpen"]): string[] {
  return folders.filter(mayOpen).flatMap((folder) => jarsIn(folder).filter(mayOpen));
}

function jarsIn(folder: string, depth: number = MAX_LIBRARY_DEPTH): string[] {
  return entriesOrNone(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? jarsIn(file, depth - 1) : [];
    return /\.jar$/i.test(entry.name) ? [file] : [];
  });
}
