/** Writes hover text so that what the user typed is never taken for markup. */
import { type ClientCapabilities, MarkupKind } from "vscode-languageserver";
import { CHAIN_LANGUAGE, type Place } from "../protocol/messages";

export interface Markup {
  kind: MarkupKind;
  text: (text: string) => string;
  code: (text: string) => string;
  chains: (lines: string[]) => string;
  /** Nothing, for a client that could not follow the link. */
  commandLink: (title: string, command: string, place: Place) => string | undefined;
}

const PLAIN_TEXT: Markup = {
  kind: MarkupKind.PlainText,
  text: (text) => text,
  code: (text) => text,
  chains: (lines) => lines.join("\n"),
  commandLink: () => undefined,
};

function inlineCode(text: string): string {
  const oneLine = text.replace(/\s+/g, " ");
  const longestRun = Math.max(0, ...(oneLine.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return longestRun === 0 ? `${fence}${oneLine}${fence}` : `${fence} ${oneLine} ${fence}`;
}

function commandLink(title: string, command: string, place: Place): string {
  // VS Code decodes the query twice, which would undo the escapes inside the document's URI.
  const json = JSON.stringify([place]).replaceAll("%", "\\u0025");
  const query = encodeURIComponent(json).replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${title}](command:${command}?${query} "${title}")`;
}

export function markupFor(capabilities: ClientCapabilities, hasCommands: boolean): Markup {
  const formats = capabilities.textDocument?.hover?.contentFormat;
  if (formats && !formats.includes(MarkupKind.Markdown)) return PLAIN_TEXT;
  return {
    kind: MarkupKind.Markdown,
    text: (text) => text.replace(/[\\`*_[\]<>&$~|#]/g, "\\$&"),
    code: inlineCode,
    chains: (lines) => ["```" + CHAIN_LANGUAGE, ...lines, "```"].join("\n"),
    commandLink: hasCommands ? commandLink : () => undefined,
  };
}
