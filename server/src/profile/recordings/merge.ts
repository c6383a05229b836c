/** Adds up the recordings of several JVMs. */
import { FIELD_USES, STEP_FIELD } from "../recording";
import {
  type RecordedEvent,
  type RecordedField,
  type RecordedMethod,
  type RecordedThreads,
  type Recording,
  type Trace,
} from "../recording";
import { commonestFirst } from "./decode";
import { TRACES_PER_METHOD } from "./format";

const DROPPED = -1;

/** What stays the same from run to run unless the code changes. Fields are compared by their merged indexes. */
function shapeOf(event: RecordedEvent): string | number {
  switch (event.kind) {
    case "get":
    case "put":
      return `${event.kind}${event.field}`;
    case "call":
      return `${event.class}.${event.name}`;
    case "jump":
      return `${event.test}${event.constant}`;
    case "switch":
      return event.counts.length;
  }
}

function keyOf(method: RecordedMethod): string {
  const events = method.events.map((event) => `${event.line}:${shapeOf(event)}`);
  return [method.class, method.name, method.parameters.join(), method.generated, method.codeSize, ...events].join(" ");
}

function addEvent(sum: RecordedEvent, event: RecordedEvent): void {
  if (sum.kind === "jump" && event.kind === "jump") {
    sum.taken += event.taken;
    sum.notTaken += event.notTaken;
  } else if (sum.kind === "switch" && event.kind === "switch") {
    sum.counts = sum.counts.map((count, target) => count + (event.counts[target] ?? 0));
  } else if (sum.kind === "call" && event.kind === "call") {
    sum.count += event.count;
    for (const receiver of event.receivers ?? []) {
      const known = sum.receivers?.find((each) => each.class === receiver.class);
      if (known) known.count += receiver.count;
      else sum.receivers?.push(receiver);
    }
    sum.receivers?.sort(commonestFirst);
  }
}

/** Without `hasMemory`, it also drops what version 1 did not record. */
function renumber(method: RecordedMethod, indexes: number[], hasMemory: boolean): void {
  const renumbered = (steps: number[]): number[] =>
    steps.map((step) => indexes[Math.floor(step / STEP_FIELD)] * STEP_FIELD + (step % STEP_FIELD));
  for (const event of method.events) if ("field" in event) event.field = indexes[event.field]!;
  if (!hasMemory) method.events = method.events.filter((event) => !("field" in event) || event.field !== DROPPED);
  for (const call of new Set(method.traces)) {
    if (!hasMemory) delete call.memory;
    for (const trace of call.memory ? [call, call.memory] : [call]) {
      const shared = trace.own === trace.steps;
      trace.steps = renumbered(trace.steps);
      trace.own = shared ? trace.steps : renumbered(trace.own);
    }
  }
}

class Merger {
  private readonly fields: RecordedField[] = [];
  private readonly fieldIndexes = new Map<string, number>();
  private readonly methods = new Map<string, RecordedMethod>();
  private readonly affinity = new Map<string, Recording["affinity"][number]>();
  private readonly skipped = new Map<string, Recording["skipped"][number]>();
  private threads:
    | {
        uses: Map<number, RecordedThreads["uses"][number]>;
        crossings: Map<string, RecordedThreads["crossings"][number]>;
      }
    | undefined;
  private partial = false;
  private seed = 1;

  constructor(readonly hasMemory: boolean) {}

  /** Takes the recording apart. */
  add(recording: Recording): void {
    const indexes = recording.fields.map((field) => (field.kind && !this.hasMemory ? DROPPED : this.addField(field)));
    for (const method of recording.methods) {
      renumber(method, indexes, this.hasMemory);
      this.addMethod(method);
    }
    for (const pair of recording.affinity) {
      const [a, b] = [Math.min(indexes[pair.a], indexes[pair.b]), Math.max(indexes[pair.a], indexes[pair.b])];
      this.affinity.set(`${a} ${b}`, { a, b, count: pair.count + (this.affinity.get(`${a} ${b}`)?.count ?? 0) });
    }
    for (const entry of recording.skipped) this.skipped.set(`${entry.class} ${entry.reason}`, entry);
    if (recording.threads) this.addThreads(recording.threads, indexes);
    this.partial ||= recording.partial;
  }

  result(): Recording {
    return {
      fields: this.fields,
      methods: [...this.methods.values()],
      affinity: [...this.affinity.values()],
      skipped: [...this.skipped.values()],
      partial: this.partial,
      hasMemory: this.hasMemory || undefined,
      threads: this.threads && {
        uses: [...this.threads.uses.values()],
        crossings: [...this.threads.crossings.values()],
      },
    };
  }

  private addThreads(threads: RecordedThreads, indexes: number[]): void {
    this.threads ??= { uses: new Map(), crossings: new Map() };
    const { uses, crossings } = this.threads;
    for (const { field: own, use } of threads.uses) {
      const field = indexes[own];
      if (FIELD_USES.indexOf(use) >= FIELD_USES.indexOf(uses.get(field)?.use ?? use)) uses.set(field, { field, use });
    }
    for (const crossing of threads.crossings) {
      const [written, used] = [indexes[crossing.written], indexes[crossing.used]];
      const key = `${written} ${used}`;
      crossings.set(key, { written, used, count: crossing.count + (crossings.get(key)?.count ?? 0) });
    }
  }

  private addField(field: RecordedField): number {
    const key = `${field.class} ${field.name} ${field.type} ${field.kind}`;
    const index = this.fieldIndexes.get(key) ?? this.fields.length;
    const sum = this.fields[index];
    if (sum) {
      sum.reads += field.reads;
      sum.writes += field.writes;
      sum.writtenByThreads ||= field.writtenByThreads;
    } else {
      this.fields.push(field);
      this.fieldIndexes.set(key, index);
    }
    return index;
  }

  private addMethod(method: RecordedMethod): void {
    const key = keyOf(method);
    const sum = this.methods.get(key);
    if (!sum) {
      this.methods.set(key, method);
      return;
    }
    sum.traces = this.sampleOfBoth(sum, method);
    sum.calls += method.calls;
    sum.events.forEach((event, index) => addEvent(event, method.events[index]));
  }

  /** Draws calls without replacement from the two runs together, so the result is again a uniform sample. */
  private sampleOfBoth(first: RecordedMethod, second: RecordedMethod): Trace[] {
    const a = { calls: first.calls, traces: first.traces };
    const b = { calls: second.calls, traces: second.traces };
    if (a.traces.length + b.traces.length <= TRACES_PER_METHOD) return [...a.traces, ...b.traces];
    const sample: Trace[] = [];
    while (sample.length < TRACES_PER_METHOD) {
      const drawn = this.random() * (a.calls + b.calls) < a.calls ? a : b;
      const pool = drawn.traces.length > 0 ? drawn : drawn === a ? b : a;
      sample.push(...pool.traces.splice(Math.floor(this.random() * pool.traces.length), 1));
      pool.calls--;
    }
    return sample;
  }

  /** Park and Miller's generator: the same parts always merge to the same recording. */
  private random(): number {
    this.seed = (this.seed * 48_271) % 0x7fff_ffff;
    return this.seed / 0x7fff_ffff;
  }
}

/** As when two class loaders of one JVM load the same class. */
function repeatsMethods({ methods }: Recording): boolean {
  const keys = methods.map((method) => `${method.class} ${method.name} ${method.codeSize} ${method.parameters.join()}`);
  return new Set(keys).size < keys.length;
}

/** Loads one source at a time, so that many forks need no more memory than their sum. */
export function mergeRecordings<Source>(sources: Source[], load: (source: Source) => Recording): Recording {
  let merger = new Merger(true);
  for (const source of sources) {
    const recording = load(source);
    if (sources.length === 1 && !repeatsMethods(recording)) return recording;
    // A sum holds only what all its parts do.
    if (merger.hasMemory && !recording.hasMemory) {
      const earlier = merger.result();
      merger = new Merger(false);
      merger.add(earlier);
    }
    merger.add(recording);
  }
  return merger.result();
}
