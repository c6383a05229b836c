/** Turns the parts that a command's JVMs wrote into one recording, and never loses them. */
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { realpathSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import type { Recording } from "../profile/recording";
import { ancestorsOf, entriesOrNone, statOf, unlessFailing } from "../host/files";
import { type HeapSections, withHeapParts } from "../profile/recordings/heap-part";
import { mergeRecordings } from "../profile/recordings/merge";
import { isRecording, readRecording } from "../profile/recordings/read";
import { encodeRecording, writeRecording } from "../profile/recordings/write";
import { clearLeftovers, keepTemporary, removeTemporary, replaceFile } from "../host/temporary";
import { say, shortPath, UsageError } from "./terminal";

export interface FinishedRun {
  /** Holds a file for each JVM. */
  folder: string;
  exitCode: number;
  heap?: HeapSections;
  hasUnrecordedJvms: boolean;
}

const SKIPPED_SHOWN = 10;

function isWritableFolder(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/** Fails before the run rather than after it. Returns the file to replace, behind any link. */
export function checkOutput(output: string): string {
  const existing = statOf(output);
  if (existing && !(existing.isFile() && existing.size === 0) && !isRecording(output)) {
    throw new UsageError(`${output} exists and is not a recording. Choose another --output.`);
  }
  const file = existing ? realpathSync(output) : path.resolve(output);
  // Those that are missing are made when it is saved.
  const folder = ancestorsOf(path.dirname(file)).find((each) => existsSync(each)) ?? path.dirname(file);
  if (!isWritableFolder(folder)) throw new UsageError(`${folder} is not a folder that can be written to.`);
  return file;
}

/** A command that fails may have recorded next to nothing, so it never replaces an earlier recording. */
function destinationOf(output: string, exitCode: number): string {
  if (exitCode === 0 || !isRecording(output)) return checkOutput(output);
  const { dir, name, ext } = path.parse(output);
  say(`the command failed, so ${shortPath(output)} is left as it was`);
  return checkOutput(path.join(dir, `${name}.failed${ext}`));
}

function partsIn(folder: string): string[] {
  return entriesOrNone(folder)
    .filter(({ name }) => name.endsWith(".recording"))
    .map(({ name }) => path.join(folder, name));
}

const isEmpty = ({ methods, skipped }: Recording): boolean => methods.length === 0 && skipped.length === 0;

/** A JVM that loaded nothing to record, as a build tool's does, is neither counted nor waited for. */
function merge(parts: string[]): { recording: Recording; jvms: number } {
  let jvms = 0;
  const recording = mergeRecordings(parts, (file) => {
    const part = readRecording(file, { traces: parts.length > 1 });
    if (isEmpty(part)) return { ...part, partial: false };
    jvms++;
    return part;
  });
  return { recording, jvms };
}

function report(recording: Recording, jvms: number, file: string, heap: HeapSections | undefined): void {
  const { skipped, methods, partial } = recording;
  for (const entry of skipped.slice(0, SKIPPED_SHOWN)) say(`skipped ${entry.class}: ${entry.reason}`);
  if (skipped.length > SKIPPED_SHOWN) say(`skipped ${skipped.length - SKIPPED_SHOWN} more, named in the recording`);
  if (partial) say("a JVM was killed or is still running, so its part is its last snapshot");
  const ran = methods.filter((method) => method.calls > 0).length;
  const from = jvms > 1 ? ` from ${jvms} JVMs` : "";
  const more = heap?.objects ? ", the heap and a window of accesses to its objects" : heap ? " and the heap" : "";
  say(`recorded ${ran} ${ran === 1 ? "method" : "methods"}${from}${more} in ${shortPath(file)}`);
  if (heap?.objects) say(`to replay it, run: oopredict simulate SOURCES --recording ${shortPath(file)}`);
  else if (heap) say(`to see it, run: oopredict analyze SOURCES --profile ${shortPath(file)}`);
}

function whyNothing({ hasUnrecordedJvms }: FinishedRun, parts: string[]): string {
  if (parts.length > 0) return "the JVM loaded no class outside the JDK, or none that --include names.";
  if (hasUnrecordedJvms) return "no other JVM ran.";
  return "no JVM ran to its end or its first snapshot. Maven's and Gradle's own count only with --include.";
}

/** Renaming needs no room on the disk. Merging does, and without it the parts stay as they are. */
function keep({ folder, heap }: FinishedRun, recording: Recording | undefined): string {
  const kept = unlessFailing(() => keepTemporary(folder)) ?? folder;
  const parts = partsIn(kept);
  const file = path.join(kept, "oopredict.recording");
  try {
    if (parts.length === 1) renameSync(parts[0], file);
    else if (recording) writeRecording(file, recording);
  } catch {
    // The parts are whole recordings too.
  }
  if (!existsSync(file)) return `${kept}, as one recording for each JVM`;
  for (const part of parts) unlessFailing(() => rmSync(part));
  if (heap) unlessFailing(() => replaceFile(file, withHeapParts(readFileSync(file), heap)));
  return file;
}

/** Returns whether a recording was saved where it was wanted. Unless the run has to be kept, its folder is removed. */
export function saveRun(run: FinishedRun, output: string): boolean {
  const parts = partsIn(run.folder);
  let merged: ReturnType<typeof merge> | undefined;
  try {
    const { recording, jvms } = (merged = merge(parts));
    if (isEmpty(recording)) {
      say(`nothing was recorded: ${whyNothing(run, parts)}`);
    } else {
      const file = destinationOf(output, run.exitCode);
      mkdirSync(path.dirname(file), { recursive: true });
      clearLeftovers(path.dirname(file));
      const bytes = parts.length === 1 ? readFileSync(parts[0]) : encodeRecording(recording);
      replaceFile(file, run.heap ? withHeapParts(bytes, run.heap) : [bytes]);
      report(recording, jvms, file, run.heap);
    }
    removeTemporary(run.folder);
    return !isEmpty(recording);
  } catch (error) {
    say(`could not save ${shortPath(output)}: ${(error as Error).message}`);
    say(`the run is kept in ${keep(run, merged?.recording)}`);
    return false;
  }
}
