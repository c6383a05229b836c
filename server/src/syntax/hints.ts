/** Hint comments: `// oopredict: unlikely`. Each is tied to the keyword of the branch or loop that it speaks of. */
import type { Name } from "./ast";
import type { SourceProblem } from "./members";
import { rangeOf, type Token } from "./token";
import type { TokenStream } from "./token-stream";

export type Hint = { kind: "probability"; p: number } | { kind: "trips"; count: number };

/** By the offset of the keyword, or of the `?`. */
export type Hints = ReadonlyMap<number, Hint>;

const LIKELY = 0.95;
const UNLIKELY = 0.05;
const MAX_TRIPS = 1e6;
const LOOP_KEYWORDS = new Set(["for", "while", "do"]);
const BRANCH_KEYWORDS = new Set([...LOOP_KEYWORDS, "if", "else", "case", "default", "?"]);
const USAGE = "Write 'likely', 'unlikely', a probability such as '0.9' or '90%', or 'trips 8'.";

export function readHints(stream: TokenStream, problems: SourceProblem[]): Hints {
  const hints = new Map<number, Hint>();
  let next = 0;
  for (const comment of stream.comments) {
    while (stream.tokens[next].start < comment.end) next++;
    const words = /^[\s*/]*oopredict(?:or)?\s*:(.*)$/is.exec(comment.text)?.[1];
    if (words === undefined) continue;
    const hint = parseHint(words);
    const target = findTarget(stream, comment, next);
    const refuse = (message: string): number => problems.push({ kind: "hint", ...rangeOf(comment), message });
    if (typeof hint === "string") refuse(hint);
    else if (!target) refuse("This hint must be on, or just above, the line of an if, a loop, a case or a '?'.");
    else if (hint.kind === "trips" && !LOOP_KEYWORDS.has(target.kind)) refuse("Only a loop can have 'trips'.");
    else if (hints.has(target.start)) refuse(`This '${target.text}' has a hint already.`);
    else hints.set(target.start, hint);
  }
  return hints;
}

/** Returns the hint, or what is wrong with it. A reason may follow after a dash, a semicolon or a parenthesis. */
function parseHint(words: string): Hint | string {
  const text = words
    .split(/\s[-–—]+\s|[;(]|,\s/)[0]
    .replace(/[\s*.]+$/, "")
    .trim()
    .toLowerCase();
  if (text === "likely" || text === "unlikely")
    return { kind: "probability", p: text === "likely" ? LIKELY : UNLIKELY };
  const trips = /^trips(?:\s*[=:]\s*|\s+)(\d[\d_]*(?:\.\d+)?)$/.exec(text);
  if (trips) {
    const count = Number(trips[1].replaceAll("_", ""));
    return count <= MAX_TRIPS ? { kind: "trips", count } : "A trip count can be at most 1000000.";
  }
  const probability = /^(\d*\.?\d+)\s*(%?)$/.exec(text);
  if (!probability) return `Unknown hint '${text.slice(0, 40)}'. ${USAGE}`;
  const p = Number(probability[1]) / (probability[2] ? 100 : 1);
  return p <= 1 ? { kind: "probability", p } : "A probability lies between 0 and 1, or 0% and 100%.";
}

function isBranch(tokens: Token[], index: number): boolean {
  const { kind } = tokens[index];
  if (kind === "?") return tokens[index - 1]?.kind !== "<" && tokens[index - 1]?.kind !== ",";
  if (kind === "else") return tokens[index + 1].kind !== "if";
  if (kind === "default") return tokens[index + 1].text === ":" || tokens[index + 1].text === "->";
  return BRANCH_KEYWORDS.has(kind);
}

/** The keyword of the header that ends at an index, with or without its brace. It may have begun lines before. */
function headerEndingAt(tokens: Token[], last: number): Token | undefined {
  const end = tokens[last].kind === "{" ? last - 1 : last;
  const keyword = tokens[end]?.kind === ")" ? tokens[end].partner - 1 : end;
  return keyword >= 0 && isBranch(tokens, keyword) ? tokens[keyword] : undefined;
}

/**
 * The first branch after the comment on its line, else the first on its line, else the one whose header ends there.
 * A comment with no code before it speaks of the next line of code.
 */
function findTarget({ tokens, lines }: TokenStream, comment: Name, next: number): Token | undefined {
  const firstOnLine = (from: number, line: number): Token | undefined => {
    for (let index = from; tokens[index].kind !== "end" && lines.line(tokens[index].start) === line; index++) {
      if (isBranch(tokens, index)) return tokens[index];
    }
    return undefined;
  };
  const line = lines.line(comment.start);
  let lineStart = next;
  while (lineStart > 0 && lines.line(tokens[lineStart - 1].start) === line) lineStart--;
  if (lineStart < next)
    return firstOnLine(next, line) ?? firstOnLine(lineStart, line) ?? headerEndingAt(tokens, next - 1);
  const afterLabel = tokens[next].kind === "name" && tokens[next + 1].kind === ":" ? next + 2 : next;
  return firstOnLine(afterLabel, lines.line(tokens[afterLabel].start));
}
