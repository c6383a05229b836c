/**
 * Resolved code: what is left of a body once every name has its meaning and all that javac adds is spelled out.
 * It holds no types and no symbols.
 */
import type { ConstantValue } from "../symbols/declarations";
import type { Range } from "../syntax/ast";

export interface Field {
  class: string;
  name: string;
  type: string;
  isReference: boolean;
  /** The source file that declares it. Two modules may each have a class of one name. */
  file?: string;
}

/** Compared by identity. */
export interface Local {
  isParameter: boolean;
}

export interface FieldValue {
  kind: "field";
  object: Value;
  field: Field;
  at: Range;
}

export type Value =
  | FieldValue
  | { kind: "constant"; value: ConstantValue }
  | { kind: "this" }
  | { kind: "local"; local: Local }
  | { kind: "element"; array: Value; index: Value }
  /** Evaluates its parts in order. Its result is of no interest. */
  | { kind: "other"; parts: readonly Value[] }
  /** Evaluates `object` and then perhaps accesses a field, but which is not known. */
  | { kind: "unknown"; object: Value; name: string; reason: string; at: Range }
  /** `reads` is how often the target is read before `value` is evaluated: 1 for `+=`, 2 for `boxed++`. */
  | { kind: "assign"; target: Value; reads: number; value: Value }
  /** A method or constructor call. `operands` begin with the receiver. */
  | { kind: "call"; operands: readonly Value[]; at: Range }
  | { kind: "condition"; condition: Condition }
  | { kind: "conditional"; condition: Condition; question: Range; then: Value; else: Value }
  | Switch;

export type Condition =
  | { kind: "fixed"; value: boolean }
  /** `onTrue` stores a matched pattern's variables. */
  | { kind: "test"; value: Value; at: Range; onTrue?: Value }
  | { kind: "not"; operand: Condition }
  | { kind: "and" | "or"; left: Condition; right: Condition }
  | { kind: "choose"; condition: Condition; question: Range; then: Condition; else: Condition };

export interface Switch {
  kind: "switch";
  selector: Value;
  at: Range;
  cases: SwitchCase[];
  isExpression: boolean;
  /** Whether some case always matches. */
  exhaustive: boolean;
}

export interface SwitchCase {
  /** Labels with nothing between them are one case. */
  labels: Range[];
  isDefault: boolean;
  onMatch?: Value;
  guard?: Condition;
  body: Step;
  fallsThrough: boolean;
}

export interface Loop {
  kind: "loop";
  /** `for`, `while` or `do`, and the `while` that closes a `do`. */
  keywords: Range[];
  testFirst: boolean;
  condition: Condition;
  body: Step;
  update: Step;
}

export interface Try {
  kind: "try";
  body: Step;
  catches: Catch[];
  finally?: Step;
}

export interface Catch {
  at: Range;
  /** Binary names. */
  types: string[];
  /** Those and their supertypes: a value of one of these may turn out to be caught. */
  supertypes: string[];
  body: Step;
}

export interface Throw {
  kind: "throw";
  value: Value;
  /** The thrown value's static type and its supertypes. */
  types: string[];
  /** It is a `new`, so it is of no subclass. */
  exact: boolean;
}

export type Step =
  | Loop
  | Try
  | Throw
  | { kind: "sequence"; steps: Step[] }
  | { kind: "evaluate" | "return" | "yield"; value: Value }
  | { kind: "if"; keyword: Range; elseKeyword?: Range; condition: Condition; then: Step; else: Step }
  | { kind: "labeled"; label: string; body: Step }
  | { kind: "break" | "continue"; label?: string }
  | { kind: "assert"; at: Range; condition: Condition; message: Value };

export interface ResolvedMethod {
  class: string;
  name: string;
  parameters: string[];
  label: string;
  kind: "method" | "constructor" | "initializer" | "lambda";
  nameRange?: Range;
  /** Its declaration, then the initialisers that it takes in. */
  ranges: Range[];
  stale: boolean;
  body: Step;
}

export interface ResolvedClass {
  name: string;
  label: string;
  range: Range;
  nameRange: Range;
  fields: { name: string; type: string; nameRange?: Range }[];
}

export interface ResolvedUnit {
  classes: ResolvedClass[];
  methods: ResolvedMethod[];
}

export const NOTHING: Value = { kind: "other", parts: [] };
export const THIS: Value = { kind: "this" };
export const SKIP: Step = { kind: "sequence", steps: [] };

export function effects(...parts: Value[]): Value {
  return { kind: "other", parts };
}

export function evaluate(value: Value): Step {
  return { kind: "evaluate", value };
}

export function sequence(steps: Step[]): Step {
  return { kind: "sequence", steps };
}

export function assign(target: Value, value: Value): Value {
  return { kind: "assign", target, reads: 0, value };
}
