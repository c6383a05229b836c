/** Finds the way through the drawn boxes that stands out. */
import { sum } from "d3-array";

/** From here up, an edge inside one of the likeliest path's loops counts as part of that path. */
const USUAL_IN_LOOP = 0.25;

type Step = { to: number; p: number };
type Boxes = { next: Step[] }[];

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
    if (forks.length === 0) continue;
    const onward = reachedFrom(boxes, box, () => true);
    if (forks.some((fork) => onward.has(fork))) path.push(box);
  }
  return path;
}

/** As `from>to`. A path lists each box once, so the edges that close its loops or fork in them are added. */
export function likeliestSteps(boxes: Boxes, path: number[]): Set<string> {
  const onPath = new Set(path);
  const isUsual = ({ to, p }: Step): boolean => onPath.has(to) && p >= USUAL_IN_LOOP;
  const steps = new Set<string>();
  path.forEach((to, index) => {
    const wayIn = path.findLast((from, before) => before < index && boxes[from].next.some((step) => step.to === to));
    if (wayIn !== undefined) steps.add(`${wayIn}>${to}`);
    for (const from of reachedFrom(boxes, to, isUsual))
      if (boxes[from].next.some((step) => step.to === to && isUsual(step))) steps.add(`${from}>${to}`);
  });
  return steps;
}

/** With `start` itself. */
function reachedFrom(boxes: Boxes, start: number, mayTake: (step: Step) => boolean): Set<number> {
  const reached = new Set([start]);
  for (const box of reached) for (const step of boxes[box].next) if (mayTake(step)) reached.add(step.to);
  return reached;
}
