/** The control-flow graph of one method: all that later stages know of its code. */
import type { Access, Blame, Span, Unknown } from "../protocol/report";

export interface FlowGraph {
  /** All reachable, in reverse postorder: the entry first, the exit last, and only a loop's edges lead backwards. */
  blocks: Block[];
  unknowns: Unknown[];
}

export interface Block {
  accesses: FlowAccess[];
  edges: Edge[];
  /** What chooses among its edges. */
  branch?: Branch;
  /** It ends with a `throw` or a failed assertion. */
  throws?: boolean;
  /** On a loop's header: a hint says how often `body` runs each time that the loop is reached. */
  trips?: { count: number; body: number };
}

export interface Edge {
  to: number;
  /** `exception` leads to a handler, `assertion` into an `assert`, and `escape` out of a loop that has no way out. */
  kind: "normal" | "exception" | "assertion" | "escape";
  /** The probability that a hint gives it. */
  hint?: number;
}

export interface Branch extends Span {
  kind: Blame["kind"];
  text: string;
}

export interface FlowAccess {
  access: Access;
  isReference: boolean;
  /** The source file of the declaring class. */
  declaredIn: string | undefined;
  /** The earlier loads whose result may be the object. */
  loadedBy: FlowAccess[];
}

export const ENTRY = 0;
