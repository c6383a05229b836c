/** Between LSP's URIs and 0-based positions, and the service's files and 1-based ones. */
import path from "node:path";
import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Position, Problem, Span } from "../protocol/report";

/** `fsPath` gives one spelling to `C:`, `c%3A` and escaped or plain letters. */
export function pathOf(uri: string): string | undefined {
  return /^file:/i.test(uri) ? URI.parse(uri).fsPath : undefined;
}

export function fileOf(uri: string): string {
  return pathOf(uri) ?? uri;
}

/** The name of a document that is not on disk is its URI already. */
export function uriOf(file: string): string {
  return path.isAbsolute(file) ? URI.file(file).toString() : file;
}

/** Other schemes are views of a file, such as the old side of a diff, whose methods would count twice. */
export function isSource(uri: string, folderUris: string[]): boolean {
  const schemeOf = (each: string): string => each.split(":", 1)[0].toLowerCase();
  return ["file", "untitled", ...folderUris.map(schemeOf)].includes(schemeOf(uri));
}

export function positionOf({ line, character }: lsp.Position): Position {
  return { line: line + 1, column: character + 1 };
}

export function rangeOf({ line, column, length }: Span): lsp.Range {
  return lsp.Range.create(line - 1, column - 1, line - 1, column - 1 + length);
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}:${line}: ${message}`;
}

export function linesOf(document: TextDocument | undefined): string[] {
  return document?.getText().split(/\r\n?|\n/) ?? [];
}
