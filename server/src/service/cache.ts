/** A disposable cache of whole runs. Whatever goes wrong with it only costs time. */
import envPaths from "env-paths";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { JDK_SIGNATURES, WORKER_SCRIPT } from "../host/installation";
import type { Analysis } from "./engine/engine";
import { entriesOrNone, unlessFailing } from "../host/files";
import { hash } from "../host/hash";
import { clearLeftovers, isRunning, removeTemporary, replaceFile } from "../host/temporary";
import type { Configuration } from "./workers/messages";

/** The newest run is kept whatever its size. */
const MAX_BYTES = 1e9;
const ENDING = ".oopredict-cache";
/** The temporary files of version 0.1, with the id of their process. */
const OLD_TEMPORARY = /\.oopredict-cache\.(\d+)\.oopredict-cache$/;
const CHECKSUM_LENGTH = hash("").length;

export interface Run<Output> {
  analyses: Analysis[];
  output: Output;
}

export interface RunCache<Output> {
  /** The earlier run, if nothing but the analysed files themselves has changed since. */
  previous: Run<Output> | undefined;
  /** The files whose content is not what that run saw. */
  changed: string[];
  save(run: Run<Output>): void;
}

interface Entry<Output> extends Run<Output> {
  environment: string;
  contents: Map<string, string>;
}

function contentHash(file: string): string {
  return unlessFailing(() => hash(readFileSync(file))) ?? "";
}

/** Jars are too large to read, so their size and times stand for their content. */
function libraryStamp(entry: string): string {
  const stats = statSync(entry);
  if (!stats.isDirectory()) return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  const files = readdirSync(entry, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".class"));
  return files.map((file) => `${file} ${libraryStamp(path.join(entry, file))}`).join();
}

function environmentOf(configuration: Configuration): string {
  const { modules, settings } = configuration;
  const contents = [
    WORKER_SCRIPT,
    JDK_SIGNATURES,
    ...(settings.profile ? [settings.profile] : []),
    ...modules.flatMap((module) => module.supportingSources),
  ].map(contentHash);
  const libraries = [...new Set(modules.flatMap(({ classpath }) => classpath))].map((entry) =>
    unlessFailing(() => libraryStamp(entry)),
  );
  return hash(JSON.stringify([process.version, modules, settings, contents, libraries]));
}

export function openCache<Output>(inputs: string[], configuration: Configuration, files: string[]): RunCache<Output> {
  const folder = process.env.OOPREDICT_CACHE_DIR ?? envPaths("oopredictor", { suffix: "" }).cache;
  clearUnfinished(folder);
  const cacheFile = path.join(folder, hash(JSON.stringify([inputs.toSorted(), configuration.settings])) + ENDING);
  const environment = environmentOf(configuration);
  const contents = new Map(files.map((file) => [file, contentHash(file)]));
  const stored = unlessFailing(() => read<Output>(cacheFile));
  const entry = stored?.environment === environment ? stored : undefined;
  const changed = files.filter((file) => entry?.contents.get(file) !== contents.get(file));
  return {
    previous: entry,
    changed,
    save(run) {
      // A file that was edited during the run may have been analysed in either state.
      const isSettled = changed.every((file) => contentHash(file) === contents.get(file));
      if (isSettled) unlessFailing(() => write(cacheFile, { environment, contents, ...run }));
    },
  };
}

function clearUnfinished(folder: string): void {
  clearLeftovers(folder);
  for (const { name } of entriesOrNone(folder)) {
    const pid = OLD_TEMPORARY.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) removeTemporary(path.join(folder, name));
  }
}

function read<Output>(file: string): Entry<Output> | undefined {
  const bytes = readFileSync(file);
  const payload = bytes.subarray(CHECKSUM_LENGTH);
  return bytes.toString("latin1", 0, CHECKSUM_LENGTH) === hash(payload)
    ? (deserialize(payload) as Entry<Output>)
    : undefined;
}

function write(file: string, entry: Entry<unknown>): void {
  const folder = path.dirname(file);
  const payload = serialize(entry);
  // It holds names and conditions from the user's code.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  replaceFile(file, Buffer.concat([Buffer.from(hash(payload)), payload]), { mode: 0o600, flush: false });

  const others = readdirSync(folder)
    .filter((name) => name.endsWith(ENDING) && name !== path.basename(file))
    .map((name) => ({ name, stats: statSync(path.join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let total = payload.length;
  for (const { name, stats } of others) if ((total += stats.size) > MAX_BYTES) rmSync(path.join(folder, name));
}
