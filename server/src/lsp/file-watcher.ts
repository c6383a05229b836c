/** Watches what the client does not: the folders above the workspace's, and those too if it can't watch at all. */
import path from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isNeverSource } from "../project/probe";
import { projectFoldersFrom } from "../project/surroundings";
import { isWatchedFile } from "./watched-files";

/** A checkout changes many files, and each batch may start a search of the workspace. */
const BATCH_MS = 100;

const isMavenOptions = (folderName: string): boolean => folderName === ".mvn";

export interface FileWatcher {
  setRoots: (roots: string[]) => void;
  close: () => void;
}

export function createFileWatcher(
  clientWatchesRoots: boolean,
  onChanged: (paths: string[]) => void,
  onError: (error: unknown) => void,
): FileWatcher {
  const watchers: FSWatcher[] = [];
  const changed = new Set<string>();
  let hasFailed = false;

  function note(file: string): void {
    if (changed.size === 0) setTimeout(flush, BATCH_MS).unref();
    changed.add(file);
  }

  function flush(): void {
    const paths = [...changed];
    changed.clear();
    onChanged(paths);
  }

  function start(folders: string[], entersFolder: (name: string) => boolean): FSWatcher {
    return watch(folders, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (file, stats) =>
        stats !== undefined &&
        !stats.isSymbolicLink() &&
        !(stats.isDirectory()
          ? folders.includes(path.normalize(file)) || entersFolder(path.basename(file))
          : isWatchedFile(file)),
    })
      .on("all", (_event, file) => note(file))
      .on("error", (error) => {
        if (!hasFailed) onError(error);
        hasFailed = true;
      });
  }

  function close(): void {
    for (const watcher of watchers.splice(0)) void watcher.close();
  }

  return {
    close,
    setRoots(roots) {
      close();
      const above = [...new Set(roots.flatMap((root) => projectFoldersFrom(root).slice(1)))];
      if (above.length > 0) watchers.push(start(above, isMavenOptions));
      if (roots.length > 0 && !clientWatchesRoots)
        watchers.push(start(roots, (name) => isMavenOptions(name) || !isNeverSource(name)));
    },
  };
}
