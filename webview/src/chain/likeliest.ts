/** Finds the way through the drawn boxes that stands out. */

/** A step of the hover's first chain gives way to one that is this many times as likely. */
const FAR_LIKELIER = 4;
/** From here up, an edge inside one of the likeliest path's loops counts as part of that path. */
export const USUAL_IN_LOOP = 0.25;

/**
 * It follows `suggested`, the boxes of the hover's first chain. That is no walk where a loop has alternatives, and it
 * may avoid a folded call whose own branches split the odds. So it turns off wherever another step is far likelier.
 */
export function likeliestBoxes(
  boxes: { next: { to: number; p: number }[] }[],
  [entry, exit]: [number, number],
  suggested: number[],
): number[] {
  const seen = new Set<number>();
  const path: number[] = [];
  function walk(box: number): boolean {
    const at = suggested.indexOf(box);
    const wanted = at < 0 ? undefined : suggested.slice(at + 1).find((other) => !seen.has(other));
    seen.add(box);
    path.push(box);
    const weight = ({ to, p }: { to: number; p: number }): number => (to === wanted ? FAR_LIKELIER * p : p);
    const onward = boxes[box].next.toSorted((a, b) => weight(b) - weight(a));
    if (box === exit || onward.some(({ to }) => !seen.has(to) && walk(to))) return true;
    // It leads only back, as one side of a fork in a loop does.
    if (at < 0) path.splice(path.indexOf(box), 1);
    return false;
  }
  walk(entry);
  // The other sides of a fork in a loop.
  for (const box of suggested.filter((each) => !path.includes(each)))
    if (path.some((from) => boxes[from].next.some(({ to, p }) => to === box && p >= USUAL_IN_LOOP))) path.push(box);
  return path;
}
