/** The file system. For most of the small questions here, something that can't be read is the same as absent. */
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Position, Problem } from "../protocol/report";

export {
  closeSync,
  type Dirent,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
export { type FileHandle, open } from "node:fs/promises";

const decoder = new TextDecoder();

export function unlessFailing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

export function statOf(file: string): Stats | undefined {
  return unlessFailing(() => statSync(file, { throwIfNoEntry: false }));
}

export function isFile(file: string): boolean {
  return statOf(file)?.isFile() ?? false;
}

export function realPathOf(file: string): string {
  return unlessFailing(() => realpathSync.native(file)) ?? file;
}

/** The same for every path to one file or folder: through links, and in any letter case that its disk accepts. */
export function identityOf(file: string): string {
  const stats = unlessFailing(() => statSync(file, { bigint: true }));
  // Some network drives give no file numbers: all are zero, or all ones.
  return stats && ![0n, -1n].includes(BigInt.asIntN(64, stats.ino)) ? `${stats.dev} ${stats.ino}` : realPathOf(file);
}

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function readText(file: string): string {
  return decodeText(readFileSync(file));
}

/** For what a command printed. PowerShell redirects output as UTF-16. */
export function decodeOutput(bytes: Buffer): string {
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8").replace(/^\ufeff/, "");
}

export function textOrEmpty(file: string): string {
  return (isFile(file) && unlessFailing(() => readText(file))) || "";
}

export function readEntries(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function entriesOrNone(folder: string): Dirent[] {
  return unlessFailing(() => readEntries(folder)) ?? [];
}

/** `path.join` normalises, which is a large part of the time of a walk. */
export function childPath(folder: string, name: string): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

/** The folder itself, then each one above it. */
export function ancestorsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** A folder is within itself. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(childPath(folder, ""));
}

/** Of several candidates, the one that shares most of its path with `folder`. */
export function closestTo<T extends { root: string }>(folder: string, candidates: T[]): T | undefined {
  for (const ancestor of ancestorsOf(folder)) {
    const closest = candidates.find(({ root }) => isWithin(root, ancestor));
    if (closest) return closest;
  }
  return candidates[0];
}

/** The home and temporary folders, and those above them, hold unrelated things and are never taken for a project. */
export function isSharedFolder(folder: string): boolean {
  const real = realPathOf(folder);
  const shared = [os.homedir(), os.tmpdir(), path.resolve("/tmp")];
  return real === path.dirname(real) || shared.some((place) => isWithin(realPathOf(place), real));
}

export function fileProblem(file: string, message: string, line = 1, column = 1): Problem {
  return { file, line, column, length: 0, kind: "file", message };
}

/** The XML and TOML parsers' errors say where. */
export function buildFileProblem(file: string, { message, line, column }: Error & Partial<Position>): Problem {
  const reason = message.split("\n")[0];
  return fileProblem(file, `This file can't be read, so some libraries may be missing. ${reason}`, line, column);
}
