import { statSync } from "../../host/files";
import { CLASS_SUFFIX, type ClassStore, packageOf } from "./class-store";
import { forEachZipEntry, readZipEntry, type ZipEntry } from "./zip";

const VERSIONED_FOLDER = /^META-INF\/versions\/(\d+)\//;

interface Index {
  /** Tells whether the jar has been written since. */
  stamp?: string;
  classes: Map<string, ZipEntry>;
}

/**
 * Most jars of a class path are never used, so at first only the names of its packages are kept.
 * The first lookup in one of those packages lists the jar again, to keep its classes.
 */
export function openJar(file: string): ClassStore {
  const packages = new Set<string>();
  forEachClass(file, (binaryName) => packages.add(packageOf(binaryName)));
  let index: Index | undefined;
  return {
    read(binaryName) {
      if (index ? !index.classes.has(binaryName) : !packages.has(packageOf(binaryName))) return undefined;
      const stamp = stampOf(file);
      if (!index || index.stamp !== stamp) {
        // Set first, so that a jar that can no longer be listed fails once and is then empty.
        index = { stamp, classes: new Map() };
        index.classes = indexClasses(file);
      }
      const entry = index.classes.get(binaryName);
      return entry && readZipEntry(file, entry);
    },
  };
}

function stampOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

/**
 * The versions of a class in a multi-release jar have the same API, so the oldest serves.
 * Some classes, and often `module-info`, are only in a versioned folder.
 */
function indexClasses(file: string): Map<string, ZipEntry> {
  const classes = new Map<string, ZipEntry>();
  const releases = new Map<string, number>();
  forEachClass(file, (binaryName, entry, release) => {
    if (release >= (releases.get(binaryName) ?? Infinity)) return;
    classes.set(binaryName, entry);
    releases.set(binaryName, release);
  });
  return classes;
}

function forEachClass(file: string, visit: (binaryName: string, entry: ZipEntry, release: number) => void): void {
  forEachZipEntry(file, (name, entry) => {
    if (!name.endsWith(CLASS_SUFFIX)) return;
    const [folder, release] = VERSIONED_FOLDER.exec(name) ?? ["", 0];
    visit(name.slice(folder.length, -CLASS_SUFFIX.length).replaceAll("/", "."), entry, Number(release));
  });
}
