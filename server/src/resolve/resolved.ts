/**
 * Resolved code: what is left of a body once every name has its meaning and all that javac adds is spelled out.
 * It holds no types and no symbols.
 */
import type { FunctionRuns } from "../jdk/callbacks";
import type { ThreadRole } from "../jdk/threads";
import type { ClassShape } from "../protocol/shape";
import type { ConstantValue } from "../symbols/declarations";
import type { Range } from "../syntax/ast";

/** The name of an element's location. */
export const ELEMENT = "[]";

/** A location: an instance field, a static field, or the elements of an array type. One object stands for each. */
export interface Field {
  class: string;
  /** Tells apart two classes of one name in different source files. */
  classId: string;
  name: string;
  type: string;
  isReference: boolean;
  isFinal: boolean;
  isVolatile: boolean;
  isStatic: boolean;
}

/** The method that a call names. */
export interface Callee {
  /** The class that it is looked up from: for a virtual call, the receiver's static type. */
  classId: string;
  name: string;
  /** Erased. A `*` marks one that is a type variable, for which an overriding method may have another type. */
  parameters: string[];
  isVirtual: boolean;
  /** The class is not among the sources, though its subclasses may be. */
  inLibrary: boolean;
  role?: ThreadRole;
}

/** Compared by identity. */
export interface Local {
  isParameter: boolean;
  name?: string;
  /** What its initialiser is. */
  source?: Operand;
}

/** What a test looks at, in the terms from which its odds are learned. */
export interface Operand {
  kind:
    | "null"
    | "constant"
    | "parameter"
    | "local"
    | "field"
    | "static"
    | "call"
    | "length"
    | "element"
    | "this"
    | "arithmetic"
    | "other";
  /** Of the variable, field or method; or an operator. */
  name?: string;
  /** A primitive type, `enum`, `array`, or a class's simple name. */
  type: string;
  constant?: ConstantValue;
  source?: Operand;
}

/** A boolean that is tested by itself has the operator `true`. */
export interface Comparison {
  operator: "true" | "instanceof" | "==" | "!=" | "<" | "<=" | ">" | ">=";
  left: Operand;
  right?: Operand;
}

export interface CallValue {
  kind: "call";
  /** Absent where it is not known which method is meant. */
  callee?: Callee;
  name: string;
  /** The source doesn't spell it out, so it may not be in the bytecode in this form. */
  isImplicit?: boolean;
  /** For `new`, the outer instance. */
  receiver: Value;
  args: readonly Value[];
  /** The id of each argument's static type, where that says more than the parameter's. */
  argTypes?: (string | null)[];
  /** If the first argument is an array: its elements, which a handle or `Unsafe` may reach. */
  elements?: Field;
  /** Arguments that javac adds. */
  extra?: Value;
  /** The class of the new object. */
  creates?: string;
  /** How a library method runs the functions among its arguments. A stream's `later` until its terminal operation. */
  runsFunctions?: FunctionRuns;
  at: Range;
}

export interface FieldValue {
  kind: "field";
  object: Value;
  field: Field;
  at: Range;
}

export interface ElementValue {
  kind: "element";
  array: Value;
  index: Value;
  field: Field;
  at: Range;
  /** All of `array[index]`. A for-each has none. */
  range?: Range;
}

export type Value =
  | FieldValue
  | ElementValue
  /** `object` is evaluated and dropped. */
  | (Omit<FieldValue, "kind"> & { kind: "static" })
  | (Omit<FieldValue, "kind"> & { kind: "unbox" })
  | { kind: "constant"; value: ConstantValue }
  | CallValue
  | { kind: "this" | "null" }
  | { kind: "lambda"; method: ResolvedMethod; captures: Value }
  | { kind: "reference"; callee: Callee | undefined; receiver: Value }
  | { kind: "local"; local: Local }
  /** Evaluates its parts in order. Chains take no interest in its result, which may be a class. */
  | { kind: "other"; parts: readonly Value[]; classLiteral?: string; operator?: string; isNewArray?: true }
  /** Evaluates `object` and then perhaps accesses a field, but which is not known. */
  | { kind: "unknown"; object: Value; name: string; reason: string; at: Range }
  /** `reads` is how often the target is read before `value` is evaluated: 1 for `+=`, 2 for `boxed++`. `++` has the `operator` `+`. */
  | { kind: "assign"; target: Value; reads: number; value: Value; operator?: string }
  | { kind: "condition"; condition: Condition }
  | { kind: "conditional"; condition: Condition; question: Range; then: Value; else: Value }
  | Switch;

export type Condition =
  | { kind: "fixed"; value: boolean }
  /** `onTrue` stores a matched pattern's variables. `classId` is what an `instanceof` asks for. */
  | { kind: "test"; comparison: Comparison; operands: Value[]; at: Range; onTrue?: Value; classId?: string }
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
  /** It counts between constants, and makes these passes unless its body assigns the counter or leaves. */
  count?: { counter: Local; trips: number };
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
  /** A `synchronized` statement has two steps: its lock and its body. */
  | { kind: "sequence"; steps: Step[]; synchronizedBody?: Range }
  | { kind: "evaluate" | "return" | "yield"; value: Value }
  | { kind: "if"; keyword: Range; elseKeyword?: Range; condition: Condition; then: Step; else: Step }
  | { kind: "labeled"; label: string; body: Step }
  | { kind: "break" | "continue"; label?: string }
  | { kind: "assert"; at: Range; condition: Condition; message: Value };

export interface ResolvedMethod {
  class: string;
  classId: string;
  name: string;
  parameters: string[];
  label: string;
  kind: "method" | "constructor" | "initializer" | "lambda";
  nameRange?: Range;
  /** Its declaration, then the initialisers that it takes in. */
  ranges: Range[];
  stale: boolean;
  isStatic: boolean;
  isPrivate: boolean;
  isSynchronized?: boolean;
  parameterLocals: Local[];
  /** For a lambda: the ids of its interface and that one's supertypes. */
  implements?: { method: string; classIds: string[] };
  /** A constructor has that of its class. */
  jmh?: JmhMethod | JmhClass;
  /** It is from an earlier text of its file, and only its own ranges have moved along. */
  isReused?: true;
  body: Step;
}

/** The lists of JVM arguments that a `@Fork` sets. */
export type ForkArguments = Partial<Record<"jvmArgsPrepend" | "jvmArgs" | "jvmArgsAppend", string[]>>;

/** What JMH's annotations say of a class. */
export interface JmhClass {
  kind: "class";
  /** Of a `@State`: whether the threads of a group have one object between them. */
  scope?: "shared" | "thread";
  fork: ForkArguments;
  /** Whether its `@Threads`, if it has one, asks for several. */
  isThreaded?: boolean;
}

export interface Benchmark extends Pick<JmhClass, "fork" | "isThreaded"> {
  kind: "benchmark";
  /** Class ids, or names where a class was not found. */
  parameters: string[];
  group?: string;
  groupThreads?: number;
}

export type JmhMethod = Benchmark | { kind: "setup"; parameters: string[] };

export interface ResolvedClass {
  name: string;
  id: string;
  /** The ids of the class and its supertypes, in the order in which a method is looked up. */
  ancestors: string[];
  isAbstract: boolean;
  label: string;
  range: Range;
  nameRange: Range;
  fields: ResolvedField[];
  staticFields: ResolvedField[];
  /** It has an outer instance, which none of its code uses. */
  ignoresOuter?: true;
  /** One of its supertypes was not found. */
  lacksSupertype?: true;
}

export interface ResolvedField {
  name: string;
  type: string;
  nameRange?: Range;
  /** Code outside the sources may use it. */
  isExported: boolean;
  /** The ids of the classes that it holds as an array, a collection or a map. */
  elements: string[];
  /** Its type as the source has it. */
  written: string;
  /** The boxed numbers that it holds as an array, a collection or a map; then those that its elements hold; and so on. */
  boxes: string[][];
}

export interface ResolvedUnit {
  classes: ResolvedClass[];
  methods: ResolvedMethod[];
  shapes: Map<string, ClassShape>;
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
