import type { CodeLens, Command } from "vscode-languageserver";
import { COMMANDS, type Place } from "../protocol/messages";
import { percent } from "../protocol/notation";
import type { FileReport, MethodReport, Span } from "../protocol/report";
import { blameReason } from "../protocol/wording";
import { rangeOf } from "./convert";

/** Runs on the server and shows its argument: what a lens does in a client that has no panel. */
export const EXPLAIN_COMMAND = "oopredictor.explain";

/** Two fields make one pair, which leaves nothing to compare. */
const MIN_FIELDS_FOR_LENS = 3;

export function lensesFor(report: FileReport, uri: string, hasCommands: boolean): CodeLens[] {
  const placeOf = ({ line, column }: Span): Place => ({ uri, position: { line, column } });
  const lenses: CodeLens[] = [];

  for (const method of report.methods) {
    if (!method.hard || !method.nameSpan) continue;
    const [title, tooltip] = [warning(method), explanation(method)];
    const command: Command = hasCommands
      ? {
          // An ordinary space after an icon is not drawn.
          title: `$(warning)\u00a0${escapeIcons(title)}`,
          tooltip,
          command: COMMANDS.showChain,
          arguments: [placeOf(method.nameSpan)],
        }
      : { title, command: EXPLAIN_COMMAND, arguments: [tooltip] };
    lenses.push({ range: rangeOf(method.nameSpan), command });
  }

  for (const { fields, nameSpan } of hasCommands ? report.classes : []) {
    const count = fields.filter((field) => field.nameSpan).length;
    if (count < MIN_FIELDS_FOR_LENS) continue;
    const title = `Affinity of ${count} fields`;
    const command = { title, command: COMMANDS.showAffinity, arguments: [placeOf(nameSpan)] };
    lenses.push({ range: rangeOf(nameSpan), command });
  }
  return lenses;
}

const quote = (text: string): string => `“${text}”`;

function warning({ predictability, blame }: MethodReport): string {
  const reason = blame.length > 0 ? blameReason(blame[0], quote) : "many paths are about as likely";
  return `Hard to predict (${percent(predictability)}): ${reason}`;
}

function explanation({ label, predictability, blame }: MethodReport): string {
  return [
    `In ${label}, the next field access can be guessed ${percent(predictability)} of the time.`,
    ...blame.map((branch) => `• ${blameReason(branch, quote)}`),
    "If you know the odds, say so in a comment such as // oopredict: likely",
  ].join("\n");
}

/** VS Code draws `$(name)` as an icon, and in Java that is a call of a method named `$`. */
function escapeIcons(text: string): string {
  return text.replace(/\$\([a-z0-9-]+(~[a-z]+)?\)/gi, "\\$&");
}
