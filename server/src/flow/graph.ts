/** The control-flow graph of one method: all that later stages know of its code. */
import type { Blame, Span, Unknown } from "../protocol/report";
import { type Callee, type Comparison, ELEMENT, type Field, type Operand } from "../resolve/resolved";

export { type Callee, ELEMENT, type Field, type Operand };

export interface FlowGraph {
  /** All reachable, in reverse postorder: the entry first, the exit last, and only a loop's edges lead backwards. */
  blocks: Block[];
  events: FlowEvent[];
  returns: Origin[];
  unknowns: Unknown[];
  /** It has nothing for which javac adds or copies branches: no `try`, `switch`, `assert` or pattern. */
  isPlain: boolean;
}

/** Where a value may come from. A number is the result of that event, and `lambda` counts the file's methods. */
export type Origin =
  | number
  | "this"
  | "other"
  | { parameter: number }
  | { constant: Constant }
  | { lambda: number }
  | { reference: Callee };

export type Constant = boolean | number | null;

export interface AccessEvent extends Span {
  kind: "get" | "put";
  field: Field;
  /** A static field has none. */
  object: Origin[];
  /** In the bytecode it is a call: of a handle or `Unsafe`, or one that unboxes. */
  isIndirect?: true;
  /** What a write stores. */
  value?: Origin[];
  /** A read whose result only serves, on the spot, to reach a field or a method: `count.get()`. */
  isDereferenced?: true;
  /** A write whose value is a `new` itself, which no variable holds. */
  storesNewObject?: true;
}

export interface CallEvent extends Span {
  /** A `callback` is a library's call of the function in `receiver`. */
  kind: "call" | "callback";
  name: string;
  callee?: Callee;
  isImplicit?: boolean;
  /** It stands for a step inside the library, such as a stream's taking its next element. Only a model follows it. */
  isInner?: true;
  receiver: Origin[];
  args: Origin[][];
  argTypes?: (string | null)[];
  /** For the receiver and then each argument: its `version`, if a test of the method has it too. */
  versions?: (number | null)[];
  /** The class of the object that a `new` makes. */
  creates?: string;
}

export type FlowEvent = AccessEvent | CallEvent;

export function isAccess(event: FlowEvent): event is AccessEvent {
  return event.kind === "get" || event.kind === "put";
}

/** A `getfield` or a `putfield`. The figures of a class are about these. */
export function isFieldAccess(event: FlowEvent): event is AccessEvent & { isIndirect: undefined } {
  return isAccess(event) && !event.isIndirect && !event.field.isStatic && event.field.name !== ELEMENT;
}

export interface Block {
  /** Indexes into the graph's events. */
  events: number[];
  edges: Edge[];
  /** What chooses among its edges. */
  branch?: Branch;
  /** For a condition. The first edge is then the one for true. */
  test?: Test;
  /** The locals that it assigns, as `Test.reads` names them. */
  assigns?: string[];
  /** How it ends the method. `abort` is the one block through which uncaught exceptions reach the exit. */
  ending?: "throw" | "abort" | `return ${string}`;
  /** On a loop's header. A hint may say how often `body` runs each time that the loop is reached, and a heap how far it walks. */
  loop?: { trips?: number; body: number; heapSteps?: number };
  /** Its place in the code that javac emits, or -1 for a copy that is not looked for there. */
  order: number;
}

export interface Edge {
  to: number;
  /** `exception` leads to a handler, `assertion` into an `assert`, and `escape` out of a loop that has no way out. */
  kind: "normal" | "default" | "exception" | "assertion" | "escape";
  /** The probability that a hint gives it. */
  hint?: number;
  /** How often a recording saw it taken. */
  count?: number;
  /** If the recording never got here: how many branches with the same test went this way. */
  precedents?: number;
  /** For a test of a field: how many of a heap's objects would go this way. */
  objects?: number;
}

export interface Branch extends Span {
  kind: Blame["kind"];
  text: string;
}

export interface Test extends Comparison {
  /** Which outcome javac jumps on. The other falls through. */
  jumpsIf: boolean;
  /** Its operands as text, if they are only locals, constants and fields of those, and what that text reads. */
  subject?: { text: string; reads: string[] };
  guard?: Guard;
  /** It keeps a loop going for this many passes, since the bounds are constants. */
  trips?: number;
}

/** One value: its only origin, or else a number that all reads of a local share while they must give the same. */
export type Tested = Exclude<Origin, "other"> | { version: number };

/** A test that earlier tests, or what is known of its values, may decide. */
export type Guard =
  | { operator: Exclude<Comparison["operator"], "instanceof" | "true">; left: Tested; right: Tested }
  | { operator: "instanceof"; left: Tested; classId: string };
