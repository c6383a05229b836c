/** Fits a method's likeliest chains into a hover. A long chain is cut, but never where it parts from another. */
import { percent, THEN } from "./notation";
import { CUT, textOf, type Word, wordsOf } from "./steps";
import type { HoverPaths, MethodReport, Path, Step } from "../protocol/report";

/** What a hover holds beside an open panel. */
const COLUMNS = 63;
const MAX_LINES = 3;
/** A choice up to this long is never split. */
const SHORT_CHOICE = 40;

/** With more cuts than this in each, chains are more gap than text. */
const MAX_CUTS_PER_CHAIN = 1.5;

type Listed = Pick<Path, "p" | "text" | "steps">;
type Chain = Required<Listed>;

interface Fitted {
  lines: string[];
  cuts: number;
}

/** Where little would be left of its chains, a method's calls are not spelt out. */
export async function readableChains(
  { paths, measured, calls }: MethodReport,
  fold: () => Promise<HoverPaths | undefined>,
): Promise<string[]> {
  const whole = fitChains(paths, measured?.predicted?.paths);
  if (whole.cuts <= MAX_CUTS_PER_CHAIN * paths.length || calls.every(({ gap }) => gap)) return whole.lines;
  const folded = await fold();
  const hasSequence = ({ steps = [] }: Path): boolean => wordsOf(steps).some(({ separator }) => separator === THEN);
  // Of a method that only hands on to another, nothing would be left.
  if (!folded?.paths.some(hasSequence)) return whole.lines;
  const shorter = fitChains(folded.paths, folded.predicted);
  return (shorter.cuts < whole.cuts ? shorter : whole).lines;
}

/** With `predicted`, each probability has the predicted one beside it. */
export function fitChains(paths: Listed[], predicted?: Listed[]): Fitted {
  const chains = merged(paths);
  const segments = chains.map(({ steps }) => segmentsOf(steps).map(textOf));
  const all = chains.map((chain, index) => {
    const beside = predicted ? ` ${predictedOdds(chain, merged(predicted))}`.padEnd(7) : "";
    const start = `${percent(chain.p).padStart(4)}${beside}  `;
    return fitted(start, chain.steps, segments.slice(0, index), segments.slice(index + 1));
  });
  return { lines: all.flatMap(({ lines }) => lines), cuts: all.reduce((sum, { cuts }) => sum + cuts, 0) };
}

/** Chains that differ only in a part that their text leaves out are one to the reader. */
function merged(paths: Listed[]): Chain[] {
  const chains = new Map<string, Chain>();
  for (const { text, p, steps = [text] } of paths) chains.set(text, { text, steps, p: (chains.get(text)?.p ?? 0) + p });
  return [...chains.values()].sort((a, b) => b.p - a.p);
}

function predictedOdds({ steps }: Chain, predicted: Chain[]): string {
  const same = predicted.filter((other) => outlineOf(other.steps) === outlineOf(steps));
  return `(${same.length > 0 ? percent(same.reduce((sum, { p }) => sum + p, 0)) : "–"})`;
}

/** Other odds change a loop's trips, the order of its options and what it may skip, but it is the same chain. */
function outlineOf(steps: Step[]): string {
  const outlines = steps.map((step) => {
    if (typeof step === "string" || step.kind === "cut") return JSON.stringify(step);
    if (step.kind === "loop") return `(${outlineOf(step.body)})`;
    const options = step.options.map(outlineOf).sort();
    return options.length > 1 ? `[${options.join("|")}]` : options[0];
  });
  return outlines.join();
}

/** The runs of words that are wrapped, compared and dropped as a whole. */
function segmentsOf(steps: Step[]): Word[][] {
  const segments: Word[][] = [];
  for (const word of wordsOf(steps)) {
    if (word.separator === " | ") segments.at(-1)!.push(word);
    else segments.push([word]);
  }
  return segments.flatMap((words) => (textOf(words).length > SHORT_CHOICE ? words.map((word) => [word]) : [words]));
}

/** The first segment at which a chain differs from each of the others. */
function partings(own: string[], others: string[][]): number[] {
  return others.map((other) => {
    const parting = own.findIndex((segment, index) => segment !== other[index]);
    return parting < 0 ? own.length - 1 : parting;
  });
}

/** A long chain drops the start that one above has shown, and then what is furthest from a parting or an end. */
function fitted(start: string, steps: Step[], above: string[][], below: string[][]): Fitted {
  const segments = segmentsOf(steps);
  const own = segments.map(textOf);
  const landmarks = [0, own.length - 1, ...partings(own, [...above, ...below])];
  const distance = (index: number): number => Math.min(...landmarks.map((landmark) => Math.abs(landmark - index)));
  const droppable = [...own.keys()].filter(distance).sort((a, b) => distance(b) - distance(a) || b - a);
  const repeated = droppable.filter((index) => index < Math.max(...partings(own, above)));
  const dropped = new Set(wrapped(start, own).length >= MAX_LINES ? repeated : []);
  for (;;) {
    const isDropped = segments.flatMap((words, index) => words.map(() => dropped.has(index)));
    const shown = segmentsOf(without(steps, isDropped));
    const lines = wrapped(start, shown.map(textOf));
    if (lines.length <= MAX_LINES || droppable.length === 0)
      return { lines, cuts: shown.flat().filter(({ isCut }) => isCut).length };
    dropped.add(droppable.shift()!);
  }
}

/** One cut takes the place of each run of dropped steps or options. It uses up `isDropped`, which has an item for each word. */
function without(steps: Step[], isDropped: boolean[]): Step[] {
  const isCut = (option: Step[] | undefined): boolean =>
    option?.length === 1 && typeof option[0] !== "string" && option[0].kind === "cut";
  let wasDropped = false;
  return steps.flatMap((step): Step | [] => {
    const { length } = wordsOf([step]);
    const followsCut = wasDropped;
    wasDropped = isDropped.slice(0, length).every(Boolean);
    if (wasDropped || typeof step === "string" || step.kind === "cut") {
      isDropped.splice(0, length);
      return !wasDropped ? step : followsCut ? [] : CUT;
    }
    if (step.kind === "loop") return { ...step, body: without(step.body, isDropped) };
    const options = step.options.map((option) => without(option, isDropped));
    return { ...step, options: options.filter((option, index) => !isCut(option) || !isCut(options[index - 1])) };
  });
}

/** An editor would wrap a long chain to the left edge, where it hides the next chain's probability. */
function wrapped(start: string, [first, ...segments]: string[]): string[] {
  const lines = [start + first];
  for (const segment of segments) {
    if (lines[lines.length - 1].length + segment.length <= COLUMNS) lines[lines.length - 1] += segment;
    else lines.push(" ".repeat(start.length - 1) + segment);
  }
  return lines;
}
