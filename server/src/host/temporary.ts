/** Temporary files and folders. Each is named for its process, so that a later run can clear what a killed one left. */
import { closeSync, fsyncSync, mkdtempSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import path from "node:path";
import { threadId } from "node:worker_threads";
import { entriesOrNone, statOf, unlessFailing } from "./files";
import { hash } from "./hash";

const HOST = Buffer.from(hash(hostname())).toString("hex", 0, 6);
const PREFIX = `.oopredict-${HOST}-${process.pid}-`;
const TEMPORARY = /^\.oopredict-(?<host>[0-9a-f]{12})-(?<pid>\d+)-\w+$/;
/** Another machine or container may share the folder, and its processes can't be asked after. */
const MAX_FOREIGN_AGE_MS = 24 * 3_600_000;

/** A negative id is that of a process group. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** What can't be removed now is left to a later run. */
export function removeTemporary(file: string): void {
  unlessFailing(() => rmSync(file, { recursive: true, force: true }));
}

export function clearLeftovers(folder: string): void {
  for (const { name } of entriesOrNone(folder)) {
    const owner = TEMPORARY.exec(name)?.groups;
    if (!owner) continue;
    const file = path.join(folder, name);
    const isOld = Date.now() - (statOf(file)?.mtimeMs ?? Infinity) > MAX_FOREIGN_AGE_MS;
    if (owner.host === HOST ? !isRunning(Number(owner.pid)) : isOld) removeTemporary(file);
  }
}

export function temporaryFolder(): string {
  clearLeftovers(tmpdir());
  return mkdtempSync(path.resolve(tmpdir(), PREFIX));
}

/** Gives a temporary folder a name under which it is never cleared, and returns its path. */
export function keepTemporary(folder: string): string {
  const kept = path.join(path.dirname(folder), path.basename(folder).replace(PREFIX, "oopredict-kept-"));
  renameSync(folder, kept);
  return kept;
}

/** A reader sees the old file or the new one, never a part of either. A write that is cut short throws. */
export function replaceFile(file: string, pieces: Uint8Array[], { mode = 0o666, flush = true } = {}): void {
  const temporary = path.join(path.dirname(file), `${PREFIX}tmp${threadId}`);
  try {
    const descriptor = openSync(temporary, "w", mode);
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece);
      if (flush) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, file);
  } finally {
    removeTemporary(temporary);
  }
}
