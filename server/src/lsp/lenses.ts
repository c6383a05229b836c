import type { CodeLens, Command } from "vscode-languageserver";
import { COMMANDS, OFFER_HINTS_COMMAND, type Place, REVEAL_COMMAND } from "../protocol/messages";
import { percent } from "../present/notation";
import type { Blame, FileReport, MethodReport, Span } from "../protocol/report";
import { blameReason, counted, profileUse } from "../present/wording";
import type { Lenses } from "./configuration";
import { rangeOf } from "./convert";
import { hintOffers } from "./hints";

/** Runs on the server and shows its argument: what a lens does in a client that has no panel. */
export const EXPLAIN_COMMAND = "oopredictor.explain";

/** Two fields make one pair, which leaves nothing to compare. */
const MIN_FIELDS_FOR_LENS = 3;
/** Three blamed places and the warning share one line. */
const MAX_BLAME_LETTERS = 24;

export function lensesFor(
  report: FileReport,
  { uri, lines }: { uri: string; lines: string[] },
  hasCommands: boolean,
  shown: Lenses,
): CodeLens[] {
  const placeOf = ({ line, column }: Span): Place => ({ uri, position: { line, column } });
  const lenses: CodeLens[] = [];

  for (const method of shown.warning ? report.methods : []) {
    if (!method.hard || !method.nameSpan) continue;
    const range = rangeOf(method.nameSpan);
    const commands = hasCommands ? warningAndBlame(method, placeOf(method.nameSpan), lines) : [warningAlone(method)];
    lenses.push(...commands.map((command) => ({ range, command })));
  }

  for (const { fields, nameSpan } of hasCommands && shown.affinity ? report.classes : []) {
    const count = fields.filter((field) => field.nameSpan).length;
    if (count < MIN_FIELDS_FOR_LENS) continue;
    const title = `Affinity of ${count} fields`;
    const command = { title, command: COMMANDS.showAffinity, arguments: [placeOf(nameSpan)] };
    lenses.push({ range: rangeOf(nameSpan), command });
  }
  return lenses;
}

const quote = (text: string): string => `“${text}”`;

function warningAndBlame(method: MethodReport, place: Place, lines: string[]): Command[] {
  const argumentsFor = ({ line, column, length }: Span): unknown[] => [place.uri, { line, column, length }];
  return [
    {
      // An ordinary space after an icon is not drawn.
      title: `$(warning)\u00a0${warning(method)}`,
      tooltip: explanation(method),
      command: COMMANDS.showChain,
      arguments: [place],
    },
    ...method.blame.map((blamed) => ({
      title: escapeIcons(shortBlame(blamed)),
      tooltip: blameReason(blamed, quote),
      command: REVEAL_COMMAND,
      arguments: argumentsFor(blamed),
    })),
    ...hintOffers(method, lines)
      .slice(0, 1)
      .map(([blamed]) => ({
        title: "Add a hint…",
        tooltip: `Say how line ${blamed.line} usually goes, in a comment`,
        command: OFFER_HINTS_COMMAND,
        arguments: argumentsFor(blamed),
      })),
  ];
}

function warningAlone(method: MethodReport): Command {
  const reason = method.blame.length > 0 ? blameReason(method.blame[0], quote) : "many paths are about as likely";
  return { title: `${warning(method)}: ${reason}`, command: EXPLAIN_COMMAND, arguments: [explanation(method)] };
}

function warning({ predictability, measured }: MethodReport): string {
  const source = measured?.predicted
    ? ` measured over ${counted(measured.count, "call")}, predicted ${percent(measured.predicted.predictability)}`
    : "";
  return `Hard to predict (${percent(predictability)}${source})`;
}

function shortBlame({ text, line }: Blame): string {
  const letters = [...text];
  const shown = letters.length > MAX_BLAME_LETTERS ? `${letters.slice(0, MAX_BLAME_LETTERS - 1).join("")}…` : text;
  return `line ${line}: ${shown}`;
}

function remedy(worst: Blame | undefined): string {
  switch (worst?.kind) {
    case "condition":
      return "If you know the odds, put // oopredict: likely, or unlikely, above that line.";
    case "loop":
      return "If you know how often it goes round, put a comment such as // oopredict: trips 10 above the loop.";
    case "switch":
      return "If one case is the usual one, put // oopredict: likely above that case.";
    case "gap":
      return "The chain of that method shows what it does.";
    default:
      return "A recording of a run would give the real odds.";
  }
}

function explanation({ label, predictability, blame, measured }: MethodReport): string {
  return [
    `In ${label}, the next field access can be guessed ${percent(predictability)} of the time.`,
    ...blame.map((branch) => `• ${blameReason(branch, quote)}`),
    ...(measured ? [`${profileUse(measured)}.`] : []),
    ...(measured?.predicted ? [] : [remedy(blame.at(0))]),
  ].join("\n");
}

/** VS Code draws `$(name)` as an icon, and in Java that is a call of a method named `$`. */
function escapeIcons(text: string): string {
  return text.replace(/\$\([a-z0-9-]+(~[a-z]+)?\)/gi, "\\$&");
}
