import type { CodeLens, Command } from "vscode-languageserver";
import { COMMANDS, type Place, REVEAL_COMMAND } from "../protocol/messages";
import { percent } from "../present/notation";
import type { Blame, FileReport, MethodReport, Span } from "../protocol/report";
import { blameReason, counted, profileUse } from "../present/wording";
import type { Lenses } from "./configuration";
import { rangeOf } from "./convert";

/** Runs on the server and shows its argument: what a lens does in a client that has no panel. */
export const EXPLAIN_COMMAND = "oopredictor.explain";

/** Two fields make one pair, which leaves nothing to compare. */
const MIN_FIELDS_FOR_LENS = 3;
/** Three blamed places and the warning share one line. */
const MAX_BLAME_LETTERS = 24;

export function lensesFor(report: FileReport, uri: string, hasCommands: boolean, shown: Lenses): CodeLens[] {
  const placeOf = ({ line, column }: Span): Place => ({ uri, position: { line, column } });
  const lenses: CodeLens[] = [];

  for (const method of shown.warning ? report.methods : []) {
    if (!method.hard || !method.nameSpan) continue;
    const range = rangeOf(method.nameSpan);
    const commands = hasCommands ? warningAndBlame(method, placeOf(method.nameSpan)) : [warningAlone(method)];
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

function warningAndBlame(method: MethodReport, place: Place): Command[] {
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
      arguments: [place.uri, { line: blamed.line, column: blamed.column, length: blamed.length }],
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

function explanation({ label, predictability, blame, measured }: MethodReport): string {
  return [
    `In ${label}, the next field access can be guessed ${percent(predictability)} of the time.`,
    ...blame.map((branch) => `• ${blameReason(branch, quote)}`),
    ...(measured ? [`${profileUse(measured)}.`] : []),
    ...(measured?.predicted ? [] : ["If you know the odds, say so in a comment such as // oopredict: likely"]),
  ].join("\n");
}

/** VS Code draws `$(name)` as an icon, and in Java that is a call of a method named `$`. */
function escapeIcons(text: string): string {
  return text.replace(/\$\([a-z0-9-]+(~[a-z]+)?\)/gi, "\\$&");
}
