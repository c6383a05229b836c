/** Fits a method's likeliest chains into a hover. A long chain is cut, but never where it parts from another. */
import { percent } from "./notation";
import type { HoverPaths, MethodReport, Path } from "../protocol/report";

/** What a hover holds beside an open panel. */
const COLUMNS = 63;
const MAX_LINES = 3;
/** A choice up to this long is never split. */
const SHORT_CHOICE = 40;

/** With more cuts than this in each, chains are more gap than text. */
const MAX_CUTS_PER_CHAIN = 1.5;

type Chain = Pick<Path, "p" | "text">;

/** Where little would be left of its chains, a method's calls are not spelt out. */
export async function readableChains(
  { paths, measured, calls }: MethodReport,
  fold: () => Promise<HoverPaths | undefined>,
): Promise<string[]> {
  const cutsIn = (lines: string[]): number => lines.join().match(/(?<!\p{ID_Continue}\()…/gu)?.length ?? 0;
  const whole = chainLines(paths, measured?.predicted?.paths);
  if (cutsIn(whole) <= MAX_CUTS_PER_CHAIN * paths.length || calls.every(({ gap }) => gap)) return whole;
  const folded = await fold();
  // Of a method that only hands on to another, nothing would be left.
  if (!folded?.paths.some(({ text }) => text.includes("→"))) return whole;
  const lines = chainLines(folded.paths, folded.predicted);
  return cutsIn(lines) < cutsIn(whole) ? lines : whole;
}

/** With `predicted`, each probability has the predicted one beside it. */
export function chainLines(paths: Chain[], predicted?: Chain[]): string[] {
  const chains = merged(paths);
  const steps = chains.map(({ text }) => stepsOf(text));
  return chains.flatMap((chain, index) => {
    const beside = predicted ? ` ${predictedOdds(chain, predicted)}`.padEnd(7) : "";
    const start = `${percent(chain.p).padStart(4)}${beside}  `;
    return fitted(start, steps[index], steps.slice(0, index), steps.slice(index + 1));
  });
}

/** Chains that differ only in a part that their text leaves out are one to the reader. */
function merged(paths: Chain[]): Chain[] {
  const odds = new Map<string, number>();
  for (const { text, p } of paths) odds.set(text, (odds.get(text) ?? 0) + p);
  return [...odds].map(([text, p]) => ({ text, p })).sort((a, b) => b.p - a.p);
}

/** Other odds give a loop other trips and another order of its options, but it is the same chain. */
function predictedOdds({ text }: Chain, predicted: Chain[]): string {
  const outline = (each: string): string =>
    each.replace(/×[\d.]+/g, "").replace(/\[([^[\]]*)\]/g, (_, options: string) => options.split(" | ").sort().join());
  const same = predicted.filter((other) => outline(other.text) === outline(text));
  return `(${same.length > 0 ? percent(same.reduce((sum, { p }) => sum + p, 0)) : "–"})`;
}

/** Each but the first starts with its ` → ` or ` | `. */
function stepsOf(text: string): string[] {
  return text.split(/(?= → )/).flatMap((step) => (step.length > SHORT_CHOICE ? step.split(/(?= \| )/) : step));
}

/** The first step at which a chain differs from each of the others. */
function partings(own: string[], others: string[][]): number[] {
  return others.map((other) => {
    const parting = own.findIndex((step, index) => step !== other[index]);
    return parting < 0 ? own.length - 1 : parting;
  });
}

/** A long chain drops the start that one above has shown, and then what is furthest from a parting or an end. */
function fitted(start: string, steps: string[], above: string[][], below: string[][]): string[] {
  const landmarks = [0, steps.length - 1, ...partings(steps, [...above, ...below])];
  const distance = (index: number): number => Math.min(...landmarks.map((landmark) => Math.abs(landmark - index)));
  const droppable = [...steps.keys()].filter(distance).sort((a, b) => distance(b) - distance(a) || b - a);
  const repeated = droppable.filter((index) => index < Math.max(...partings(steps, above)));
  const dropped = new Set(wrapped(start, steps).length >= MAX_LINES ? repeated : []);
  for (;;) {
    const lines = wrapped(start, stepsOf(without(steps, dropped)));
    if (lines.length <= MAX_LINES || droppable.length === 0) return lines;
    dropped.add(droppable.shift()!);
  }
}

function without(steps: string[], dropped: Set<number>): string {
  let [text, run] = ["", ""];
  for (const [index, step] of steps.entries()) {
    if (dropped.has(index)) run += step;
    else [text, run] = [text + ellipsis(run) + step, ""];
  }
  return text.replace(/(?<=\[|\| )…( \| …)+(?= \||\])/g, "…");
}

/** `…` for a run of steps, with the brackets and bars that the steps around it need. */
function ellipsis(run: string): string {
  const shorter = run.replace(/\([^()[\]]*\)(×[\d.]+)?|\[[^()[\]]*\]/, "…");
  if (shorter !== run) return ellipsis(shorter);
  return run
    .replace(/(\)×[\d.]+)|[^\s→|()[\]]+/g, (_, loopEnd?: string) => loopEnd ?? "…")
    .replace(/…( (→ )?…)+/g, "…");
}

/** An editor would wrap a long chain to the left edge, where it hides the next chain's probability. */
function wrapped(start: string, [first, ...steps]: string[]): string[] {
  const lines = [start + first];
  for (const step of steps) {
    if (lines[lines.length - 1].length + step.length <= COLUMNS) lines[lines.length - 1] += step;
    else lines.push(" ".repeat(start.length - 1) + step);
  }
  return lines;
}
