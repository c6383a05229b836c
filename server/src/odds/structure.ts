/** What the shape of a control-flow graph says about its branches. */
import type { Block } from "../flow/graph";

export interface NaturalLoop {
  header: number;
  /** The blocks from which it can go round again. A `break` or `return` is already outside. */
  members: Set<number>;
}

export interface Structure {
  /** Exception edges aside. */
  predecessors: number[][];
  /** Inner loops come first. */
  loops: NaturalLoop[];
  innermostLoop: (NaturalLoop | undefined)[];
  /** Whether each block can reach the exit without an exception. */
  canReturn: boolean[];
}

function predecessorsOf(blocks: Block[], withExceptions: boolean): number[][] {
  const predecessors = blocks.map((): number[] => []);
  blocks.forEach(({ edges }, from) => {
    for (const { to, kind } of edges) if (withExceptions || kind !== "exception") predecessors[to].push(from);
  });
  return predecessors;
}

function goingRound(header: number, predecessors: number[][]): Set<number> {
  const members = new Set([header, ...predecessors[header].filter((from) => from >= header)]);
  for (const member of members) if (member !== header) for (const from of predecessors[member]) members.add(from);
  return members;
}

export function structureOf(blocks: Block[]): Structure {
  const predecessors = predecessorsOf(blocks, false);
  let withExceptions: number[][] | undefined;
  const loops: NaturalLoop[] = [];
  const innermostLoop = blocks.map((): NaturalLoop | undefined => undefined);
  for (let header = blocks.length - 1; header > 0; header--) {
    if (!blocks[header].loop) continue;
    let members = goingRound(header, predecessors);
    // A retry loop goes round only through a `catch`.
    if (!blocks[header].edges.some(({ to }) => members.has(to)))
      members = goingRound(header, (withExceptions ??= predecessorsOf(blocks, true)));
    if (members.size === 1) continue;
    const loop = { header, members };
    loops.push(loop);
    for (const member of members) innermostLoop[member] ??= loop;
  }

  const canReturn = blocks.map(() => false);
  for (const stack = [blocks.length - 1]; stack.length > 0;) {
    const block = stack.pop()!;
    if (canReturn[block] || blocks[block].ending === "throw" || blocks[block].ending === "abort") continue;
    canReturn[block] = true;
    for (const from of predecessors[block]) stack.push(from);
  }
  return { predecessors, loops, innermostLoop, canReturn };
}
