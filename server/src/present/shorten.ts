/** Makes a path readable at a glance: one line, two levels of brackets, one cut. */
import type { Step } from "../protocol/report";
import { THEN } from "./notation";
import { CUT, NOTHING, stepsText, wordsOf } from "./steps";

/** With its probability, and a predicted one beside that, a line has 120 columns. */
export const MAX_PATH_WIDTH = 107;
const MAX_LEVELS = 2;
/** A bracket is cut inside only if it can keep this much. */
const MIN_ROOM = 36;
const MIN_WORDS = 3;

type Bracket = Exclude<Step, string | { kind: "cut" }>;

const isBracket = (step: Step): step is Bracket => typeof step !== "string" && step.kind !== "cut";

function widthOf(steps: Step[]): number {
  let width = -THEN.length;
  for (const step of steps) width += THEN.length + (typeof step === "string" ? step : stepsText([step])).length;
  return Math.max(0, width);
}

/** A bracket that is left empty goes too. */
function within(bracket: Bracket, change: (steps: Step[]) => Step[]): Step[] {
  if (bracket.kind === "loop") {
    const body = change(bracket.body);
    return body.length > 0 ? [{ ...bracket, body }] : [];
  }
  const changed = bracket.options.map((option) => (option[0] === NOTHING ? [] : change(option)));
  if (changed.length === 1) return changed[0].length > 0 ? [{ kind: "choice", options: changed }] : [];
  const options = [...new Map(changed.map((option) => [stepsText(option), option])).values()].filter(
    ({ length }) => length > 0,
  );
  if (options.length === 1 && changed.length > 1 && changed.every(({ length }) => length > 0)) return options[0];
  if (options.length > 1 && changed.some(({ length }) => length === 0)) options.push([NOTHING]);
  return options.length > 0 ? [{ kind: "choice", options }] : [];
}

/** A bracket that lies too deep gives way to its likeliest content. */
function flattened(steps: Step[], levels: number): Step[] {
  return steps.flatMap((step) => {
    if (!isBracket(step)) return step;
    if (levels > 0) return within(step, (inner) => flattened(inner, levels - 1));
    const hasOthers = step.kind === "choice" && step.options.some(([first], at) => at > 0 && first !== NOTHING);
    return [...flattened(step.kind === "loop" ? step.body : step.options[0], 0), ...(hasOthers ? [CUT] : [])];
  });
}

function filtered(steps: Step[], isKept: (step: Step) => boolean): Step[] {
  return steps.flatMap((step) =>
    isBracket(step) ? within(step, (inner) => filtered(inner, isKept)) : isKept(step) ? step : [],
  );
}

/** Each label where it first comes, and again in a loop. A read just before its write goes without saying. */
export function withoutRepeats(steps: Step[], seen = new Set<string>()): Step[] {
  return steps.flatMap((step, at) => {
    if (typeof step === "string") return seen.has(step) || steps[at + 1] === `${step}=` || !seen.add(step) ? [] : step;
    if (!isBracket(step)) return step;
    return within(step, (inner) => withoutRepeats(inner, new Set(step.kind === "loop" ? [] : seen)));
  });
}

function cutTo(steps: Step[], room: number): Step[] {
  const widths = steps.map((step) => widthOf([step]) + THEN.length);
  const excess = widths.reduce((sum, width) => sum + width, -THEN.length) - room;
  if (excess <= 0) return steps;
  const widest = widths.indexOf(widths.reduce((a, b) => Math.max(a, b)));
  const step = steps[widest];
  // A loop is what matters most, so the cut goes before or after it if that is enough.
  if (isBracket(step) && step.kind === "loop") {
    const [before, after] = [steps.slice(0, widest), steps.slice(widest + 1)];
    const cutOf = (side: Step[]): Step[] | undefined =>
      widthOf(side) - excess >= 1 ? cutTo(side, widthOf(side) - excess) : undefined;
    const [head, tail] = [cutOf(before), cutOf(after)];
    if (tail) return [...before, step, ...tail];
    if (head && head[0] !== CUT) return [...head, step, ...after];
  }
  if (isBracket(step) && widths[widest] - excess >= MIN_ROOM) {
    const [first, ...others] = step.kind === "loop" ? [step.body] : step.options;
    const around = (inner: Step[], more: Step[][] = []): Step =>
      step.kind === "loop" ? { ...step, body: inner } : { kind: "choice", options: [inner, ...more] };
    const left = widths[widest] - THEN.length - excess;
    if (others.length > 0 && widthOf([around(first, [[CUT]])]) <= left)
      return steps.with(widest, around(first, [[CUT]]));
    return steps.with(widest, around(cutTo(first, left - widthOf([around([""])]))));
  }
  // Two steps from the start for each from the end, until neither fits.
  let [head, tail, left] = [0, steps.length, room - 1];
  for (let turn = 0; head < tail; turn++) {
    const fromEnd = widths[tail - 1] <= left && (turn % 3 === 1 || widths[head] > left);
    if (!fromEnd && widths[head] > left) break;
    left -= fromEnd ? widths[--tail] : widths[head++];
  }
  return [...steps.slice(0, head), CUT, ...steps.slice(tail)];
}

/** All but the cut. `isMinor` tells which labels go first. */
export function tightened(steps: Step[], isMinor: (label: string) => boolean): Step[] {
  let shown = flattened(steps, MAX_LEVELS);
  if (widthOf(shown) <= MAX_PATH_WIDTH) return shown;
  const major = filtered(shown, (step) => typeof step !== "string" || !isMinor(step));
  if (major.length > 0) shown = major;
  return widthOf(shown) <= MAX_PATH_WIDTH ? shown : withoutRepeats(shown);
}

export function shortened(steps: Step[], isMinor: (label: string) => boolean = () => false): Step[] {
  if (steps.every((step) => typeof step === "string") && widthOf(steps) <= MAX_PATH_WIDTH) return steps;
  const shown = tightened(steps, isMinor);
  const withCuts = (all: Step[], room: number): Step[] =>
    filtered(all, (step) => typeof step === "string" || room-- > 0);
  if (widthOf(shown) <= MAX_PATH_WIDTH) return withCuts(shown, 1);
  // Several wide brackets would all go into the cut, so they are opened until something is left.
  for (let levels = MAX_LEVELS; ; levels--) {
    const flat = flattened(shown, levels);
    const whole = withCuts(flat, 0);
    const cut = widthOf(whole) > MAX_PATH_WIDTH ? cutTo(whole, MAX_PATH_WIDTH) : withCuts(flat, 1);
    if (levels === 0 || (cut[0] !== CUT && wordsOf(cut).length > MIN_WORDS))
      return widthOf(cut) > MAX_PATH_WIDTH ? whole : cut;
  }
}
