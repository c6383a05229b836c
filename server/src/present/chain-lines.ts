/** Lays a method's walks and likeliest chains out for a hover. */
import type { HoverPaths, MethodReport, Path, Step } from "../protocol/report";
import { percent, THEN } from "./notation";
import { NOTHING, textOf, wordsOf } from "./steps";

/** What a hover holds beside an open panel. */
const COLUMNS = 63;
/** Three paths that cover fewer calls than this say too little of a method. */
export const MIN_COVERED = 0.8;
const MIN_REST = 0.02;
/** Below it lie exceptions, and what is possible only in principle. */
const MIN_SHOWN = 0.002;

type Chain = Pick<Path, "p" | "text" | "steps">;

export function coverOf(paths: Chain[]): number {
  return paths.reduce((sum, { p }) => sum + p, 0);
}

/** Where its own paths are cut or cover little, a method's calls are not spelt out, and like paths are grouped. */
export async function readableChains(
  { paths, measured }: MethodReport,
  fold: () => Promise<HoverPaths | undefined>,
): Promise<string[]> {
  const isReadable = coverOf(paths) >= MIN_COVERED && !paths.some(({ text }) => text.includes("…"));
  const shown = (!isReadable && (await fold())) || { paths, predicted: measured?.predicted?.paths };
  return chainLines(shown.paths, shown.predicted);
}

/** With `predicted`, each probability has the predicted one beside it. */
export function chainLines(paths: Chain[], predicted?: Chain[]): string[] {
  const lines = paths
    .filter(({ p }, at) => at === 0 || p >= MIN_SHOWN)
    .flatMap((chain) => {
      const beside = predicted ? ` ${predictedOdds(chain, predicted)}`.padEnd(7) : "";
      const words = wordsOf(chain.steps ?? [chain.text]).map((word) => textOf([word]));
      return wrapped(`${percent(chain.p).padStart(4)}${beside}  `, words);
    });
  const rest = 1 - coverOf(paths);
  return rest < MIN_REST ? lines : [...lines, `${percent(rest).padStart(4)}  // other paths`];
}

/** One that is a whole path already is not said twice. */
export function walkLines({ walks = [], paths }: MethodReport): string[] {
  return walks
    .filter((walk) => walk !== paths[0].text)
    .flatMap((walk) =>
      wrapped(
        "walks ",
        walk.split(THEN).map((step, at) => (at > 0 ? THEN + step : step)),
      ),
    );
}

function predictedOdds({ steps = [] }: Chain, predicted: Chain[]): string {
  const same = predicted.filter((other) => outlineOf(other.steps ?? []) === outlineOf(steps));
  return `(${same.length > 0 ? percent(same.reduce((sum, { p }) => sum + p, 0)) : "–"})`;
}

/** Other odds change a loop's trips, the order of its options and what it may skip, but it is the same chain. */
function outlineOf(steps: Step[]): string {
  const outlines = steps.map((step) => {
    if (typeof step === "string" || step.kind === "cut") return JSON.stringify(step);
    if (step.kind === "loop") return outlineOf(step.body);
    const options = step.options
      .filter(([first]) => first !== NOTHING)
      .map(outlineOf)
      .sort();
    return options.length > 1 ? `[${options.join("|")}]` : options[0];
  });
  return outlines.join();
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
