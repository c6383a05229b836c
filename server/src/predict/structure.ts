/** What the shape of a control-flow graph says about its branches. */
import type { Block } from "../flow/graph";

export interface NaturalLoop {
  header: number;
  /** The blocks from which it can go round again. A `break` or `return` is already outside. */
  members: Set<number>;
}

function predecessorsOf(blocks: Block[]): number[][] {
  const predecessors = blocks.map((): number[] => []);
  blocks.forEach(({ edges }, from) => {
    for (const { to, kind } of edges) if (kind !== "exception") predecessors[to].push(from);
  });
  return predecessors;
}

export interface Structure {
  /** Inner loops come first. */
  loops: NaturalLoop[];
  innermostLoop: (NaturalLoop | undefined)[];
  /** Whether each block can reach the exit without an exception. */
  canReturn: boolean[];
}

export function structureOf(blocks: Block[]): Structure {
  const predecessors = predecessorsOf(blocks);
  const loops: NaturalLoop[] = [];
  const innermostLoop: Structure["innermostLoop"] = [];
  for (let header = blocks.length - 1; header > 0; header--) {
    const latches = predecessors[header].filter((from) => from >= header);
    if (latches.length === 0) continue;
    const members = new Set([header, ...latches]);
    for (const member of members) if (member !== header) for (const from of predecessors[member]) members.add(from);
    const loop = { header, members };
    loops.push(loop);
    for (const member of members) innermostLoop[member] ??= loop;
  }

  const canReturn = blocks.map(() => false);
  const returning = new Set([blocks.length - 1]);
  for (const block of returning) {
    canReturn[block] = true;
    for (const from of predecessors[block]) if (!blocks[from].throws) returning.add(from);
  }
  return { loops, innermostLoop, canReturn };
}
