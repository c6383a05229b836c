/** Builds the steps of a path, and prints them in the chain notation. */
import type { Step } from "../protocol/report";
import { THEN } from "./notation";

export const CUT: Step = { kind: "cut" };
export const NOTHING = "-";

/** A loop that runs less than once is an option. */
export function loopOf(body: Step[], times: number): Step {
  if (times >= 0.95 && times < 1.05 && body.length === 1 && typeof body[0] !== "string") return body[0];
  return times < 0.95 ? choiceOf([body]) : { kind: "loop", body, times };
}

/** `[a]` may be left out. Among several options, `-` is the one with no access. */
export function choiceOf(shown: Step[][], { isOptional = false, hasMore = false } = {}): Step {
  const [only] = shown[0];
  if (shown.length === 1 && shown[0].length === 1 && !hasMore && typeof only !== "string" && only.kind === "choice")
    return only.options.length === 1 || only.options.at(-1)![0] === NOTHING
      ? only
      : choiceOf(only.options, { isOptional: true });
  const options = hasMore ? [...shown, [CUT]] : [...shown];
  if (isOptional && options.length > 1) options.push([NOTHING]);
  return { kind: "choice", options };
}

/** A label or a cut, with the brackets that open before it and close after it. */
export interface Word {
  /** What joins it to the word before. */
  separator: "" | typeof THEN | " | ";
  text: string;
}

export function wordsOf(steps: Step[]): Word[] {
  const words: Word[] = [];
  const add = (sequence: Step[], separator: Word["separator"], opening: string): void => {
    for (const step of sequence) {
      if (typeof step === "string") words.push({ separator, text: opening + step });
      else if (step.kind === "cut") words.push({ separator, text: `${opening}…` });
      else if (step.kind === "loop") {
        add(step.body, separator, `${opening}(`);
        const { times } = step;
        words.at(-1)!.text += `)×${times < 9.95 ? Number(times.toFixed(1)) : Math.round(times)}`;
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
