/** Decodes one JVM's part of a recording. */
import { FIELD_USES, STEP_FIELD } from "../recording";
import { type JumpTest, type RecordedEvent, type RecordedMethod, type Recording, type Trace } from "../recording";
import { ENDS, EVENT, FIELD_KINDS, TRACES_PER_METHOD } from "./format";
import { SectionReader } from "./section";

export interface Part {
  partial: boolean;
  hasMemory: boolean;
  counts: Buffer;
  traces: Buffer;
}

export function commonestFirst(a: { class: string; count: number }, b: { class: string; count: number }): number {
  return b.count - a.count || (a.class < b.class ? -1 : 1);
}

function readEvent(input: SectionReader): RecordedEvent {
  const line = input.number();
  const kind = input.number();
  switch (kind) {
    case EVENT.get:
    case EVENT.put:
      return { line, kind: kind === EVENT.get ? "get" : "put", field: input.number() };
    case EVENT.call:
      return { line, kind: "call", class: input.string(), name: input.string(), count: input.number() };
    case EVENT.virtualCall:
      return {
        line,
        kind: "call",
        class: input.string(),
        name: input.string(),
        count: input.number(),
        receivers: input.list(() => ({ class: input.string(), count: input.number() })).sort(commonestFirst),
      };
    case EVENT.jump:
    case EVENT.jumpOnConstant: {
      const test = input.string() as JumpTest;
      const jump: RecordedEvent = { line, kind: "jump", test, taken: input.number(), notTaken: input.number() };
      if (kind === EVENT.jumpOnConstant) jump.constant = input.number() | 0;
      return jump;
    }
    case EVENT.switch:
      return { line, kind: "switch", counts: input.list(() => input.number()), default: input.number() };
    default:
      throw new Error("an event is of no known kind");
  }
}

function readMethod(input: SectionReader): RecordedMethod {
  return {
    class: input.string(),
    name: input.string(),
    parameters: input.list(() => input.string()),
    generated: input.flag(),
    codeSize: input.number(),
    calls: input.number(),
    events: input.list(() => readEvent(input)),
    traces: [],
  };
}

function checkField(field: number, fieldCount: number): void {
  if (field >= fieldCount) throw new Error("it names a field that it does not list");
}

function readSteps(input: SectionReader, fieldCount: number): number[] {
  const steps: number[] = [];
  for (let left = input.number(); left > 0; left--) {
    const step = input.number();
    checkField(step / STEP_FIELD, fieldCount);
    steps.push(step);
  }
  return steps;
}

function readTrace(input: SectionReader, fieldCount: number): Trace {
  const end = input.oneOf(ENDS);
  const ownEnd = input.oneOf(ENDS);
  const steps = readSteps(input, fieldCount);
  return { steps, end, own: input.flag() ? readSteps(input, fieldCount) : steps, ownEnd };
}

/** Calls that went the same way share one object. */
function readTraces(input: SectionReader, fieldCount: number, hasMemory: boolean): Trace[] {
  const traces: Trace[] = [];
  for (let left = input.number(); left > 0; left--) {
    const times = input.number();
    if (traces.length + times > TRACES_PER_METHOD) throw new Error("a method has too many traces");
    const trace = readTrace(input, fieldCount);
    if (hasMemory && input.flag()) trace.memory = readTrace(input, fieldCount);
    for (let time = 0; time < times; time++) traces.push(trace);
  }
  return traces;
}

function readThreads(input: SectionReader, fieldCount: number): Recording["threads"] {
  const field = (): number => {
    const index = input.number();
    checkField(index, fieldCount);
    return index;
  };
  return {
    uses: input.list(() => ({ field: field(), use: input.oneOf(FIELD_USES) })),
    crossings: input.list(() => ({ written: field(), used: field(), count: input.number() })),
  };
}

export function decodePart(part: Part, withTraces: boolean): Recording {
  const input = new SectionReader(part.counts);
  const methods = input.list(() => readMethod(input));
  const fields = input.list(() => ({
    class: input.string(),
    name: input.string(),
    type: input.string(),
    reads: input.number(),
    writes: input.number(),
    writtenByThreads: input.flag(),
    kind: part.hasMemory ? FIELD_KINDS[input.oneOf([...FIELD_KINDS.keys()])] : undefined,
  }));
  const affinity = input.list(() => ({ a: input.number(), b: input.number(), count: input.number() }));
  const skipped = input.list(() => ({ class: input.string(), reason: input.string() }));
  const threads = input.isAtEnd ? undefined : readThreads(input, fields.length);

  for (const { a, b } of affinity) checkField(Math.max(a, b), fields.length);
  for (const { events } of methods) {
    for (const event of events) if ("field" in event) checkField(event.field, fields.length);
  }
  if (withTraces) {
    const traces = new SectionReader(part.traces);
    for (const method of methods) method.traces = readTraces(traces, fields.length, part.hasMemory);
  }
  return { fields, methods, affinity, skipped, partial: part.partial, hasMemory: part.hasMemory || undefined, threads };
}
