import { readdirSync, readFileSync, statSync } from "../../host/files";
import { path } from "../../host/paths";
import { CLASS_SUFFIX, type ClassStore, packageOf } from "./class-store";

/** Each package is listed once. Misses then cost no system call, and case counts on every file system. */
export function openClassFolder(root: string): ClassStore {
  const filesByPackage = new Map<string, Set<string>>();
  const folderOf = (packageName: string): string => path.join(root, ...packageName.split("."));
  return {
    read(binaryName) {
      const packageName = packageOf(binaryName);
      let files = filesByPackage.get(packageName);
      if (!files) filesByPackage.set(packageName, (files = listFiles(folderOf(packageName))));
      if (files.size === 0) return undefined;
      const file = binaryName.slice(binaryName.lastIndexOf(".") + 1) + CLASS_SUFFIX;
      return files.has(file) ? readFileSync(path.join(folderOf(packageName), file)) : undefined;
    },
  };
}

function listFiles(folder: string): Set<string> {
  try {
    return new Set(statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : []);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return new Set();
    throw error;
  }
}
