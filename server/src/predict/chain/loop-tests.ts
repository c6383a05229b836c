/** The last test of a `while` or `for` may access memory, but is no pass through the loop. */
import type { Edges } from "../../odds/markov";
import { components } from "./components";

export interface LoopBlock extends Edges {
  /** It ends in the condition of a loop, or in a part of one. */
  isLoopTest?: boolean;
}

/** How often in one call a loop's own condition ends it before a pass. `blocks` are in reverse postorder. */
export function endsBeforePass(blocks: readonly LoopBlock[], visits: number[], header: number): number {
  const groups = components([header], (block) => blocks[block].next.filter((to) => to >= header));
  const members = new Set(groups.find((group) => group.includes(header)));
  let ends = 0;
  for (const block of members) {
    const { next, p, isLoopTest } = blocks[block];
    const leaving = isLoopTest ? next.reduce((sum, to, at) => sum + (members.has(to) ? 0 : p[at]), 0) : 0;
    // A `do` tests after its pass.
    if (leaving > 0 && next.includes(header)) return 0;
    ends += visits[block] * leaving;
  }
  return ends;
}
