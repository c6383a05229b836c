/** Finds the way through the drawn boxes that stands out. */
import { sum } from "d3-array";

/** From here up, an edge inside one of the likeliest path's loops counts as part of that path. */
export const USUAL_IN_LOOP = 0.25;

type Boxes = { next: { to: number; p: number }[] }[];

/** Takes the likeliest step to a new box, or the next of `guide` where it can. Going round a loop costs no `p`. */
function walk(boxes: Boxes, [entry, exit]: [number, number], guide: number[]): { path: number[]; p: number } {
  const seen = new Set<number>();
  const path: number[] = [];
  /** Returns 0 for a box that leads only back. */
  function chanceFrom(box: number): number {
    seen.add(box);
    path.push(box);
    if (box === exit) return 1;
    const wanted = guide.slice(guide.indexOf(box) + 1).find((other) => !seen.has(other));
    const onward = boxes[box].next.filter(({ to }) => !seen.has(to));
    onward.sort((a, b) => Number(b.to === wanted) - Number(a.to === wanted) || b.p - a.p);
    for (const [index, { to, p }] of onward.entries()) {
      const rest = seen.has(to) ? 0 : chanceFrom(to);
      if (rest > 0) return (rest * p) / sum(onward.slice(index), (edge) => edge.p) || Number.MIN_VALUE;
    }
    path.pop();
    return 0;
  }
  return { path, p: chanceFrom(entry) };
}

/**
 * `suggested` are the boxes of the hover's first chain. They are no walk where a loop has alternatives, and they may
 * avoid a folded call whose own branches split the odds. So they count only if no plainer way is likelier.
 */
export function likeliestBoxes(boxes: Boxes, ends: [number, number], suggested: number[]): number[] {
  const [guided, greedy] = [walk(boxes, ends, suggested), walk(boxes, ends, [])];
  const { path } = greedy.p > guided.p ? greedy : guided;
  if (path.length === 0) path.push(ends[0]);
  // The rest of its loops.
  for (const box of suggested.filter((each) => !path.includes(each))) {
    const forks = path.filter((from) => boxes[from].next.some(({ to, p }) => to === box && p >= USUAL_IN_LOOP));
    if (forks.length > 0 && leadsTo(boxes, box, forks)) path.push(box);
  }
  return path;
}

function leadsTo(boxes: Boxes, start: number, targets: number[]): boolean {
  const reached = new Set([start]);
  for (const box of reached) for (const { to } of boxes[box].next) reached.add(to);
  return targets.some((target) => reached.has(target));
}
