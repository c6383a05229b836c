/** Small chains and recordings, written out by hand. */
import type { Access, ClassReport, MethodReport, State } from "../../server/src/protocol/report";
import type { RecordedField, RecordedMethod, Recording, Trace } from "../../server/src/profile/recording";

const NAMES = ["a", "b", "c", "d", "e"];

export const field = (name: string, changes: Partial<RecordedField> = {}): RecordedField => ({
  class: "T",
  name,
  type: "T",
  reads: 0,
  writes: 0,
  writtenByThreads: false,
  ...changes,
});

export const FIELDS = NAMES.map((name) => field(name));

/** `a` is a read of `T.a`, and `a=` a write. */
const words = (text: string) => text.split(" ").filter(Boolean);
const opOf = (word: string) => (word.endsWith("=") ? "put" : "get");
const stepsOf = (text: string) => words(text).map((word) => 2 * NAMES.indexOf(word[0]) + Number(opOf(word) === "put"));

/** State 0 is the entry, and `states` are numbered from 1. An edge to `exit` ends the call. */
export function chain(entry: Record<string, number>, ...states: [string, Record<string, number>][]) {
  const exit = states.length + 1;
  const state = ([text, edges]: [string, Record<string, number>]): State => ({
    accesses: words(text).map((word) => ({ op: opOf(word), class: "T", field: word.replace("=", "") }) as Access),
    next: Object.entries(edges).map(([to, p]) => ({ to: to === "exit" ? exit : Number(to), p })),
    visits: 1,
  });
  return { states: [state(["", entry]), ...states.map(state), state(["", {}])], entry: 0, exit };
}

export function trace(steps: string, end: Trace["end"] = "return", own = steps): Trace {
  return { steps: stepsOf(steps), end, own: stepsOf(own), ownEnd: end };
}

export function accessEvents(text: string): RecordedMethod["events"] {
  return words(text).map((word) => ({ line: 1, kind: opOf(word), field: NAMES.indexOf(word[0]) }));
}

export function recordedMethod(name: string, changes: Partial<RecordedMethod> = {}): RecordedMethod {
  return {
    class: "T",
    name,
    parameters: [],
    generated: false,
    codeSize: 10,
    calls: 10,
    events: [],
    traces: [],
    ...changes,
  };
}

export function sourceMethod(name: string, changes: Partial<MethodReport> = {}): MethodReport {
  const kind = name === "<init>" ? "constructor" : name.startsWith("lambda$") ? "lambda" : "method";
  const place = { file: "T.java", line: 1, endLine: 1, regions: [] };
  const figures = { paths: [], chaseDepth: 0, predictability: 1, hard: false, blame: [], unresolved: 0, unknowns: [] };
  return {
    class: "T",
    name,
    parameters: [],
    label: name,
    kind,
    ...place,
    ...figures,
    calls: [],
    ...chain({ exit: 1 }),
    ...changes,
  };
}

export function recording(changes: Partial<Recording>): Recording {
  return { fields: FIELDS, methods: [], affinity: [], skipped: [], partial: false, ...changes };
}

/** `affinity` is by pair: `{ ab: 2 }`. */
export function sourceClass(hotness: Record<string, number>, affinity: Record<string, number> = {}): ClassReport {
  return {
    name: "T",
    label: "T",
    file: "T.java",
    region: { line: 1, column: 1, endLine: 1, endColumn: 1 },
    nameSpan: { line: 1, column: 1, length: 1 },
    fields: Object.entries(hotness).map(([name, heat]) => ({ name, type: "T", hotness: heat, writes: 0, methods: 1 })),
    affinity: Object.entries(affinity).map(([[a, b], weight]) => ({ a, b, weight })),
  };
}
