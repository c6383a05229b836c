/** Between LSP's URIs and 0-based positions, and the session's files and 1-based ones. */
import * as lsp from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Position, Span } from "../protocol/report";

/** `fsPath` gives one spelling to `C:`, `c%3A` and escaped or plain letters. */
export function pathOf(uri: string): string | undefined {
  return /^file:/i.test(uri) ? URI.parse(uri).fsPath : undefined;
}

export function fileOf(uri: string): string {
  return pathOf(uri) ?? uri;
}

export function positionOf({ line, character }: lsp.Position): Position {
  return { line: line + 1, column: character + 1 };
}

export function rangeOf({ line, column, length }: Span): lsp.Range {
  return lsp.Range.create(line - 1, column - 1, line - 1, column - 1 + length);
}
