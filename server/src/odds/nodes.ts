/** A control-flow graph once its odds are known. */
import type { Branch, Guard } from "../flow/graph";

/** The events of a pass that goes round again, in order, each with the chance that the pass has it. */
export interface LoopPass {
  events: number[];
  chances: number[];
  /** A hint comment gives its trips. */
  isHinted: boolean;
  /** An `if` in its body leaves it on finding something. */
  isSearch: boolean;
}

/** A block with its odds. They are in reverse postorder, from the entry to the exit. */
export interface FlowNode {
  events: number[];
  next: number[];
  p: number[];
  visits: number;
  branch?: Branch & { reason: string };
  /** The first successor is the one for true. */
  guard?: Guard;
  /** It returns this constant. */
  result?: "null" | "true" | "false";
  /** An exception leaves the method here. */
  aborts?: true;
}
