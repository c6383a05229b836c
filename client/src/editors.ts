/** Reads and moves the cursor in Java editors. */
import * as vscode from "vscode";
import { DIAGNOSTIC_SOURCE, type Place } from "../../server/src/protocol/messages";
import type { Span } from "../../server/src/protocol/report";
import { withoutLinks } from "../../server/src/present/wording";

const DIAGNOSTICS_WAIT_MS = 5_000;

export function isJava(editor: vscode.TextEditor | undefined): editor is vscode.TextEditor {
  return editor?.document.languageId === "java";
}

export function cursorOf({ document, selection }: vscode.TextEditor): Place {
  const { line, character } = selection.active;
  return { uri: document.uri.toString(), position: { line: line + 1, column: character + 1 } };
}

export function rangeOf({ line, column, length }: Span): vscode.Range {
  return new vscode.Range(line - 1, column - 1, line - 1, column - 1 + length);
}

/** Selects a span where its document is already showing, and otherwise in `column`. */
export async function reveal(
  uri: string,
  span: Span,
  { column, preserveFocus }: { column?: vscode.ViewColumn; preserveFocus?: boolean } = {},
): Promise<vscode.TextEditor> {
  const showing = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (editor) => editor?.document.uri.toString() === uri,
  );
  return vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    viewColumn: showing?.viewColumn ?? column,
    selection: rangeOf(span),
    preserveFocus,
  });
}

/** The editor that a command is about. Lenses and links pass a place; the context menu passes a bare URI. */
export async function editorAt(argument?: Place | vscode.Uri): Promise<vscode.TextEditor | undefined> {
  if (argument && "position" in argument) return reveal(argument.uri, { ...argument.position, length: 0 });
  return [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(isJava);
}

/** A file that has just been opened gets its findings a moment later. False, if this one does not come. */
export function diagnosticAt(uri: vscode.Uri, range: vscode.Range): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (isThere = false): void => {
      listener.dispose();
      clearTimeout(timer);
      resolve(isThere);
    };
    const check = (): void => {
      const ours = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === DIAGNOSTIC_SOURCE);
      if (ours.some((each) => each.range.isEqual(range))) finish(true);
    };
    const listener = vscode.languages.onDidChangeDiagnostics(check);
    const timer = setTimeout(finish, DIAGNOSTICS_WAIT_MS);
    check();
  });
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(error instanceof Error ? error.message : String(error)));
}
