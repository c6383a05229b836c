/** javac also searches what the `Class-Path` of a jar's manifest names. */
import { isFile, isSharedFolder, statOf, unlessFailing } from "../host/files";
import { fileURLToPath, path, pathToFileURL } from "../host/paths";
import { readZipText } from "./libraries/zip";
import { memoize } from "./memoize";
import type { Trust } from "./trust";

/** Returns a function that puts, after each jar of a class path, what it names. Each entry comes once. */
export function createManifestFollower({ mayOpen }: Trust): (classpath: string[]) => string[] {
  const namedBy = memoize((jar: string): string[] => {
    // A jar that can't be read is reported when a class is looked for in it.
    const manifest = (isFile(jar) && unlessFailing(() => readZipText(jar, "META-INF/MANIFEST.MF"))) || "";
    return (
      classPathOf(manifest)
        .flatMap((url) => unlessFailing(() => path.resolve(fileURLToPath(new URL(url, pathToFileURL(jar))))) ?? [])
        .filter((entry) => (mayOpen(entry) || !mayOpen(jar)) && statOf(entry))
        // Many jars name `.`, and a whole home folder is no library.
        .filter((entry) => !isSharedFolder(entry))
    );
  });
  return (classpath) => {
    const entries = new Set<string>();
    const pending = classpath.toReversed();
    for (let entry = pending.pop(); entry !== undefined; entry = pending.pop()) {
      if (entries.has(entry)) continue;
      entries.add(entry);
      pending.push(...namedBy(entry).toReversed());
    }
    return [...entries];
  };
}

/** The main section ends at the first empty line, and a line that starts with a space continues the one before. */
function classPathOf(manifest: string): string[] {
  const [main] = manifest.replace(/\r\n?/g, "\n").replaceAll("\n ", "").split("\n\n");
  return /^Class-Path: (.*)/im.exec(main)?.[1].match(/\S+/g) ?? [];
}
