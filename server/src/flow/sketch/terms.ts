/**
 * A sketch is a method as the thread analyses need it. Unlike the graph it keeps static fields, monitors, what
 * functions capture and how statements nest.
 */
import type { ThreadRole } from "../../jdk/threads";
import type { Region, Span } from "../../protocol/report";
import type {
  Benchmark,
  Callee,
  CallValue,
  Field,
  ForkArguments,
  JmhClass,
  ResolvedMethod,
} from "../../resolve/resolved";

export type { Benchmark, ForkArguments, JmhClass, ThreadRole };

/** A static field that holds a `VarHandle`, an updater or an offset, with the field that it stands for. */
export interface Handle {
  holder: Field;
  classId: string;
  name: string;
}

export interface MethodSketch {
  /** How many terms its code has. */
  size: number;
  /** What runs under a lock, in the order of the text. */
  locked: Region[];
  /** `SyncFlag` bits. */
  syncFlags: number;
  jmh?: ResolvedMethod["jmh"];
}

/** What a method's own code shows of threads. */
export const SyncFlag = { starts: 1, locks: 2, atomic: 4, waits: 8, numbersThreads: 16 } as const;

export type Code = [parameters: string[], body: Term];

/** Evaluates nothing, and has no known value. */
export const BLANK = 0;

export type Term =
  | typeof BLANK
  | "this"
  /** Stands for the object that holds all static fields. */
  | "static"
  /** Leaves the innermost loop, the innermost `block`, or the method with an exception. */
  | "break"
  | "skip"
  | "throw"
  /** The index of a for-each. */
  | "next"
  | [kind: "constant", value?: number]
  | [kind: "class", id: string]
  | [kind: "local", name: string]
  | [kind: "set", name: string, value: Term]
  | [kind: "get", field: Field, object: Term, at: Span]
  /** An `update` reads the field first, as `+=` does. */
  | [kind: "put" | "update", field: Field, object: Term, value: Term, at: Span]
  | [kind: "item", array: Term, index: Term]
  | StoreTerm
  | [kind: "array", parts: Term[]]
  | [kind: Operator, left: Term, right: Term]
  | CallTerm
  | NewTerm
  | [kind: "lambda", method: number]
  | [kind: "reference", callee: Callee | undefined, receiver: Term]
  /** Evaluates its parts in order. Its value depends on them all. */
  | [kind: "all", parts: Term[]]
  /** Compares a value with `null`, either way. */
  | [kind: "null", operand: Term]
  | [kind: "choose", test: Term, arms: Term[]]
  | [kind: "loop", test: Term, body: Term]
  | [kind: "block" | "return", body: Term]
  | [kind: "try", body: Term, handlers: Term[], finalizer: Term]
  | [kind: "monitor", lock: Term, body: Term];

/** Those that indexes are worked out with. */
export const OPERATORS = ["+", "-", "*", "<<", "%", "&"] as const;
export type Operator = (typeof OPERATORS)[number];

export type StoreTerm = [
  kind: "store",
  array: Term,
  index: Term,
  value: Term,
  type: string,
  at: Span,
  /** It reads the element first, as `+=` does. */
  isUpdate: boolean,
];

export type CallTerm = [
  kind: "call",
  callee: Callee | undefined,
  receiver: Term,
  args: Term[],
  at: Span,
  runsFunctions?: CallValue["runsFunctions"],
];

export type NewTerm = [kind: "new", callee: Callee | undefined, outer: Term, args: Term[], classId: string];

export type TermOf<Kind extends string> = Extract<Term, [Kind, ...unknown[]]>;

export function termsIn<Kind extends string>(term: unknown, kind: Kind, found: TermOf<Kind>[] = []): TermOf<Kind>[] {
  if (!Array.isArray(term)) return found;
  if (term[0] === kind) found.push(term as TermOf<Kind>);
  for (const part of term) termsIn(part, kind, found);
  return found;
}

/** The names of the locals that a term reads. */
export function localsIn(term: Term): string[] {
  return termsIn(term, "local").map(([, name]) => name);
}
