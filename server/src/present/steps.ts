/** Builds the steps of a path, and prints them in the chain notation. */
import type { Step } from "../protocol/report";
import { THEN } from "./notation";

export const CUT: Step = { kind: "cut" };
const MAX_STEPS = 16;

/** A long run is cut in the middle. */
export function sequenceOf(steps: Step[]): Step[] {
  return steps.length > MAX_STEPS ? [...steps.slice(0, MAX_STEPS - 5), CUT, ...steps.slice(-4)] : steps;
}

export function loopOf(body: Step[], times: number): Step {
  return { kind: "loop", body: sequenceOf(body), times };
}

/** `[a]` may be left out. Among several options, `-` is the one with no access. */
export function choiceOf(shown: Step[][], { isOptional = false, hasMore = false } = {}): Step {
  const options = shown.map(sequenceOf);
  if (hasMore) options.push([CUT]);
  if (isOptional && options.length > 1) options.push(["-"]);
  return { kind: "choice", options };
}

/** A label or a cut, with the brackets that open before it and close after it. */
export interface Word {
  /** What joins it to the word before. */
  separator: "" | typeof THEN | " | ";
  text: string;
  isCut: boolean;
}

export function wordsOf(steps: Step[]): Word[] {
  const words: Word[] = [];
  const add = (sequence: Step[], separator: Word["separator"], opening: string): void => {
    for (const step of sequence) {
      if (typeof step === "string") words.push({ separator, text: opening + step, isCut: false });
      else if (step.kind === "cut") words.push({ separator, text: `${opening}…`, isCut: true });
      else if (step.kind === "loop") {
        add(step.body, separator, `${opening}(`);
        const { times } = step;
        words.at(-1)!.text += `)×${times < 9.95 ? Math.max(0.1, Number(times.toFixed(1))) : Math.round(times)}`;
      } else {
        add(step.options[0], separator, `${opening}[`);
        for (const option of step.options.slice(1)) add(option, " | ", "");
        words.at(-1)!.text += "]";
      }
      separator = THEN;
      opening = "";
    }
  };
  add(steps, "", "");
  return words;
}

export function textOf(words: Word[]): string {
  return words.reduce((all, { separator, text }) => all + separator + text, "");
}

export function stepsText(steps: Step[]): string {
  return textOf(wordsOf(steps));
}
