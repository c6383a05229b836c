/** Reads a heap dump of any size, plain or gzipped. Whatever is wrong with its content, the error is a `ProfileError`. */
import { openBytes } from "../../host/byte-source";
import { ProfileError } from "../samples/samples";
import type { HeapGraph } from "./graph";
import { HEADER_BYTES, ID } from "./hprof";
import { linkDump } from "./link";
import { type Survey, surveyDump } from "./survey";
import { DumpCut, DumpDamaged, Window } from "./window";

const HPROF = "JAVA PROFILE ";
const OPENJ9 = "\0\x12portable heap dump";
/** Objects and their slots are numbered with 32 bits. */
const MAX_SLOTS = 2 ** 32 - 2 ** 20;
/** Of the time of both passes. */
const FIRST_PASS = 0.3;

/** Also for the kinds that are refused. */
export function startsLikeDump(start: string): boolean {
  return start.startsWith(HPROF) || start.startsWith(OPENJ9);
}

async function checkHeader(file: string, window: Window): Promise<void> {
  await window.has(HEADER_BYTES);
  const start = window.bytes.toString("latin1", 0, Math.min(window.end, HEADER_BYTES));
  const refusal = (what: string): ProfileError => new ProfileError(`${file} is ${what}`);
  if (start.startsWith(OPENJ9))
    throw refusal("an OpenJ9 heap dump (.phd), which names no fields. Make a dump on a HotSpot JVM.");
  if (!start.startsWith(HPROF)) throw refusal("gzipped, but is not a heap dump. Unpack it first.");
  if (start.startsWith(`${HPROF}1.0.3`))
    throw refusal("an Android heap dump. Android lays objects out differently: make a dump on a HotSpot JVM.");
  await window.need(HEADER_BYTES);
  const idBytes = window.view.getUint32(19);
  if (!/^1\.0\.[12]\0/.test(start.slice(HPROF.length)) || (idBytes !== 4 && idBytes !== ID))
    throw new DumpDamaged("its header is not that of a known version");
  if (idBytes !== ID) throw refusal("a heap dump of Android or of a 32-bit JVM. Make one on a 64-bit HotSpot JVM.");
}

async function withWindow<Result>(
  file: string,
  use: (window: Window) => Promise<Result>,
  onProgress?: (share: number) => void,
): Promise<Result> {
  const source = await openBytes(file);
  try {
    return await use(new Window(source, onProgress));
  } catch (error) {
    const { code = "", message } = error as Error & { code?: string };
    if (error instanceof DumpCut || code === "Z_BUF_ERROR")
      throw new ProfileError(`${file} is cut short, so it gives no figures. Copy or make the dump again.`);
    if (error instanceof DumpDamaged || code.startsWith("Z_"))
      throw new ProfileError(`${file} is damaged: ${message}.`);
    throw error;
  } finally {
    await source.close();
  }
}

/** It reads only the start. */
export function checkDump(file: string): Promise<void> {
  return withWindow(file, (window) => checkHeader(file, window));
}

export interface SurveyedDump {
  graph: HeapGraph;
  survey: Survey;
}

export async function readDump(file: string, onProgress?: (share: number) => void): Promise<HeapGraph> {
  return (await readSurveyedDump(file, onProgress)).graph;
}

/** With what the graph leaves out, such as addresses. */
export async function readSurveyedDump(file: string, onProgress?: (share: number) => void): Promise<SurveyedDump> {
  await checkDump(file);
  const survey = await withWindow(file, surveyDump, (share) => onProgress?.(FIRST_PASS * share));
  if (survey.slots > MAX_SLOTS)
    throw new ProfileError(`${file} has more than 4 billion fields and elements. Load a class histogram instead.`);
  const graph = await withWindow(
    file,
    (window) => linkDump(window, survey),
    (share) => onProgress?.(FIRST_PASS + (1 - FIRST_PASS) * share),
  );
  return { graph, survey };
}
