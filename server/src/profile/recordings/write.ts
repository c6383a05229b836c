/** Saves a recording as a file with one part. */
import { FIELD_USES, type RecordedEvent, type Recording, type Trace } from "../recording";
import { replaceFile } from "../../host/temporary";
import { ENDS, EVENT, FIELD_KINDS, FILE_HEADER_BYTES, MAGIC, PART_FLAG, PART_HEADER_BYTES, VERSION } from "./format";
import { SectionWriter } from "./section";

function writeEvent(out: SectionWriter, event: RecordedEvent): void {
  out.number(event.line);
  switch (event.kind) {
    case "get":
    case "put":
      out.number(EVENT[event.kind]);
      out.number(event.field);
      return;
    case "call":
      out.number(event.receivers ? EVENT.virtualCall : EVENT.call);
      out.string(event.class);
      out.string(event.name);
      out.number(event.count);
      if (!event.receivers) return;
      out.list(event.receivers, (receiver) => {
        out.string(receiver.class);
        out.number(receiver.count);
      });
      return;
    case "jump":
      out.number(event.constant === undefined ? EVENT.jump : EVENT.jumpOnConstant);
      out.string(event.test);
      out.number(event.taken);
      out.number(event.notTaken);
      if (event.constant !== undefined) out.number(event.constant >>> 0);
      return;
    case "switch":
      out.number(EVENT.switch);
      out.list(event.counts, (count) => out.number(count));
      out.number(event.default);
  }
}

function encodeCounts(recording: Recording): Buffer {
  const out = new SectionWriter();
  out.list(recording.methods, (method) => {
    out.string(method.class);
    out.string(method.name);
    out.list(method.parameters, (parameter) => out.string(parameter));
    out.flag(method.generated);
    out.number(method.codeSize);
    out.number(method.calls);
    out.list(method.events, (event) => writeEvent(out, event));
  });
  out.list(recording.fields, (field) => {
    for (const text of [field.class, field.name, field.type]) out.string(text);
    out.number(field.reads);
    out.number(field.writes);
    out.flag(field.writtenByThreads);
    if (recording.hasMemory) out.number(FIELD_KINDS.indexOf(field.kind));
  });
  out.list(recording.affinity, ({ a, b, count }) => [a, b, count].forEach((value) => out.number(value)));
  out.list(recording.skipped, (entry) => [entry.class, entry.reason].forEach((text) => out.string(text)));
  if (recording.threads) {
    const { uses, crossings } = recording.threads;
    out.list(uses, ({ field, use }) => [field, FIELD_USES.indexOf(use)].forEach((value) => out.number(value)));
    out.list(crossings, ({ written, used, count }) => [written, used, count].forEach((value) => out.number(value)));
  }
  return out.compressed();
}

function encodeTraces(recording: Recording): Buffer {
  const out = new SectionWriter();
  const writeSteps = (steps: number[]): void => out.list(steps, (step) => out.number(step));
  const writeTrace = (trace: Trace): void => {
    out.number(ENDS.indexOf(trace.end));
    out.number(ENDS.indexOf(trace.ownEnd));
    writeSteps(trace.steps);
    out.flag(trace.own !== trace.steps);
    if (trace.own !== trace.steps) writeSteps(trace.own);
  };
  for (const method of recording.methods) {
    const distinct = new Map<Trace, number>();
    for (const trace of method.traces) distinct.set(trace, (distinct.get(trace) ?? 0) + 1);
    out.list([...distinct], ([trace, times]) => {
      out.number(times);
      writeTrace(trace);
      if (!recording.hasMemory) return;
      out.flag(trace.memory !== undefined);
      if (trace.memory) writeTrace(trace.memory);
    });
  }
  return out.compressed();
}

export function encodeRecording(recording: Recording): Buffer {
  const counts = encodeCounts(recording);
  const traces = encodeTraces(recording);
  const header = Buffer.alloc(FILE_HEADER_BYTES);
  MAGIC.copy(header);
  header.writeUInt32BE(VERSION, 8);
  header.writeUInt32BE(1, 12);
  const part = Buffer.alloc(PART_HEADER_BYTES);
  part[8] = (recording.partial ? PART_FLAG.snapshot : 0) | (recording.hasMemory ? PART_FLAG.hasMemory : 0);
  part.writeUInt32BE(counts.length, 9);
  part.writeUInt32BE(traces.length, 13);
  return Buffer.concat([header, part, counts, traces]);
}

export function writeRecording(file: string, recording: Recording): void {
  replaceFile(file, [encodeRecording(recording)]);
}
