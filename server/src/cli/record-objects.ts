/** `record --objects`: turns the last window that a JVM logged, and the dump that goes with it, into parts of a recording. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { InvalidArgumentError } from "commander";
import { greatest, groups } from "d3-array";
import { entriesOrNone, statOf } from "../host/files";
import { counted } from "../present/wording";
import { readSurveyedDump } from "../profile/heaps/dump";
import { encodeHeap } from "../profile/heaps/section";
import { decodeLog } from "../profile/objects/log";
import { encodeWindow } from "../profile/objects/section";
import type { HeapSections } from "../profile/recordings/heap-part";
import { capture } from "../simulate/capture";
import { readingMeter } from "./record-heap";
import { say } from "./terminal";

export const DEFAULT_WINDOW = 4_000_000;
const WINDOW = { min: 1_000, max: 50_000_000 };
/** A window's files are named `JVM.NUMBER.window` and `JVM.NUMBER.hprof`. The first is written last. */
const ENDING = ".window";
/** Of the time that it takes. */
const READING = 60;

export function parseWindow(text: string): number {
  const [, digits, unit] = /^(\d+(?:\.\d+)?)([km]?)$/i.exec(text.replace(/[_,](?=\d{3})/g, "")) ?? [];
  const accesses = Math.round(Number(digits) * ({ k: 1e3, m: 1e6 }[unit?.toLowerCase()] ?? 1));
  if (!(accesses >= WINDOW.min && accesses <= WINDOW.max))
    throw new InvalidArgumentError("Give a number of accesses from 1k to 50M.");
  return accesses;
}

export function parseMethod(text: string): string {
  const name = /^[\p{ID_Continue}$.]+#([\p{ID_Continue}$]+|<init>)/u.exec(text.trim())?.[0];
  if (!name || !/^(\(.*\))?$/.test(text.trim().slice(name.length)))
    throw new InvalidArgumentError("Give a class and a method, such as Index#lookUp or com.example.Index#lookUp.");
  return name;
}

/** Of the JVM whose heap was largest. If there is none, it says why. */
export async function takeObjects(folder: string, from: string | undefined): Promise<HeapSections | undefined> {
  const windows = entriesOrNone(folder).flatMap(({ name }) =>
    name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : [],
  );
  const latest = groups(windows, (name) => name.split(".")[0]).map(([, own]) =>
    path.join(
      folder,
      greatest(own, (name) => Number(name.split(".")[1]))!,
    ),
  );
  const chosen = greatest(latest, (file) => statOf(`${file}.hprof`)?.size ?? 0);
  if (chosen === undefined) {
    const why = from ? `${from} was never called, or its JVM left no window` : "no JVM left a window of accesses";
    return void say(`${why}, so the recording has no objects`);
  }
  if (latest.length > 1) say(`of the windows of ${latest.length} JVMs, the one with the largest heap is kept`);
  const progress = readingMeter();
  try {
    const dump = await readSurveyedDump(`${chosen}.hprof`, (share) =>
      progress(Math.floor(READING * share), 100, "Read"),
    );
    const { graph, window } = capture(dump, decodeLog(readFileSync(chosen + ENDING)), from);
    const sections = { heap: encodeHeap(graph), objects: encodeWindow(window) };
    progress(100, 100, "Read");
    if (window.isShrunk) {
      const length = counted(window.site.length - window.leadIn, "access", "accesses");
      say(`the heap had no room for the whole window, so it shrank to ${length}. A larger -Xmx gives a longer one`);
    }
    return sections;
  } catch (error) {
    progress(100, 100, "Read");
    return void say(`the recording has no objects: ${(error as Error).message}`);
  }
}
