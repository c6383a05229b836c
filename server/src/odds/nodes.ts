/** A control-flow graph once its odds are known. */
import type { Branch, Test } from "../flow/graph";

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
  /** A caller's constant argument may decide it. The first successor is the one for true. */
  guard?: NonNullable<Test["parameter"]> & Pick<Test, "operator">;
  /** An exception leaves the method here. */
  aborts?: true;
}
