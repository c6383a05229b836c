/** A glance at one Java file, to learn where its source tree starts. */
import { entriesOrNone, textOrEmpty } from "../host/files";
import { path } from "../host/paths";
import { declaresClasses } from "./markers";

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)/g;
const PACKAGE_LINE = /^\s*package\s([^;]*);/;

export function javaWithoutComments(file: string): string {
  return textOrEmpty(file).replace(COMMENT, " ");
}

/** Where the package folders of the file start. Nothing in the default package, or if its folders don't match. */
export function sourceRootOf(file: string): string | undefined {
  const packageName = PACKAGE_LINE.exec(javaWithoutComments(file))?.[1].replace(/\s/g, "");
  if (!packageName) return undefined;
  let folder = path.dirname(file);
  for (const part of packageName.split(".").reverse()) {
    if (path.basename(folder).normalize() !== part.normalize()) return undefined;
    folder = path.dirname(folder);
  }
  return folder;
}

/** One of the Java files that are least deep in the folder. */
export function firstJavaFile(top: string): string | undefined {
  const queue = [top];
  for (const folder of queue) {
    for (const entry of entriesOrNone(folder)) {
      if (isNeverSource(entry.name)) continue;
      if (entry.isDirectory()) queue.push(path.join(folder, entry.name));
      else if (declaresClasses(entry.name)) return path.join(folder, entry.name);
    }
  }
  return undefined;
}

export function isNeverSource(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}
