import { statSync } from "node:fs";
import path from "node:path";
import { FileChangeType, type FileEvent, type FileSystemWatcher, WatchKind } from "vscode-languageserver";
import { PROJECT_FILE } from "../protocol/settings";
import { affectsProject, PROJECT_FILES } from "../project/discover";
import { pathOf } from "./convert";

export const WATCHERS: FileSystemWatcher[] = [
  { globPattern: `**/{${["*.java", PROJECT_FILE, ...PROJECT_FILES].join(",")}}` },
  // A folder that is deleted or renamed gives one event, and none for the files in it.
  { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
];

function isFolder(file: string): boolean {
  try {
    return statSync(file).isDirectory();
  } catch {
    return false;
  }
}

export function isWatchedFile(file: string): boolean {
  return file.endsWith(".java") || path.basename(file) === PROJECT_FILE || affectsProject(file);
}

function matters(file: string, type: FileChangeType): boolean {
  if (file.split(path.sep).includes(".git")) return false;
  if (isWatchedFile(file)) return true;
  // What is gone may have been a folder. A clean build deletes class files by the thousand.
  if (type === FileChangeType.Deleted) return !file.endsWith(".class");
  return type === FileChangeType.Created && isFolder(file);
}

export function changedPaths(events: FileEvent[]): string[] {
  const paths = events.flatMap(({ uri, type }) => {
    const file = pathOf(uri);
    return file !== undefined && matters(file, type) ? [file] : [];
  });
  return [...new Set(paths)];
}
