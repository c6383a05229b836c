/** Offers to write a hint comment for a branch that makes its method hard to predict. */
import { type CodeAction, Position, TextEdit } from "vscode-languageserver";
import { HINT_ACTION_KIND } from "../protocol/messages";
import type { Blame, MethodReport } from "../protocol/report";

const MAX_CASES = 8;
/** For the user to overwrite. */
const SOME_TRIPS = 10;
const CASE = /^\s*((?:case|default)\b.*?)\s*(?:->|:(?=\s|$)|$)/;
/** A hint above a line is about the first of these on it. */
const FIRST_BRANCH = /\b(?:if|for|while|do|case|default)\b|\belse\b(?!\s+if\b)|\s\?(?=\s|$)/;

export interface HintOffer {
  title: string;
  /** The line to put it above. */
  line: number;
  hint: string;
}

const indentOf = (text: string): string => /^\s*/.exec(text)![0];

export function mayTakeHint(line: string): boolean {
  return FIRST_BRANCH.test(line) || /\bswitch\b/.test(line);
}

/** The lines of its own cases: those that are indented as the first. */
function caseOffers(lines: string[], switchLine: number): HintOffer[] {
  const offers: HintOffer[] = [];
  const outer = indentOf(lines[switchLine - 1]).length;
  let indent: string | undefined;
  for (let at = switchLine; at < lines.length && offers.length < MAX_CASES; at++) {
    const own = indentOf(lines[at]);
    if (own.length <= outer && lines[at][own.length] === "}") break;
    const label = CASE.exec(lines[at])?.[1];
    if (label && own === (indent ??= own))
      offers.push({ title: `Hint that “${label}” is the likely one`, line: at + 1, hint: "likely" });
  }
  return offers;
}

function offersOn({ kind, line }: Blame, lines: string[]): HintOffer[] {
  const keyword = FIRST_BRANCH.exec(lines[line - 1] ?? "")?.[0].trim() ?? "";
  if (kind === "switch") return caseOffers(lines, line);
  if (kind === "loop" && ["for", "while"].includes(keyword))
    return [{ title: "Hint how often this loop goes round", line, hint: `trips ${SOME_TRIPS}` }];
  if (kind !== "condition" || !["if", "?"].includes(keyword)) return [];
  return [
    { title: "Hint that this condition is nearly always true", line, hint: "likely" },
    { title: "Hint that this condition is nearly always false", line, hint: "unlikely" },
  ];
}

/** For each blamed place that can take a hint. A measured method needs none. */
export function hintOffers(method: MethodReport, lines: string[]): [Blame, HintOffer[]][] {
  if (!method.hard || method.stale || method.measured?.predicted) return [];
  const hasHint = ({ line }: HintOffer): boolean =>
    /oopredict(or)?\s*:/i.test(lines[line - 1]) || /^\s*\/[/*].*oopredict(or)?\s*:/i.test(lines[line - 2] ?? "");
  return method.blame
    .map((blamed): [Blame, HintOffer[]] => [blamed, offersOn(blamed, lines).filter((offer) => !hasHint(offer))])
    .filter(([, offers]) => offers.length > 0);
}

/** On a blamed line, and on each case of a blamed switch. */
export function hintActions(method: MethodReport, uri: string, lines: string[], line: number): CodeAction[] {
  const offers = hintOffers(method, lines).flatMap(([blamed, own]) =>
    own.filter((offer) => blamed.line === line || offer.line === line),
  );
  return [...new Map(offers.map((offer) => [offer.title, offer])).values()].map(({ title, line, hint }) => {
    const comment = `${indentOf(lines[line - 1])}// oopredict: ${hint}\n`;
    const edit = { changes: { [uri]: [TextEdit.insert(Position.create(line - 1, 0), comment)] } };
    return { title, kind: HINT_ACTION_KIND, edit };
  });
}
