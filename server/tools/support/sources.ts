/** Unpacks and lists Java sources. */
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import AdmZip from "adm-zip";
import { globSync } from "tinyglobby";
import { cacheRoot, type Jdk, MissingToolError } from "./tools";

/** Absolute paths in a fixed order. Module descriptors hold no code, and would make javac demand a module path. */
export function javaFilesIn(folder: string): string[] {
  return globSync("**/*.java", { cwd: folder, absolute: true, ignore: ["**/module-info.java"] })
    .map((file) => path.normalize(file))
    .sort();
}

/** Unpacks the Java files under `prefix`, unless `folder` exists. An interrupted run leaves no `folder` behind. */
export function unpackSources(archive: string, folder: string, prefix = ""): string {
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}`;
  for (const entry of new AdmZip(archive).getEntries()) {
    if (!entry.entryName.startsWith(prefix) || !entry.entryName.endsWith(".java")) continue;
    const name = entry.entryName.slice(prefix.length);
    // META-INF holds second versions of classes, for other Java releases.
    if (name.startsWith("META-INF/") || name.includes("..")) continue;
    mkdirSync(path.dirname(path.join(partial, name)), { recursive: true });
    writeFileSync(path.join(partial, name), entry.getData());
  }
  if (!existsSync(partial)) throw new Error(`${archive} has no Java files under "${prefix}".`);
  if (existsSync(folder)) rmSync(partial, { recursive: true });
  else renameSync(partial, folder);
  return folder;
}

/** The folder with the sources of one of the JDK's own modules. */
export function jdkModuleSources(jdk: Jdk, module: string): string {
  const archive = path.join(jdk.home, "lib/src.zip");
  if (!existsSync(archive)) throw new MissingToolError(archive, "a JDK that ships its sources, such as Temurin");
  return unpackSources(archive, path.join(cacheRoot, "jdk", jdk.version, module), `${module}/`);
}
