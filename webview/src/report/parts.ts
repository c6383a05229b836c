/** Reads the packed parts of the page. */
import { type Chunk, type SharedSteps, unpackMethod } from "../../../server/src/present/packed-chains";
import { type ClassEntry, REPORT_PARTS, type ReportData } from "../../../server/src/protocol/pages";
import type { ClassReport, MethodReport } from "../../../server/src/protocol/report";

export interface OpenedClass {
  report: ClassReport;
  methods: MethodReport[];
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  // Many times as fast as mapping the string.
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

async function readPart<Content>(id: string): Promise<Content> {
  const packed = new Blob([bytesOf(document.getElementById(id)!.textContent)]);
  return (await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json()) as Content;
}

export function readData(): Promise<ReportData> {
  return readPart(REPORT_PARTS.data);
}

let sharedSteps: Promise<SharedSteps> | undefined;

export async function readClass({ chunk: number, classAt, methodsAt, methods }: ClassEntry): Promise<OpenedClass> {
  const [chunk, steps] = await Promise.all([
    readPart<Chunk>(REPORT_PARTS.chunk(number)),
    (sharedSteps ??= readPart(REPORT_PARTS.steps)),
  ]);
  return {
    report: chunk.classes[classAt],
    methods: methods.map((_, at) => unpackMethod(chunk, methodsAt + at, steps)),
  };
}
